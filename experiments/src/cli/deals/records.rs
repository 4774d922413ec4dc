//! Going through a file of records.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use serde_json::json;

use crate::cli::shell;
use crate::record::{Record, Records};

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

/// Prints what `tell` makes of each record: a line of JSON, or text under a heading. A bad record is
/// reported in its place, and fails the command only at the end.
pub(super) fn for_each_record(
    path: &Path,
    json: bool,
    mut tell: impl FnMut(&Record) -> anyhow::Result<String>,
) -> anyhow::Result<ExitCode> {
    let (mut status, mut gap) = (ExitCode::SUCCESS, "");
    for record in records(path)? {
        match record.map_err(anyhow::Error::from).and_then(|record| Ok((tell(&record)?, record))) {
            Ok((line, _)) if json => shell::print(line + "\n")?,
            Ok((text, record)) => {
                shell::print(format!("{}== {record}\n{text}", std::mem::replace(&mut gap, "\n")))?
            }
            Err(error) => {
                status = ExitCode::FAILURE;
                if json {
                    shell::print(format!("{}\n", json!({"error": error.to_string()})))?;
                }
                shell::note(format_args!("error: {error}"));
            }
        }
    }
    Ok(status)
}
