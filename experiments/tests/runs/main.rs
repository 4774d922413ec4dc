//! Tournaments, stored runs, reports and exports.

mod batches;
mod calibration;
mod commands;
mod common;
mod counts;
#[cfg(unix)]
mod failures;
#[path = "../../examples/own_agent.rs"]
#[expect(dead_code, reason = "its `main` only prints")]
mod own_agent;
#[path = "../../examples/own_policy.rs"]
#[expect(dead_code, reason = "its `main` only prints")]
mod own_policy;
mod reports;
mod store;
mod tournaments;
