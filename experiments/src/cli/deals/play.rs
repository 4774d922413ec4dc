//! `oudler play`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use oudler::analysis::Analysed;
use oudler::play::{PlayError, Sitting};
use oudler::run::{Counted, Deals, Entrant, SetupError};
use oudler::{AnyGame, with_game};

use super::terminal::Terminal;
use crate::shell;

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
    /// The seed of the cards and of the bots' dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Your seat; seat 0 deals first
    #[arg(long, value_name = "N", default_value_t = 0)]
    seat: usize,
    /// Impose this contract on every deal
    #[arg(long, value_name = "C")]
    contract: Option<String>,
    /// Tarot's rules: fft or basic [default: fft]
    #[arg(long, value_name = "R")]
    rules: Option<String>,
    /// Seconds for an outside bot's answer
    #[arg(long, value_name = "S", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..))]
    bot_timeout: u64,
    /// Add each deal's record to the end of this file
    #[arg(long, value_name = "FILE", default_value = "oudler-deals.jsonl")]
    save: PathBuf,
}

impl Play {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        with_game!(self.game, |G, variant| self.sit::<G>(variant))
    }

    fn sit<G: Analysed + Counted>(&self, variant: G::Variant) -> anyhow::Result<ExitCode> {
        let (deals, bots) = self.table::<G>(variant).map_err(shell::usage)?;
        let (interrupted, path) = (Arc::<AtomicBool>::default(), self.save.display());
        let flag = Arc::clone(&interrupted);
        ctrlc::set_handler(move || flag.store(true, Ordering::Relaxed)).context("cannot catch Ctrl-C")?;
        let timeout = Duration::from_secs(self.bot_timeout);
        let sitting = match Sitting::new(deals, self.seat, &bots, shell::kernel()?, timeout, &interrupted) {
            _ if interrupted.load(Ordering::Relaxed) => return Ok(shell::INTERRUPTED.into()),
            Err(error @ PlayError::Seating(_)) => return Err(shell::usage(error)),
            sitting => sitting?,
        };
        let mut terminal = Terminal::open(&self.save, Arc::clone(&interrupted))
            .with_context(|| format!("cannot save deals to {path}"))?;
        shell::print(format_args!("These are the cards of seed {}; --seed deals others.\n", self.seed))?;
        let outcome = sitting.run(self.deals, &mut terminal);
        if terminal.kept > 0 {
            shell::note(format_args!(
                "Saved to {path}.\nTo look back: oudler analyze {path} --review --seat {}",
                self.seat
            ));
        }
        match outcome {
            _ if interrupted.load(Ordering::Relaxed) => Ok(shell::INTERRUPTED.into()),
            // A bare I/O error lets a closed pipe end the program quietly.
            Err(PlayError::Console(error)) => Err(error.into()),
            outcome => Ok(outcome.map(|()| ExitCode::SUCCESS)?),
        }
    }

    fn table<G: Counted>(&self, variant: G::Variant) -> Result<(Deals<G>, Vec<Entrant<G>>), SetupError> {
        let deals =
            self.rules.as_deref().into_iter().try_fold(Deals::new(variant, self.seed), Deals::with_rules)?;
        let deals = self.contract.as_deref().into_iter().try_fold(deals, Deals::with_contract)?;
        Ok((
            deals,
            self.bots.iter().map(|bot| Entrant::parse(deals.variant(), bot)).collect::<Result<_, _>>()?,
        ))
    }
}
