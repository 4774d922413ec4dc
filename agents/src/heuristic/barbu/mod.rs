//! What a good Barbu player knows.

mod appraise;
mod declare;
mod likelihood;
mod picks;
mod play;
mod player;
mod shortlist;
mod training;
mod weights;

pub(crate) use declare::Declaring;
pub(crate) use likelihood::BarbuLikelihood;
pub(crate) use player::BarbuPlayer;
pub(crate) use shortlist::{equality, later_gain, plain_choice};
pub use training::refit;
pub(crate) use weights::WEIGHTS;
