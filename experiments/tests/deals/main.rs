//! Records, stories, outside bots, analysis and play.

mod analysis;
mod common;
mod fuzz;
#[cfg(target_os = "linux")]
mod outside;
mod play;
mod records;
mod serve;
mod stories;
mod table;
