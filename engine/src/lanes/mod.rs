//! Playing many deals at once, one on each lane of a vector.
//!
//! Code written against [`Word`] and [`Flag`] runs on any [`Isa`]: sixteen lanes of AVX-512, eight of
//! AVX2, the platform's baseline vectors, or the single lane of [`Scalar`]. It gives the same result
//! on each. Everything that it calls must be `#[inline(always)]`, closures included, or it is compiled
//! without the vector instructions and runs many times slower.

mod batch;
mod cards;
mod kernel;
mod matrix;
mod ops;
mod random;
mod suits;
mod word;

pub use batch::Playout;
pub(crate) use batch::rotate;
pub use cards::Cards;
pub use kernel::{Kernel, KernelError};
pub(crate) use ops::Column;
pub use ops::{MAX_LANES, Scalar};
pub use random::Random;
pub(crate) use random::choose_bit;
pub use suits::Suits;
pub use word::{Flag, Isa, Operand, Word};
#[doc(hidden)]
pub use {
    crate::bits::{extract, indices},
    batch::LaneDice,
    kernel::Job,
    matrix::{Block, Matrix},
};
