//! `tournament`, `selfplay` and `sweep`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::cli::flags::{self, Output, Session, Source};
use crate::cli::shell;
use crate::report::Results;
use crate::run::{Axis, Counted, DealSource, Run, RunError, Shard};
use crate::stats::Sprt;
use crate::store::{Store, StoreError};
use crate::{AnyGame, with_game};

#[derive(clap::Args)]
pub(crate) struct Tournament {
    /// tarot3, tarot4, tarot5, barbu or barbu-classic
    game: AnyGame,
    /// Two or more of: rule, pimc:worlds=64, @FILE or cmd:COMMAND, each with an optional NAME= in front
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
    /// Have each bot meet only this rival, which may be the name of one of them; repeatable
    #[arg(long, value_name = "BOT")]
    against: Vec<String>,
    /// The name of the bot that ratings are relative to [default: the first rival, or rule]
    #[arg(long, value_name = "NAME")]
    anchor: Option<String>,
    /// Also give each edge less the luck of the cards, which narrows it where bots bid differently
    #[arg(long)]
    adjust: bool,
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
pub(crate) struct Sweep {
    /// tarot3, tarot4, tarot5, barbu or barbu-classic
    game: AnyGame,
    /// The built-in bot whose parameters are set: pimc, rule:bidding=reference or @FILE
    bot: String,
    /// A parameter and its values, such as worlds=8,16,32, worlds=8..256*2 or garde=40..60+5; repeatable
    #[arg(long = "param", required = true, value_name = "NAME=VALUES")]
    axes: Vec<Axis>,
    /// The rival of every point
    #[arg(long, value_name = "BOT", default_value = "rule")]
    against: String,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
struct Options {
    /// How many deals, rounded up to whole games in Barbu [default: 1000, or with --sprt at most 1e9]
    #[arg(long, value_name = "N", value_parser = shell::count)]
    deals: Option<u64>,
    #[command(flatten)]
    source: Source,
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
        if self.bots.len() + self.against.len() < 2 {
            return Err(shell::usage(
                "a tournament takes two bots or more, or one BOT --against a rival: `selfplay` takes one",
            ));
        }
        with_game!(self.game, |G, variant| self.options.play(self.set_up::<G>(variant)?))
    }

    fn set_up<G: Counted>(&self, variant: G::Variant) -> anyhow::Result<Run<G>> {
        let (deals, count) =
            self.options.deals::<G>(variant, if self.sprt.is_some() { 1_000_000_000 } else { DEALS })?;
        let (seeded, bots) = (deals.seeded, flags::entrants(&deals.seeded, &self.bots)?);
        let run = Run::from_source(deals, count, bots).map_err(shell::usage)?;
        let rival = |bot: &String| run.entrant(bot).cloned().map_or_else(|| flags::entrant(&seeded, bot), Ok);
        let rivals = self.against.iter().map(rival).collect::<anyhow::Result<Vec<_>>>()?;
        (run.against(rivals))
            .and_then(|run| self.anchor.as_deref().into_iter().try_fold(run, Run::anchor))
            .and_then(|run| if self.adjust { run.adjusted() } else { Ok(run) })
            .and_then(|run| self.sprt.into_iter().try_fold(run, Run::sprt))
            .map_err(shell::usage)
    }
}

impl Selfplay {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        with_game!(self.game, |G, variant| {
            let (deals, count) = self.options.deals::<G>(variant, DEALS)?;
            let bot = flags::entrant(&deals.seeded, &self.bot)?;
            self.options.play(Run::from_source(deals, count, [bot]).map_err(shell::usage)?)
        })
    }
}

impl Sweep {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        with_game!(self.game, |G, variant| {
            let (deals, count) = self.options.deals::<G>(variant, DEALS)?;
            let (bot, rival) =
                (flags::entrant(&deals.seeded, &self.bot)?, flags::entrant(&deals.seeded, &self.against)?);
            self.options.play(Run::sweep(deals, count, &bot, &self.axes, rival).map_err(flags::refusal)?)
        })
    }
}

const DEALS: u64 = 1000;

impl Options {
    /// The deals, and how many to play: as asked, or all of a file, or the `usual` number.
    fn deals<G: Counted>(&self, variant: G::Variant, usual: u64) -> anyhow::Result<(DealSource<G>, u64)> {
        let deals = self.source.deals::<G>(variant)?;
        let count = self.deals.or(deals.count()).unwrap_or(usual);
        Ok((deals, count))
    }

    fn play<G: Counted>(&self, run: Run<G>) -> anyhow::Result<ExitCode> {
        let run =
            self.session.apply(self.shard.into_iter().try_fold(run, Run::shard).map_err(shell::usage)?)?;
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
            let (dir, bots) = (quoted(store.dir()), run.entrants().len());
            if Store::open(store.dir()).is_ok_and(|now| now.names().count() < bots) {
                shell::note("No bot was added, and the run is as it was.");
            } else {
                shell::note(format_args!("The finished deals are kept. To go on: oudler resume {dir}"));
                if store.names().count() < bots {
                    shell::note(format_args!(
                        "To take the new bots out again: oudler resume {dir} --undo-add"
                    ));
                }
            }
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
        let printed = shell::print(match self {
            Self { json: true, .. } => serde_json::to_string_pretty(results)? + "\n",
            Self { details: true, .. } => format!("{results:#}"),
            _ => format!("{results}--details prints every table.\n"),
        });
        self.figures.save(|| results.plots())?;
        Ok(printed?)
    }
}

fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    shlex::try_quote(&text).map_or_else(|_| text.to_string(), String::from)
}
