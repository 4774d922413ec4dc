//! `oudler bench`.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use serde::Serialize;

use crate::bench::{Bench, Decisions};
use crate::cli::shell;
use crate::run::Entrant;
use crate::{AnyGame, with_game};

/// With all five games this comes to about twenty seconds.
const EACH_ROW: Duration = Duration::from_millis(350);
const BOT_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  oudler bench tarot4\n  oudler bench tarot4 --bot pimc:worlds=32")]
pub(super) struct Args {
    /// Time this game alone
    game: Option<AnyGame>,
    /// Time this bot's decisions, by trick, for ten seconds at most
    #[arg(long, requires = "game")]
    bot: Option<String>,
    /// The deals to time the bot on
    #[arg(long, requires = "bot", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    deals: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let kernel = shell::kernel()?;
        if let (Some(game), Some(bot)) = (self.game, &self.bot) {
            let (stop, start, bar) =
                (shell::interrupt_flag()?, Instant::now(), shell::progress(self.deals.into()));
            let stopped = || stop.load(std::sync::atomic::Ordering::Relaxed);
            let watch = || {
                bar.inc(1);
                if stopped() || start.elapsed() > BOT_TIME {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            let timed = with_game!(game, |G, variant| {
                Decisions::time_until(
                    variant,
                    &Entrant::<G>::parse(variant, bot).map_err(shell::usage)?,
                    kernel,
                    self.deals as usize,
                    stop,
                    watch,
                )
            });
            bar.finish_and_clear();
            self.print(timed.map_err(anyhow::Error::from_boxed)?)?;
            return Ok(ExitCode::from(if stopped() { shell::INTERRUPTED } else { 0 }));
        }
        let mut bench = Bench::new(self.game.as_ref().map_or(AnyGame::ALL, std::slice::from_ref), kernel);
        let bar = ProgressBar::new(bench.rows() as u64);
        let speeds = bench.measure(EACH_ROW, |_| bar.inc(1));
        bar.finish_and_clear();
        self.print(speeds)?;
        Ok(ExitCode::SUCCESS)
    }

    fn print(&self, result: impl Display + Serialize) -> anyhow::Result<()> {
        let text = if self.json { serde_json::to_string_pretty(&result)? + "\n" } else { result.to_string() };
        Ok(shell::print(text)?)
    }
}
