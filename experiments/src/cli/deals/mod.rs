//! Commands about single deals.

mod replay;
mod serve;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use oudler::record::Records;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Replay(replay::Replay),
    Serve(serve::Serve),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Replay(command) => command.run(),
            Self::Serve(command) => command.run(),
        }
    }
}

/// The records of a file, or of standard input for `-`.
fn records(path: &Path) -> anyhow::Result<Records<Box<dyn Read>>> {
    if path == Path::new("-") {
        return Ok(Records::new(Box::new(io::stdin().lock())));
    }
    ensure!(
        !path.is_dir(),
        "{0} is a folder: `oudler export {0}` prints the records of a run",
        path.display()
    );
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    Ok(Records::new(Box::new(file)))
}
