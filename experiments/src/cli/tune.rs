//! The commands that tune a bot, and that show its bidding.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use indicatif::HumanDuration;

use crate::agents::Spec;
use crate::cli::flags::{self, Dealing, Figures, Session};
use crate::cli::shell;
use crate::engine::tarot::Tarot;
use crate::file::unused;
use crate::tune::{Span, Tunable, Tuned, Tuning};
use crate::{AnyGame, with_game};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Fit a bot's bidding thresholds or other numbers, and write a bot file
    #[command(
        after_help = "Examples:\n  oudler tune tarot4 rule:bidding=reference --fit-count --out tuned\n  \
        oudler tune barbu ismcts --param exploration=0.2..2"
    )]
    Tune(Tune),
    /// Print a bot's count and thresholds as a card to learn, with what each bid gains over a pass
    #[command(
        after_help = "Examples:\n  oudler bidding tarot4\n  oudler bidding tarot4 rule:bidding=reference --play net"
    )]
    Bidding(Bidding),
}

#[derive(clap::Args)]
pub(super) struct Tune {
    /// tarot3, tarot4, tarot5, barbu or barbu-classic
    game: AnyGame,
    /// The built-in bot to start from: rule, pimc:worlds=64 or @FILE
    bot: String,
    /// The budget, of which a fifth measures the result [default: 1e6; 400k for SPSA; less with net or a search]
    #[arg(long, value_name = "N", value_parser = shell::count)]
    deals: Option<u64>,
    /// Fit the points of the hand count as well as its thresholds
    #[arg(long, conflicts_with = "params")]
    fit_count: bool,
    /// Tune this number by SPSA, in place of the thresholds; repeatable
    #[arg(long = "param", value_name = "NAME=LOW..HIGH", conflicts_with = "play")]
    params: Vec<Span>,
    /// The folder for bot.toml, tune.json and tune.html [default: a new one, tuned or tuned-N]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    figures: Figures,
    #[command(flatten)]
    table: Table,
}

#[derive(clap::Args)]
pub(super) struct Bidding {
    /// tarot3, tarot4 or tarot5
    game: AnyGame,
    /// The built-in bot whose bids are shown: rule:bidding=reference, or @FILE from `tune`
    #[arg(default_value = "rule")]
    bot: String,
    /// How many deals [default: 100k; less with net or a search]
    #[arg(long, value_name = "N", value_parser = shell::count)]
    deals: Option<u64>,
    #[command(flatten)]
    table: Table,
}

/// Among whom a bot's bids are tried.
#[derive(clap::Args)]
struct Table {
    /// The bot in the other seats, to which a tuning fits a best reply [default: the bot itself]
    #[arg(long, value_name = "BOT")]
    against: Option<String>,
    /// The built-in bot that plays the cards after the bids that are tried [default: rule]
    #[arg(long, value_name = "BOT")]
    play: Option<String>,
    #[command(flatten)]
    dealing: Dealing,
    #[command(flatten)]
    session: Session,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Tune(tune) => with_game!(tune.game, |G, variant| tune.run::<G>(variant)),
            Self::Bidding(bidding) => bidding.run(),
        }
    }
}

impl Table {
    fn tuning<G: Tunable>(
        &self,
        variant: G::Variant,
        bot: &str,
        budget: Option<u64>,
    ) -> anyhow::Result<Tuning<G>> {
        let deals = self.dealing.deals::<G>(variant)?;
        let entrant = |text: &str| flags::entrant(&deals, text);
        let built_in = |text: &str| -> anyhow::Result<Spec<G>> {
            let outside = || shell::usage(format!("`{text}` is another program, which only --against takes"));
            entrant(text)?.built_in().cloned().ok_or_else(outside)
        };
        let tuning = budget.into_iter().fold(Tuning::new(deals, built_in(bot)?), Tuning::budget);
        let tuning = self.session.bot_timeout.into_iter().fold(tuning, Tuning::bot_timeout);
        let tuning =
            self.against.as_deref().map(entrant).transpose()?.into_iter().fold(tuning, Tuning::against);
        let tuning =
            self.play.as_deref().map(built_in).transpose()?.into_iter().fold(tuning, Tuning::played_by);
        Ok(self.session.threads.into_iter().fold(tuning, Tuning::threads).kernel(shell::kernel()?))
    }
}

impl Bidding {
    fn run(&self) -> anyhow::Result<ExitCode> {
        let AnyGame::Tarot(variant) = self.game else {
            return Err(shell::usage(format!(
                "{} has no auction: choose from tarot3, tarot4, tarot5",
                self.game
            )));
        };
        let tuning = self.table.tuning::<Tarot>(variant, &self.bot, self.deals)?;
        let bar = shell::progress(tuning.card_deals().map_err(shell::usage)?);
        shell::interrupt_flag()?;
        let card = tuning.card_watched(|done| shell::advance(&bar, done));
        bar.finish_and_clear();
        let Some(card) = card? else { return Ok(shell::INTERRUPTED.into()) };
        shell::print(if self.table.json {
            serde_json::to_string_pretty(&card)? + "\n"
        } else {
            card.to_string()
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Tune {
    fn run<G: Tunable>(&self, variant: G::Variant) -> anyhow::Result<ExitCode> {
        let tuning = self.table.tuning::<G>(variant, &self.bot, self.deals)?.fit_count(self.fit_count);
        let tuning = self.params.iter().cloned().fold(tuning, Tuning::param);
        let deals = tuning.deals().map_err(shell::usage)?;
        let folder = self.folder()?;
        let tuned = watched(&tuning, deals)?;
        let json = serde_json::to_string_pretty(&tuned)? + "\n";
        // A full disk must not cost the result, nor a closed pipe the files.
        let saved = tuned.save(&folder).with_context(|| format!("cannot write to {}", folder.display()));
        let printed = shell::print(if self.table.json { json } else { tuned.to_string() });
        let folder = saved?;
        printed?;
        self.figures.save(|| tuned.plots())?;
        shell::note(format_args!("Wrote bot.toml, tune.json and tune.html to {}.", folder.display()));
        Ok(if tuned.is_complete() { ExitCode::SUCCESS } else { shell::INTERRUPTED.into() })
    }

    /// Makes the folder, before any time is spent on what could not be kept.
    fn folder(&self) -> anyhow::Result<PathBuf> {
        let folder = self.out.clone().unwrap_or_else(|| unused(|suffix| format!("tuned{suffix}").into()));
        let writable = fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder));
        writable.with_context(|| format!("cannot write to {}", folder.display()))?;
        Ok(folder)
    }
}

/// Tunes under a progress bar until Ctrl-C, and says how long it will take as soon as that can be told.
fn watched<G: Tunable>(tuning: &Tuning<G>, deals: u64) -> anyhow::Result<Tuned<G>> {
    shell::interrupt_flag()?;
    let (bar, mut told) = (shell::progress(deals), false);
    let tuned = tuning.run_watched(|done| {
        if !told && done > 0 && (bar.elapsed().as_millis() > 300 || done >= deals / 20) {
            let time = Duration::from_secs_f64(
                (bar.elapsed().as_secs_f64() * deals as f64 / done as f64).clamp(1.0, 1e12),
            );
            bar.suspend(|| shell::note(format_args!("Estimated time: {}.", HumanDuration(time))));
            told = true;
        }
        shell::advance(&bar, done)
    });
    bar.finish_and_clear();
    Ok(tuned?)
}
