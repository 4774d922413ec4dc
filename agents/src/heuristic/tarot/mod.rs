//! What a good Tarot player knows.

mod announce;
mod bid;
mod bid_params;
mod call;
mod count;
mod discard;
mod ending;
mod picks;
mod play;
mod player;
mod shortlist;
mod training;
mod weights;

pub use bid::{Bidding, Spot, Thresholds};
pub use count::{Count, Strength, reference_count};
pub(crate) use ending::Endgame;
pub(crate) use play::propose;
pub(crate) use player::TarotPlayer;
pub(crate) use shortlist::BidSearch;
pub use training::{refit, with_bidding};
pub(crate) use weights::{WEIGHTS, weights};
