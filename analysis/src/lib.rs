//! What each action is worth, reviews of whole deals, and a person's [`Table`].
//!
//! This crate is a part of `oudler`, which re-exports what is meant for other programs. The rest may change.

mod analysed;
mod analyst;
mod barbu;
mod estimate;
mod findings;
mod holding;
mod position;
mod questions;
mod review;
mod sample;
mod table;
mod tarot;
mod trial;

pub use analysed::Analysed;
pub use analyst::{Analyst, Assuming};
pub use estimate::{Estimate, Moments, student};
pub use findings::{Analysis, Rating, Whereabouts};
pub use holding::Holding;
pub use review::{Mistake, Review};
pub use table::{Refusal, Table, Turn, screen};
