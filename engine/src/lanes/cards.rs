//! A whole deck on lanes.

use std::ops::{BitAnd, BitOr, Sub};

use super::ops::MAX_LANES;
use super::random::choose_bit;
use super::{Flag, Isa, Suits, Word};

/// A set of cards on each lane. Only Tarot has trumps.
#[derive(Clone, Copy)]
pub struct Cards<I: Isa> {
    /// The plain cards.
    pub plain: Suits<I>,
    /// The trumps from the petit at bit 0, and the Excuse at bit 21.
    pub trumps: Word<I>,
}

impl<I: Isa> Cards<I> {
    /// The card at `index`.
    #[inline(always)]
    pub fn card(index: Word<I>) -> Self {
        Self { plain: Suits::card(index), trumps: index.bit().when(index.gt(63)) }
    }

    /// Itself where `flag` holds, and nothing elsewhere.
    #[inline(always)]
    pub fn when(self, flag: Flag<I>) -> Self {
        Self { plain: self.plain.when(flag), trumps: self.trumps.when(flag) }
    }

    /// Itself where `flag` holds, and `other` elsewhere.
    #[inline(always)]
    pub fn when_else(self, flag: Flag<I>, other: Self) -> Self {
        Self {
            plain: self.plain.when_else(flag, other.plain),
            trumps: flag.select(self.trumps, other.trumps),
        }
    }

    /// Where it is not empty.
    #[inline(always)]
    pub fn some(self) -> Flag<I> {
        (self.plain.0[0] | self.plain.0[1] | self.trumps).some()
    }

    /// How many cards it has.
    #[inline(always)]
    pub fn count(self) -> Word<I> {
        self.plain.count() + self.trumps.count()
    }

    /// The index of one of its cards, if it has any, drawn by the 32 random bits of `die`.
    #[inline(always)]
    pub fn choose(self, die: Word<I>) -> Word<I> {
        choose_bit([self.plain.0[0], self.plain.0[1], self.trumps], die)
    }

    /// The [bits](crate::Set::bits) of a set, on every lane.
    #[doc(hidden)]
    #[inline(always)]
    pub fn from_bits(isa: I, bits: u128) -> Self {
        Self { plain: Suits::splat(isa, bits as u64), trumps: isa.word((bits >> 64) as i32) }
    }

    /// The bits of a set for each lane.
    #[doc(hidden)]
    #[inline(always)]
    pub fn gather(isa: I, sets: impl Iterator<Item = u128>) -> Self {
        let mut words = [[0; MAX_LANES]; 3];
        for (lane, set) in (0..I::LANES).zip(sets) {
            (words[0][lane], words[1][lane], words[2][lane]) =
                (set as i32, (set >> 32) as i32, (set >> 64) as i32);
        }
        Self { plain: Suits([isa.load(&words[0]), isa.load(&words[1])]), trumps: isa.load(&words[2]) }
    }

    /// The bits of each lane's set.
    #[doc(hidden)]
    #[inline(always)]
    pub fn scatter(self) -> impl Iterator<Item = u128> {
        let words = [self.plain.0[0].to_array(), self.plain.0[1].to_array(), self.trumps.to_array()];
        (0..I::LANES)
            .map(move |lane| words.iter().rfold(0, |set, word| set << 32 | u128::from(word[lane] as u32)))
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $op:ident;)*) => {$(
        impl<I: Isa> $trait for Cards<I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { plain: self.plain.$method(other.plain), trumps: self.trumps.$op(other.trumps) }
            }
        }
    )*};
}

operators! {
    BitAnd bitand bitand;
    BitOr bitor bitor;
    Sub sub without;
}
