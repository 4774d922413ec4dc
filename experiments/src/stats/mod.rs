//! Means, intervals and sequential tests. Sums are kept as integers, so the same deals give the same
//! figures on every machine.

mod sprt;

pub use oudler_analysis::Estimate;
pub(crate) use oudler_analysis::{Moments, Ratio};
pub use sprt::{Sprt, SprtError, SprtState, Verdict};
