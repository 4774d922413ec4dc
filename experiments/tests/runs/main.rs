//! Tournaments, stored runs, reports and exports.

mod batches;
mod calibration;
mod commands;
mod common;
mod counts;
#[cfg(unix)]
mod failures;
mod leagues;
mod lists;
#[path = "../../examples/own_agent.rs"]
#[expect(dead_code, reason = "its `main` only prints")]
mod own_agent;
#[path = "../../examples/own_policy.rs"]
#[expect(dead_code, reason = "its `main` only prints")]
mod own_policy;
mod reports;
#[cfg(unix)]
mod signals;
mod sources;
mod store;
mod sweeps;
mod tournaments;
