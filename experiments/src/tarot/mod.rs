//! Tarot in runs and tunings.

mod grids;
mod sheets;
mod stats;
mod tuning;

pub use tuning::BiddingCard;
