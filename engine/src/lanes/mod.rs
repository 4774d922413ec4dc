//! Playing many deals at once, one on each lane of a vector.
//!
//! Code written against [`Word`] and [`Flag`] runs on any [`Isa`]: sixteen lanes of AVX-512, eight of
//! AVX2, the platform's baseline vectors, or the single lane of [`Scalar`]. It gives the same result
//! on each. Everything that it calls must be `#[inline(always)]`, closures included, or it is compiled
//! without the vector instructions and runs many times slower.

mod batch;
mod isa;
mod kernel;
mod random;
mod suits;
mod word;

pub use batch::Playout;
pub(crate) use batch::{Column, LaneDice, rotate};
pub use isa::{Isa, Scalar};
pub(crate) use kernel::Job;
pub use kernel::{Kernel, KernelError};
pub use random::Random;
pub(crate) use random::choose_bit;
pub use suits::Suits;
pub use word::{Flag, Operand, Word};

/// The most lanes that any kernel has.
pub const MAX_LANES: usize = 16;
