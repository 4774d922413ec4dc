//! Tuning and bot files.

mod bot_files;
mod command;
#[cfg(unix)]
#[path = "../runs/signals.rs"]
mod signals;
mod thresholds;
