//! Tarot's bidding thresholds: try every bid, move the thresholds to where the curves cross, and
//! repeat against the new thresholds.

mod bidder;
mod card;
mod crossing;
mod display;
mod evidence;
mod fitter;
mod rounds;
mod trial;
mod weights;

pub use card::BiddingCard;
