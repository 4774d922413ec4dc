//! Choosing an instruction set at run time.

use std::fmt;
use std::str::FromStr;

use fearless_simd::{Level, Simd};
use thiserror::Error;

use super::Isa;
use super::ops::Vector;

/// An instruction set that this processor has: `avx512`, `avx2` or `portable`.
///
/// ```
/// use oudler_engine::Kernel;
///
/// let portable: Kernel = "portable".parse()?;
/// assert_eq!(Kernel::available().last(), Some(portable));
/// # Ok::<(), oudler_engine::lanes::KernelError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Kernel(pub(super) Backend);

#[derive(Clone, Copy, Debug)]
pub(super) enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::x86::Avx512),
}

/// Why a kernel cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum KernelError {
    /// No kernel has this name.
    #[error("unknown kernel `{0}`: choose from portable, avx2, avx512")]
    Unknown(String),
    /// The processor lacks its instructions.
    #[error("this processor cannot run the {0} kernel")]
    Unsupported(String),
}

/// Work that can be done with any instruction set.
pub trait Job {
    /// It must be `#[inline(always)]`.
    fn run<I: Isa>(self, isa: I);
}

impl Kernel {
    /// The fastest kernel that this processor has.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(Backend::Portable))
    }

    /// The kernels that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let wide = [Level::new().as_avx512().map(Backend::Avx512), Level::new().as_avx2().map(Backend::Avx2)];
        #[cfg(not(target_arch = "x86_64"))]
        let wide = [None];
        wide.into_iter().flatten().chain([Backend::Portable]).map(Self)
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        match self.0 {
            Backend::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => "avx512",
        }
    }

    /// Runs scalar code with the bit-counting instructions that a plain x86-64 build lacks. Only what
    /// is inlined into `work` gains, so mark the closure `#[inline(always)]`.
    #[inline(always)]
    pub fn accelerate<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = match self.0 {
            Backend::Portable => None,
            Backend::Avx2(avx2) => Some(avx2),
            Backend::Avx512(avx512) => avx512.level().as_avx2(),
        } {
            return avx2.vectorize(work);
        }
        work()
    }

    #[doc(hidden)]
    #[inline]
    pub fn run(self, job: impl Job) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(simd) => run_on(simd, job),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(simd) => run_on(simd, job),
            // SSE2 lacks so many of the operations that one lane at a time is faster.
            #[cfg(target_arch = "x86_64")]
            Backend::Portable => job.run(super::Scalar),
            #[cfg(not(target_arch = "x86_64"))]
            Backend::Portable => fearless_simd::dispatch!(Level::baseline(), simd => run_on(simd, job)),
        }
    }
}

#[inline]
fn run_on<S: Simd>(simd: S, job: impl Job) {
    simd.vectorize(
        #[inline(always)]
        || job.run(Vector(simd)),
    );
}

impl Default for Kernel {
    fn default() -> Self {
        Self::best()
    }
}

impl PartialEq for Kernel {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Kernel {}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kernel {
    type Err = KernelError;

    fn from_str(name: &str) -> Result<Self, KernelError> {
        Self::available().find(|kernel| kernel.name() == name).ok_or_else(|| match name {
            "avx2" | "avx512" => KernelError::Unsupported(name.to_owned()),
            _ => KernelError::Unknown(name.to_owned()),
        })
    }
}
