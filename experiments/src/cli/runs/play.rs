//! `tournament` and `selfplay`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::cli::flags::{self, Dealing, Output, Session};
use crate::cli::shell;
use crate::report::Results;
use crate::run::{Counted, Run, RunError, Shard};
use crate::stats::Sprt;
use crate::store::{Store, StoreError};
use crate::{AnyGame, with_game};

#[derive(clap::Args)]
pub(crate) struct Tournament {
    /// tarot3, tarot4, tarot5, barbu or barbu-classic
    game: AnyGame,
    /// Two or more of: rule, pimc:worlds=64, @FILE or cmd:COMMAND, each with an optional NAME= in front
    #[arg(required = true, num_args = 2.., value_name = "BOT")]
    bots: Vec<String>,
    #[command(flatten)]
    options: Options,
    /// Stop once the first bot's edge is shown to be E0 or E1 points a deal, with 5% error either way
    #[arg(long, value_name = "E0,E1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
}

#[derive(clap::Args)]
pub(crate) struct Selfplay {
    /// tarot3, tarot4, tarot5, barbu or barbu-classic
    game: AnyGame,
    /// rule, pimc:worlds=64, @FILE or cmd:COMMAND, with an optional NAME= in front
    bot: String,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
struct Options {
    /// How many deals, rounded up to whole games in Barbu [default: 1000, or with --sprt at most 1e9]
    #[arg(long, value_name = "N", value_parser = shell::count)]
    deals: Option<u64>,
    #[command(flatten)]
    dealing: Dealing,
    /// Keep the run in this folder, for `resume`, `merge`, `report` and `export`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play only part I of N, for `merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    session: Session,
    #[command(flatten)]
    output: Output,
}

impl Tournament {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        with_game!(self.game, |G, variant| self.options.play::<G>(variant, &self.bots, self.sprt))
    }
}

impl Selfplay {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        with_game!(self.game, |G, variant| self.options.play::<G>(variant, &[self.bot], None))
    }
}

impl Options {
    fn play<G: Counted>(
        &self,
        variant: G::Variant,
        bots: &[String],
        sprt: Option<Sprt>,
    ) -> anyhow::Result<ExitCode> {
        let deals = self.dealing.deals::<G>(variant)?;
        let count = self.deals.unwrap_or(if sprt.is_some() { 1_000_000_000 } else { 1000 });
        let run = Run::new(deals, count, flags::entrants(&deals, bots)?)
            .and_then(|run| self.shard.into_iter().try_fold(run, Run::shard))
            .and_then(|run| sprt.into_iter().try_fold(run, Run::sprt));
        let run = self.session.apply(run.map_err(shell::usage)?)?;
        self.output.play(&run, self.out.as_deref().map(|dir| Store::create(dir, &run)).transpose()?, false)
    }
}

impl Session {
    pub(super) fn apply<G: Counted>(&self, run: Run<G>) -> anyhow::Result<Run<G>> {
        let run = self.bot_timeout.into_iter().fold(run, Run::bot_timeout);
        Ok(self.threads.into_iter().fold(run.kernel(shell::kernel()?), Run::threads))
    }
}

impl Output {
    /// Plays under a progress bar until the end or Ctrl-C, and prints the results. `resized` is whether a
    /// stored run was given a new number of deals.
    pub(super) fn play<G: Counted>(
        &self,
        run: &Run<G>,
        store: Option<Store>,
        resized: bool,
    ) -> anyhow::Result<ExitCode> {
        shell::interrupt_flag()?;
        let bar = shell::progress(run.deals());
        let watch = |done| shell::advance(&bar, done);
        let results = match &store {
            Some(store) => store.play(run, watch),
            None => run.play_watched(watch),
        };
        bar.finish_and_clear();
        let unfinished = match &results {
            Ok(results) => !results.complete,
            Err(error) => matches!(error, RunError::Bot { .. } | RunError::Store(StoreError::Io { .. })),
        };
        if let Some(store) = store.filter(|_| unfinished) {
            shell::note(format_args!(
                "The finished deals are kept. To go on: oudler resume {}",
                quoted(store.dir())
            ));
        }
        let results = results?;
        if resized && results.complete && results.deals < run.deals() {
            shell::note(format_args!(
                "The sequential test ended after {} deals, so no more are played, whatever --deals says.",
                results.deals
            ));
        }
        self.show(&results)?;
        Ok(if unfinished { shell::INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }

    pub(super) fn show(&self, results: &Results) -> anyhow::Result<()> {
        Ok(shell::print(match self {
            Self { json: true, .. } => serde_json::to_string_pretty(results)? + "\n",
            Self { details: true, .. } => format!("{results:#}"),
            _ => format!("{results}--details prints every table.\n"),
        })?)
    }
}

fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    shlex::try_quote(&text).map_or_else(|_| text.to_string(), String::from)
}
