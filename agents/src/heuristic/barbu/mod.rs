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
pub use training::refit;
pub(crate) use weights::WEIGHTS;
