//! `tournament` and `selfplay`.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::time::Duration;

use oudler::report::Results;
use oudler::run::{Counted, Deals, Entrant, Run, RunError, SetupError, Shard};
use oudler::stats::Sprt;
use oudler::store::{Store, StoreError};
use oudler::{AnyGame, with_game};

use crate::shell;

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
    /// The seed of the cards and of the bots' dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Impose this contract on every deal
    #[arg(long, value_name = "C")]
    contract: Option<String>,
    /// Tarot's rules: fft or basic [default: fft]
    #[arg(long, value_name = "R")]
    rules: Option<String>,
    /// Keep the run in this folder, for `resume`, `merge`, `report` and `export`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play only part I of N, for `merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    session: Session,
}

/// The flags that do not change a run's results.
#[derive(clap::Args)]
pub(super) struct Session {
    /// How many threads [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Seconds for an outside bot's answer [default: 30, or as stored]
    #[arg(long, value_name = "S", value_parser = seconds)]
    bot_timeout: Option<Duration>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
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
        let run = self.session.tune(self.set_up::<G>(variant, bots, sprt).map_err(refusal)?)?;
        self.session.play(&run, self.out.as_deref().map(|dir| Store::create(dir, &run)).transpose()?)
    }

    fn set_up<G: Counted>(
        &self,
        variant: G::Variant,
        bots: &[String],
        sprt: Option<Sprt>,
    ) -> Result<Run<G>, SetupError> {
        let deals = Deals::<G>::new(variant, self.seed);
        let deals = self.rules.as_deref().into_iter().try_fold(deals, Deals::with_rules)?;
        let deals = self.contract.as_deref().into_iter().try_fold(deals, Deals::with_contract)?;
        let entrants: Result<Vec<_>, _> =
            bots.iter().map(|bot| Entrant::parse(deals.variant(), bot)).collect();
        let count = self.deals.unwrap_or(if sprt.is_some() { 1_000_000_000 } else { 1000 });
        let run = self.shard.into_iter().try_fold(Run::new(deals, count, entrants?)?, Run::shard)?;
        sprt.into_iter().try_fold(run, Run::sprt)
    }
}

impl Session {
    pub(super) fn tune<G: Counted>(&self, run: Run<G>) -> anyhow::Result<Run<G>> {
        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        let run = self.bot_timeout.into_iter().fold(run, Run::bot_timeout);
        Ok(threads.into_iter().fold(run.kernel(shell::kernel()?), Run::threads))
    }

    /// Plays under a progress bar until the end or Ctrl-C, and prints the results.
    pub(super) fn play<G: Counted>(&self, run: &Run<G>, store: Option<Store>) -> anyhow::Result<ExitCode> {
        let (interrupted, bar) = (shell::interrupt_flag()?, shell::progress(run.deals()));
        let watch = |done| {
            bar.set_position(done);
            if interrupted.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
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
        show(&results?, self.json)?;
        Ok(if unfinished { shell::INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }
}

/// A bot file that cannot be used is bad data. Anything else is bad usage.
pub(crate) fn refusal(error: SetupError) -> anyhow::Error {
    if matches!(error, SetupError::File(_)) { error.into() } else { shell::usage(error) }
}

fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    shlex::try_quote(&text).map_or_else(|_| text.to_string(), String::from)
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 1e7")
}

pub(super) fn show(results: &Results, json: bool) -> anyhow::Result<()> {
    Ok(shell::print(if json { serde_json::to_string_pretty(results)? + "\n" } else { results.to_string() })?)
}
