//! The stored runs, which the page knows by their places on the command line.

use serde::Deserialize;
use serde_json::json;

use crate::call::{Answer, Call, Refusal};

#[derive(Deserialize)]
pub(crate) struct Run {
    run: usize,
}

#[derive(Deserialize)]
pub(crate) struct Swing {
    run: usize,
    bots: [String; 2],
    deal: u64,
    seat: usize,
}

fn known(call: &Call, run: usize) -> Result<usize, Refusal> {
    if run < call.site.host.runs().len() { Ok(run) } else { Err("the command line names no such run".into()) }
}

pub(crate) fn report(call: &Call, Run { run }: Run) -> Answer {
    let (results, page) = call.site.host.report(known(call, run)?)?;
    Ok(json!({ "results": results, "page": page }))
}

pub(crate) fn compare(call: &Call, Swing { run, bots: [a, b], deal, seat }: Swing) -> Answer {
    Ok(call.site.host.compare(known(call, run)?, [&a, &b], deal, seat)?)
}
