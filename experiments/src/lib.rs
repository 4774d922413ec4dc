//! Tournaments, statistics, tuning, stored runs and reports for French Tarot and Barbu. The `oudler`
//! command is a thin layer over this library.

pub use {oudler_agents as agents, oudler_engine as engine};

pub mod analysis;
mod barbu;
pub mod bench;
pub mod botfile;
pub mod outside;
mod page;
pub mod play;
pub mod record;
pub mod report;
pub mod run;
pub mod stats;
pub mod store;
pub mod story;
mod tarot;
pub mod tune;

pub use oudler_engine::{AnyGame, with_game};

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
