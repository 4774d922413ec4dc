//! What a good Barbu player knows.

mod advisor;
mod appraise;
mod course;
mod declare;
mod play;
mod shortlist;
mod weights;

pub(crate) use course::refit;
