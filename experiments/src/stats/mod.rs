//! Means, intervals and sequential tests. Sums are kept as integers, so the same deals give the same
//! figures on every machine.

mod adjusted;
mod ratings;
mod ratio;
mod sprt;

pub(crate) use adjusted::Controlled;
pub use oudler_analysis::Estimate;
pub(crate) use oudler_analysis::Moments;
pub(crate) use ratings::{Meeting, anchored};
pub(crate) use ratio::{Part, Ratio, Whole};
pub(crate) use sprt::Caution;
pub use sprt::{Sprt, SprtError, SprtState, Verdict};
