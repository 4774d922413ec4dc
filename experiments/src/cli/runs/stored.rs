//! `resume`, `merge`, `report`, `compare` and `export`.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::cli::flags::{self, Output, Session};
use crate::cli::shell;
use crate::run::RunError;
use crate::store::{Format, REPORT, Store, StoreError, write_whole};
use crate::with_game;

#[derive(clap::Args)]
pub(crate) struct Resume {
    /// The folder given to --out
    dir: PathBuf,
    /// Set the run to this many deals in all, and no fewer than it has played
    #[arg(long, value_name = "N", value_parser = shell::count)]
    deals: Option<u64>,
    /// Add this bot, and play only its pairs; repeatable
    #[arg(long, value_name = "BOT")]
    add: Vec<String>,
    /// Take out the bots that were added last, with their tables, and play nothing
    #[arg(long, conflicts_with_all = ["add", "deals"])]
    undo_add: bool,
    /// Go on even if a bot no longer decides as it did
    #[arg(long)]
    allow_changed: bool,
    #[command(flatten)]
    session: Session,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub(crate) struct Merge {
    /// The shards' folders, in any order
    #[arg(required = true, value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// A new folder for the whole run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Merge even if an outside bot decided differently from one shard to another
    #[arg(long)]
    allow_changed: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub(crate) struct Report {
    /// The folder given to --out
    dir: PathBuf,
    /// The name of the bot that ratings are relative to [default: as the run has it]
    #[arg(long, value_name = "NAME")]
    anchor: Option<String>,
    /// Also give each edge less the luck of the cards
    #[arg(long)]
    adjust: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub(crate) struct Compare {
    /// The folder given to --out
    dir: PathBuf,
    /// The names of two bots, unless the run has no more
    #[arg(num_args = 2, value_names = ["A", "B"], action = clap::ArgAction::Set)]
    bots: Vec<String>,
    /// The deal, counted from 1 [default: that of their largest swing]
    #[arg(long, value_name = "N", value_parser = shell::count)]
    deal: Option<u64>,
    /// The seat that each has alone [default: the one in which they differ most]
    #[arg(long, value_name = "N")]
    seat: Option<usize>,
    /// Print JSON, with a record of each table
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(crate) struct Export {
    /// The folder given to --out
    dir: PathBuf,
    /// A record for each table, which `replay` reads, or a row for each seat of each table
    #[arg(long, default_value = "records", value_parser = ["records", "json", "csv"])]
    format: String,
    /// Only this deal, counted from 1
    #[arg(long, value_name = "N", value_parser = shell::count)]
    deal: Option<u64>,
}

/// Names the flag that gets past a changed bot.
fn with_way_out(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(RunError::Store(StoreError::Changed { .. })) => {
            anyhow::anyhow!("{error}, or add --allow-changed")
        }
        _ => error,
    }
}

impl Resume {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let store = Store::open(&self.dir)?;
        if self.undo_add {
            let results = store.undo_add()?;
            for name in store.names().filter(|&name| results.bots.iter().all(|bot| bot.name != name)) {
                shell::note(format_args!("Took out `{name}`."));
            }
            return self.output.show(&results).map(|()| ExitCode::SUCCESS);
        }
        with_game!(store.game(), |G, variant| {
            let run = store.run::<G>(variant, self.deals)?;
            let added = flags::entrants(&run.schedule.deals.seeded, &self.add)?;
            let run = self
                .session
                .apply(run.joined_by(added).map_err(shell::usage)?)?
                .allow_changed_bots(self.allow_changed);
            self.output.play(&run, Some(store), self.deals.is_some()).map_err(with_way_out)
        })
    }
}

impl Merge {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let shards: Result<Vec<_>, _> = self.dirs.iter().map(Store::open).collect();
        let shards = shards?;
        if !self.allow_changed {
            match with_game!(shards[0].game(), |G, variant| Store::audit_outsiders::<G>(variant, &shards)) {
                Ok(unchecked) => unchecked.iter().for_each(|name| {
                    shell::note(format_args!(
                        "Bot `{name}` cannot be run here as it was, so its shards were not compared."
                    ))
                }),
                Err(error @ RunError::Store(StoreError::Changed { .. })) => {
                    return Err(with_way_out(error.into()));
                }
                // The merge names any other fault.
                Err(_) => {}
            }
        }
        self.output.show(&Store::merge(&shards, &self.out)?)?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Report {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let store = self.anchor.as_deref().into_iter().try_fold(Store::open(&self.dir)?, Store::anchored);
        let store = if self.adjust { store.and_then(Store::adjusted) } else { store };
        let (results, page) = store.map_err(shell::usage)?.report()?;
        let path = self.dir.join(REPORT);
        // The tables are worth having even if the folder is read-only, and the page even if the pipe is closed.
        let (written, shown) = (write_whole(&path, page), self.output.show(&results));
        written.map_err(|error| anyhow::anyhow!("cannot write {}: {error}", path.display()))?;
        shell::note(format_args!("Wrote {}", path.display()));
        shown.map(|()| ExitCode::SUCCESS)
    }
}

impl Compare {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let bots = self.bots.first_chunk().map(|bots: &[String; 2]| bots.each_ref().map(String::as_str));
        let found =
            match Store::open(&self.dir)?.compare(bots, self.deal.and_then(NonZeroU64::new), self.seat) {
                Err(error @ StoreError::Request(_)) => return Err(shell::usage(error)),
                found => found?,
            };
        shell::print(if self.json { serde_json::to_string(&found)? + "\n" } else { found.to_string() })?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Export {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let format = if self.format == "csv" { Format::Csv } else { Format::Records };
        let mut out = BufWriter::new(io::stdout().lock());
        match Store::open(&self.dir)?.export(format, self.deal.and_then(NonZeroU64::new), &mut out) {
            Err(StoreError::Output(error)) => Err(error)?,
            exported => exported?,
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}
