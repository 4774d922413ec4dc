//! Numbers and truth values, one on each lane.

use std::ops::{Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign};
use std::ops::{Mul, MulAssign, Neg, Not, Shl, Shr, Sub, SubAssign};

use fearless_simd::{Simd, SimdBase};

use super::ops::{MAX_LANES, Ops, Scalar, Vector};

/// A way to compute on lanes of 32 bits. Holding one proves that the processor can.
pub trait Isa: Ops {
    /// How many lanes it has.
    const LANES: usize;

    /// `value` in every lane.
    #[inline(always)]
    fn word(self, value: impl Operand<Self>) -> Word<Self> {
        value.word(self)
    }

    /// `value` in every lane.
    #[inline(always)]
    fn flag(self, value: bool) -> Flag<Self> {
        Flag::new(self, self.splat_mask(value))
    }

    /// `values[i]` in lane `i`.
    #[inline(always)]
    fn load(self, values: &[i32; MAX_LANES]) -> Word<Self> {
        Word::new(self, self.read(values))
    }
}

impl Isa for Scalar {
    const LANES: usize = 1;
}

impl<S: Simd> Isa for Vector<S> {
    const LANES: usize = S::i32s::LEN;
}

/// A 32-bit number or bit set on each lane. Arithmetic wraps, comparisons are signed, and `>>` shifts
/// zeros in. A plain `i32` will do as the right-hand side of any operation.
///
/// ```
/// use oudler_engine::lanes::{Isa, Scalar};
///
/// let cards = Scalar.word(0b10110);
/// assert_eq!(cards.count().gt(2).select(cards.highest(), cards.lowest()).get(), 4);
/// ```
#[derive(Clone, Copy)]
pub struct Word<I: Isa> {
    raw: I::Raw,
    isa: I,
}

/// A truth value on each lane.
#[derive(Clone, Copy)]
pub struct Flag<I: Isa> {
    mask: I::Mask,
    isa: I,
}

/// A [`Word`], or an `i32` that stands for itself on every lane.
pub trait Operand<I: Isa>: Copy {
    /// The value as a word.
    fn word(self, isa: I) -> Word<I>;
}

impl<I: Isa> Operand<I> for Word<I> {
    #[inline(always)]
    fn word(self, _: I) -> Self {
        self
    }
}

impl<I: Isa> Operand<I> for i32 {
    #[inline(always)]
    fn word(self, isa: I) -> Word<I> {
        Word::new(isa, isa.splat(self))
    }
}

impl<I: Isa> Word<I> {
    #[inline(always)]
    pub(super) fn new(isa: I, raw: I::Raw) -> Self {
        Self { raw, isa }
    }

    #[inline(always)]
    fn raw(self, other: impl Operand<I>) -> I::Raw {
        other.word(self.isa).raw
    }

    /// Its instruction set.
    #[inline(always)]
    pub fn isa(self) -> I {
        self.isa
    }

    /// The lanes' values, padded with zeros.
    #[inline(always)]
    pub fn to_array(self) -> [i32; MAX_LANES] {
        I::write(self.raw)
    }

    /// Where it equals `other`.
    #[inline(always)]
    pub fn is(self, other: impl Operand<I>) -> Flag<I> {
        Flag::new(self.isa, I::eq(self.raw, self.raw(other)))
    }

    /// Where it is greater than `other`.
    #[inline(always)]
    pub fn gt(self, other: impl Operand<I>) -> Flag<I> {
        Flag::new(self.isa, I::gt(self.raw, self.raw(other)))
    }

    /// Where it is less than `other`.
    #[inline(always)]
    pub fn lt(self, other: impl Operand<I>) -> Flag<I> {
        other.word(self.isa).gt(self)
    }

    /// Where no bit is set.
    #[inline(always)]
    pub fn none(self) -> Flag<I> {
        self.is(0)
    }

    /// Where some bit is set.
    #[inline(always)]
    pub fn some(self) -> Flag<I> {
        !self.is(0)
    }

    /// Where it has any of `bits`.
    #[inline(always)]
    pub fn has(self, bits: impl Operand<I>) -> Flag<I> {
        (self & bits).some()
    }

    /// Itself less `bits`.
    #[inline(always)]
    pub fn without(self, bits: impl Operand<I>) -> Self {
        self & !bits.word(self.isa)
    }

    /// Itself where `flag` holds, and 0 elsewhere.
    #[inline(always)]
    pub fn when(self, flag: Flag<I>) -> Self {
        flag.then(self)
    }

    /// Itself, or `other` where no bit is set.
    #[inline(always)]
    pub fn or(self, other: impl Operand<I>) -> Self {
        self.none().select(other, self)
    }

    /// The greater of the two.
    #[inline(always)]
    pub fn max(self, other: impl Operand<I>) -> Self {
        Self::new(self.isa, I::max(self.raw, self.raw(other)))
    }

    /// The lesser of the two.
    #[inline(always)]
    pub fn min(self, other: impl Operand<I>) -> Self {
        Self::new(self.isa, I::min(self.raw, self.raw(other)))
    }

