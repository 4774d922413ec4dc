//! Going through a file of records.

use std::path::Path;
use std::process::ExitCode;

use serde_json::json;

use crate::cli::{flags::House, shell};
use crate::record::Record;

/// Prints what `tell` makes of each record: a line of JSON, or text under a heading. A bad record is
/// reported in its place, and fails the command only at the end.
pub(super) fn for_each_record(
    path: &Path,
    house: &House,
    json: bool,
    mut tell: impl FnMut(&Record) -> anyhow::Result<String>,
) -> anyhow::Result<ExitCode> {
    let (mut status, mut gap) = (ExitCode::SUCCESS, "");
    for record in house.records(path)? {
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
