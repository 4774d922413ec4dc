//! Records, stories, outside bots, analysis and play.

mod common;
mod fuzz;
#[cfg(target_os = "linux")]
mod outside;
mod records;
mod serve;
mod stories;
