//! What a good Tarot player knows.

mod announce;
mod bid;
mod bid_params;
mod call;
mod count;
mod discard;
mod ending;
mod likelihood;
mod picks;
mod play;
mod player;
mod resample;
mod shortlist;
mod training;
mod weights;

pub use bid::{Bidding, Spot, Thresholds};
pub use count::{Count, Strength, reference_count};
pub(crate) use ending::Endgame;
pub(crate) use likelihood::TarotLikelihood;
pub(crate) use play::CardPlay;
pub(crate) use player::TarotPlayer;
pub(crate) use resample::Resample;
pub(crate) use shortlist::{BidSearch, plain_choice, repeats};
pub use training::{refit, with_bidding};
pub(crate) use weights::{WEIGHTS, weights};
