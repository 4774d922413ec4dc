//! `oudler calibrate`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use crate::analysis::Analysed;
use crate::calibration::Calibration;
use crate::cli::flags::{self, Dealing, Figures, Session};
use crate::cli::shell;
use crate::file::write_whole;
use crate::run::Counted;
use crate::{AnyGame, with_game};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oudler calibrate tarot4\n  oudler calibrate tarot4 best --players rule:bidding=reference"
)]
pub(super) struct Args {
    /// tarot3, tarot4, tarot5, barbu or barbu-classic
    game: AnyGame,
    /// The built-in bot whose belief and value are checked; rule and net have those of `analyze --bot`
    #[arg(default_value = "rule")]
    bot: String,
    /// The bot that plays the deals, in every seat
    #[arg(long, value_name = "BOT", default_value = "rule")]
    players: String,
    /// How many deals
    #[arg(long, value_name = "N", default_value = "1000", value_parser = shell::count)]
    deals: u64,
    /// The worlds behind each prediction
    #[arg(long, value_name = "N", default_value = "512", value_parser = flags::worlds)]
    worlds: usize,
    /// Write the table and its plots to this HTML file
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
    #[command(flatten)]
    figures: Figures,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dealing: Dealing,
    #[command(flatten)]
    session: Session,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        with_game!(self.game, |G, variant| self.check::<G>(variant))
    }

    fn check<G: Counted + Analysed>(&self, variant: G::Variant) -> anyhow::Result<ExitCode> {
        let (deals, kernel) = (self.dealing.deals::<G>(variant)?, shell::kernel()?);
        let (bot, players) =
            (flags::model::<G>(deals.variant(), &self.bot)?, flags::entrant(&deals, &self.players)?);
        let check = Calibration::new(deals, self.deals, players, move || bot.evaluator(kernel))
            .map_err(shell::usage)?;
        let check = self
            .session
            .threads
            .into_iter()
            .fold(check.worlds(self.worlds).kernel(kernel), Calibration::threads);
        let check = self.session.bot_timeout.into_iter().fold(check, Calibration::bot_timeout);
        shell::interrupt_flag()?;
        let bar = shell::progress(self.deals);
        let findings = check.run_watched(|done| shell::advance(&bar, done));
        bar.finish_and_clear();
        let findings = findings?;
        if findings.rows.is_empty() {
            shell::note("No deal was played out, so there is nothing to check: give more --deals.");
        } else if self.dealing.contract.is_some() && matches!(self.game, AnyGame::Tarot(_)) {
            shell::note("An imposed contract is read as a bid, so a defender's belief cannot come true.");
        }
        shell::print(if self.json {
            serde_json::to_string_pretty(&findings)? + "\n"
        } else {
            findings.to_string()
        })?;
        if let Some(path) = &self.page {
            write_whole(path, findings.page()).with_context(|| format!("cannot write {}", path.display()))?;
        }
        self.figures.save(|| findings.plots())?;
        Ok(ExitCode::from(if shell::interrupted() { shell::INTERRUPTED } else { 0 }))
    }
}
