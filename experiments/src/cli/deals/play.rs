//! `oudler play`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use oudler_records::say;

use super::terminal::Terminal;
use crate::analysis::Analysed;
use crate::cli::flags::{self, Source};
use crate::cli::shell;
use crate::play::{PlayError, Sitting};
use crate::run::Counted;
use crate::{AnyGame, with_game};

/// Play against bots in the terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  oudler play tarot4\n  oudler play barbu rule --deals 1 --seed 7")]
pub(crate) struct Play {
    /// tarot3, tarot4, tarot5, barbu or barbu-classic
    game: AnyGame,
    /// One bot for all the other seats, or one for each in playing order after yours
    #[arg(value_name = "BOT", default_value = "best")]
    bots: Vec<String>,
    /// How many deals [default: a whole game, or in Tarot once round the table]
    #[arg(long, value_name = "N", value_parser = shell::count)]
    deals: Option<u64>,
    /// Your seat; seat 0 deals first
    #[arg(long, value_name = "N", default_value_t = 0)]
    seat: usize,
    #[command(flatten)]
    source: Source,
    /// Seconds for an outside bot's answer
    #[arg(long, value_name = "S", default_value = "30", value_parser = flags::seconds)]
    bot_timeout: Duration,
    /// Add each deal's record to the end of this file
    #[arg(long, value_name = "FILE", default_value = "oudler-deals.jsonl")]
    save: PathBuf,
}

impl Play {
    pub(super) fn run(mut self) -> anyhow::Result<ExitCode> {
        // A seed of six digits is easy to type again.
        let fresh = || RandomState::new().hash_one(()) % 1_000_000;
        self.source.dealing.seed.get_or_insert_with(fresh);
        with_game!(self.game, |G, variant| self.sit::<G>(variant))
    }

    fn sit<G: Analysed + Counted>(&self, variant: G::Variant) -> anyhow::Result<ExitCode> {
        let deals = self.source.deals::<G>(variant)?;
        deals.check(self.deals.unwrap_or(1)).map_err(shell::usage)?;
        let (bots, path) = (flags::entrants(&deals.seeded, &self.bots)?, self.save.display());
        let (lang, seed, seat) = (self.source.dealing.house.lang, deals.seeded.seed(), self.seat);
        let stop = shell::interrupt_flag()?;
        let sitting =
            match Sitting::from_source(deals, self.seat, &bots, shell::kernel()?, self.bot_timeout, stop) {
                _ if shell::interrupted() => return Ok(shell::INTERRUPTED.into()),
                Err(error @ PlayError::Seating(_)) => return Err(shell::usage(error)),
                sitting => sitting?.lang(lang),
            };
        let mut terminal =
            Terminal::open(&self.save).with_context(|| format!("cannot save deals to {path}"))?;
        if self.source.deals_from.is_none() {
            shell::print(say!(
                lang,
                "These are the cards of seed {seed}: --seed {seed} deals them again.\n",
                "Voici les cartes de la graine {seed} : --seed {seed} les redonne.\n"
            ))?;
        }
        let outcome = sitting.run(self.deals, &mut terminal);
        if terminal.kept > 0 {
            let review = format!("oudler analyze {path} --review --seat {seat}");
            shell::note(say!(
                lang,
                "Saved to {path}.\nTo look back: {review}",
                "Enregistré dans {path}.\nPour revoir : {review} --lang fr"
            ));
        }
        match outcome {
            _ if shell::interrupted() => Ok(shell::INTERRUPTED.into()),
            // A bare I/O error lets a closed pipe end the program quietly.
            Err(PlayError::Console(error)) => Err(error.into()),
            outcome => Ok(outcome.map(|()| ExitCode::SUCCESS)?),
        }
    }
}
