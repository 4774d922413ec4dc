//! Records, stories, outside bots, analysis and play.

mod analysis;
mod club;
mod common;
mod fuzz;
#[cfg(target_os = "linux")]
mod outside;
mod play;
mod records;
mod serve;
#[cfg(unix)]
#[path = "../runs/signals.rs"]
mod signals;
mod stories;
mod table;