    /// How many bits are set.
    #[inline(always)]
    pub fn count(self) -> Self {
        Self::new(self.isa, I::count(self.raw))
    }

    /// The position of the highest bit, or 0 if there is none. Only the low 24 bits may be set.
    #[inline(always)]
    pub fn highest(self) -> Self {
        Self::new(self.isa, I::log2((self | 1).raw))
    }

    /// The position of the lowest bit, or 0 if there is none. Only the low 24 bits may be set.
    #[inline(always)]
    pub fn lowest(self) -> Self {
        self.lowest_bit().highest()
    }

    /// The lowest bit alone.
    #[inline(always)]
    pub fn lowest_bit(self) -> Self {
        self & -self
    }

    /// The bit at this position, modulo 32.
    #[inline(always)]
    pub fn bit(self) -> Self {
        self.isa.word(1) << self
    }

    /// The bits above position `at`, modulo 32.
    #[inline(always)]
    pub fn above(self, at: Self) -> Self {
        self & (self.isa.word(-2) << at)
    }

    /// The bits that are above every bit of `rivals`.
    #[inline(always)]
    pub fn above_all(self, rivals: Self) -> Self {
        rivals.none().select(self, self.above(rivals.highest()))
    }

    /// The bits below position `at`, modulo 32.
    #[inline(always)]
    pub fn below(self, at: Self) -> Self {
        self.without(self.isa.word(-1) << at)
    }

    /// Turns a number below 4 into a selector for [`Word::pick`].
    #[inline(always)]
    pub fn selector(self) -> Self {
        Self::new(self.isa, I::selector(self.raw))
    }

    /// The entry of `table` that this [selector](Word::selector) names.
    #[inline(always)]
    pub fn pick(self, table: &[i32; 4]) -> Self {
        Self::new(self.isa, self.isa.lookup(table, self.raw))
    }
}

impl Word<Scalar> {
    /// The value of the one lane.
    #[inline(always)]
    pub fn get(self) -> i32 {
        self.raw
    }
}

macro_rules! word_operators {
    ($($trait:ident $method:ident, $assign_trait:ident $assign:ident, $op:ident;)*) => {$(
        impl<I: Isa, T: Operand<I>> $trait<T> for Word<I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self::new(self.isa, I::$op(self.raw, self.raw(other)))
            }
        }

        impl<I: Isa, T: Operand<I>> $assign_trait<T> for Word<I> {
            #[inline(always)]
            fn $assign(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    )*};
}

word_operators! {
    BitAnd bitand, BitAndAssign bitand_assign, and;
    BitOr bitor, BitOrAssign bitor_assign, or;
    BitXor bitxor, BitXorAssign bitxor_assign, xor;
    Add add, AddAssign add_assign, add;
    Sub sub, SubAssign sub_assign, sub;
    Mul mul, MulAssign mul_assign, mul;
}

// A shift by 32 or more differs between platforms, so each lane's distance is taken modulo 32.
macro_rules! word_shifts {
    ($($trait:ident $method:ident $each:ident;)*) => {$(
        impl<I: Isa> $trait<u32> for Word<I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, by: u32) -> Self {
                Self::new(self.isa, I::$method(self.raw, by.rem_euclid(32)))
            }
        }

        impl<I: Isa> $trait for Word<I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, by: Self) -> Self {
                Self::new(self.isa, I::$each(self.raw, by.bitand(31).raw))
            }
        }
    )*};
}

word_shifts! {
    Shl shl shl_each;
    Shr shr shr_each;
}

impl<I: Isa> Not for Word<I> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ -1
    }
}

impl<I: Isa> Neg for Word<I> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.isa.word(0) - self
    }
}

impl<I: Isa> Flag<I> {
    #[inline(always)]
    pub(super) fn new(isa: I, mask: I::Mask) -> Self {
        Self { mask, isa }
    }

    /// `yes` where it holds, and `no` elsewhere.
    #[inline(always)]
    pub fn select(self, yes: impl Operand<I>, no: impl Operand<I>) -> Word<I> {
        Word::new(self.isa, I::select(self.mask, yes.word(self.isa).raw, no.word(self.isa).raw))
    }

    /// `value` where it holds, and 0 elsewhere.
    #[inline(always)]
    pub fn then(self, value: impl Operand<I>) -> Word<I> {
        Word::new(self.isa, I::keep(self.mask, value.word(self.isa).raw))
    }

    /// Whether it holds on any lane.
    #[inline(always)]
    pub fn anywhere(self) -> bool {
        I::any(self.mask)
    }
}

macro_rules! flag_operators {
    ($($trait:ident $method:ident, $assign_trait:ident $assign:ident, $op:ident;)*) => {$(
        impl<I: Isa> $trait for Flag<I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.isa, I::$op(self.mask, other.mask))
            }
        }

        impl<I: Isa> $assign_trait for Flag<I> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

flag_operators! {
    BitAnd bitand, BitAndAssign bitand_assign, both;
    BitOr bitor, BitOrAssign bitor_assign, either;
    BitXor bitxor, BitXorAssign bitxor_assign, differ;
}

impl<I: Isa> Not for Flag<I> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::new(self.isa, I::negate(self.mask))
    }
}
