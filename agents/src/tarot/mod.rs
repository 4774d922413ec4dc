//! What a good Tarot player knows.

mod advisor;
mod announce;
pub mod bid;
mod call;
mod count;
mod course;
mod discard;
mod ending;
mod inference;
mod play;
mod shortlist;
mod weights;

pub use count::reference_count;
pub(crate) use course::refit;
