//! Tournaments, statistics, tuning, stored runs and reports for French Tarot and Barbu. The `oudler`
//! command is a thin layer over this library.

pub use oudler_engine::{AnyDeal, AnyGame, with_deal, with_game};
pub use {oudler_agents as agents, oudler_engine as engine};

mod barbu;
pub mod bench;
pub mod botfile;
pub mod calibration;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
mod file;
pub mod outside;
mod page;
pub mod play;
pub mod record;
pub mod report;
pub mod run;
mod schedule;
mod sheet;
pub mod stats;
pub mod store;
pub mod story;
mod sweep;
mod tarot;
pub mod tune;
mod workers;

/// A bot's bidding as a card to learn, which [`Tuning::card`](tune::Tuning::card) measures.
pub mod bidding {
    pub use crate::tarot::BiddingCard;
}

/// What each action is worth, and which decisions of a deal were costly.
pub mod analysis {
    pub use oudler_analysis::{
        Analysed, Analysis, Analyst, Assuming, Holding, Mistake, Rating, Review, Whereabouts,
    };
}
