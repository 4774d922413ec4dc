//! Fitting the weights of the linear policy by self-play.

mod improve;
mod quantize;
mod recorder;
mod regression;

pub(super) use improve::{Task, improve};
pub(super) use quantize::{store, unquantized};
pub(super) use recorder::Recorder;
pub(super) use regression::Regression;
