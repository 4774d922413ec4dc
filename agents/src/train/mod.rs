//! Fits the weights of the techniques by self-play, and writes their tables as Rust source. This serves
//! the `train` example, which maintainers run after changing a technique. It is not a stable API.

mod improve;
mod recorder;
mod regression;
mod sheet;

pub(crate) use improve::{Course, improve};
use oudler_engine::{barbu, tarot};
pub(crate) use recorder::Recorder;
pub(crate) use regression::Regression;
pub(crate) use sheet::{Sheet, source};

/// The new `tarot/weights.rs`, after `deals` more deals for each of `variants`.
pub fn tarot(variants: &[tarot::Variant], deals: usize) -> String {
    crate::tarot::refit(variants, deals)
}

/// The new `barbu/weights.rs`, after `deals` more deals for each contract of `variants`.
pub fn barbu(variants: &[barbu::Variant], deals: usize) -> String {
    crate::barbu::refit(variants, deals)
}
