//! `resume`, `merge`, `report` and `export`.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::cli::flags::{Output, Session};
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
    #[command(flatten)]
    output: Output,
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
        with_game!(store.game(), |G, variant| {
            let run = self
                .session
                .apply(store.run::<G>(variant, self.deals)?)?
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
        let (results, page) = Store::open(&self.dir)?.report()?;
        let path = self.dir.join(REPORT);
        // The tables are worth having even if the folder is read-only, and the page even if the pipe is closed.
        let (written, shown) = (write_whole(&path, page), self.output.show(&results));
        written.map_err(|error| anyhow::anyhow!("cannot write {}: {error}", path.display()))?;
        shell::note(format_args!("Wrote {}", path.display()));
        shown.map(|()| ExitCode::SUCCESS)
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
