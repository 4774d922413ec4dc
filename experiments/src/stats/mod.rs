//! Means, intervals and sequential tests. Sums are kept as integers, so the same deals give the same
//! figures on every machine.

mod estimate;
mod sprt;

pub use estimate::Estimate;
pub(crate) use estimate::{Moments, Ratio};
pub use sprt::{Sprt, SprtError, SprtState, Verdict};
