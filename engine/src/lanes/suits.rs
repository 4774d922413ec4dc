//! Plain cards on lanes.

use std::ops::{BitAnd, BitOr, Sub};

use super::{Flag, Isa, Operand, Word};

/// A set of plain cards on each lane: two words of two suits each. On lanes a card is its index in a
/// [`Set`](crate::Set), which is 16 × suit + rank.
#[derive(Clone, Copy)]
pub struct Suits<I: Isa>(pub(crate) [Word<I>; 2]);

impl<I: Isa> Suits<I> {
    /// The low 64 bits of a card set, on every lane.
    #[inline(always)]
    pub fn splat(isa: I, bits: u64) -> Self {
        Self([isa.word(bits as i32), isa.word((bits >> 32) as i32)])
    }

    /// The card at `index`, or nothing if that is not a plain card.
    #[inline(always)]
    pub fn card(index: Word<I>) -> Self {
        let (bit, word) = (index.bit(), index >> 5);
        Self([bit.when(word.is(0)), bit.when(word.is(1))])
    }

    /// Every place in the suit numbered `suit`, or nothing if that is above 3.
    #[inline(always)]
    pub fn whole(suit: Word<I>) -> Self {
        let (bits, word) = (suit.isa().word(0xFFFF) << (suit << 4), suit >> 1);
        Self([bits.when(word.is(0)), bits.when(word.is(1))])
    }

    /// Every place in the suits that are bits 0 to 3 of `suits`.
    #[inline(always)]
    pub fn of_suits(suits: Word<I>) -> Self {
        let (low, high) = ((suits | suits << 15) & 0x1_0001, (suits >> 2 | suits << 13) & 0x1_0001);
        Self([(low << 16) - low, (high << 16) - high])
    }

    /// The ranks held in the suit numbered `suit`, as bits.
    #[inline(always)]
    pub fn ranks(self, suit: usize) -> Word<I> {
        let word = self.0[suit / 2];
        if suit.is_multiple_of(2) { word & 0xFFFF } else { word >> 16 }
    }

    /// The ranks held in each lane's own `suit`, modulo 4, as bits.
    #[inline(always)]
    pub fn ranks_in(self, suit: Word<I>) -> Word<I> {
        (suit.has(2).select(self.0[1], self.0[0]) >> (suit << 4)) & 0xFFFF
    }

    /// The ranks held in any suit, as bits.
    #[inline(always)]
    pub fn all_ranks(self) -> Word<I> {
        let both = self.0[0] | self.0[1];
        (both | both >> 16) & 0xFFFF
    }

    /// The cards whose rank is among the bits of `ranks`.
    #[inline(always)]
    pub fn of_ranks(self, ranks: impl Operand<I>) -> Self {
        let ranks = ranks.word(self.0[0].isa());
        self & Self([ranks | ranks << 16; 2])
    }

    /// Where it is empty.
    #[inline(always)]
    pub fn none(self) -> Flag<I> {
        (self.0[0] | self.0[1]).none()
    }

    /// Where it is not empty.
    #[inline(always)]
    pub fn some(self) -> Flag<I> {
        !self.none()
    }

    /// How many cards it has.
    #[inline(always)]
    pub fn count(self) -> Word<I> {
        self.0[0].count() + self.0[1].count()
    }

    /// Itself where `flag` holds, and `other` elsewhere.
    #[inline(always)]
    pub fn when_else(self, flag: Flag<I>, other: Self) -> Self {
        Self([flag.select(self.0[0], other.0[0]), flag.select(self.0[1], other.0[1])])
    }

    /// Itself where `flag` holds, and nothing elsewhere.
    #[inline(always)]
    pub fn when(self, flag: Flag<I>) -> Self {
        Self([self.0[0].when(flag), self.0[1].when(flag)])
    }

    /// Itself, or `other` where it is empty.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        other.when_else(self.none(), self)
    }

    /// Where it has the highest card of each suit that it has at all, against `rivals` that share none with it.
    #[doc(hidden)]
    #[inline(always)]
    pub fn tops(self, rivals: Self) -> Flag<I> {
        // No card has a suit's last bit, so that can take the carry of a sum.
        const CARRY: i32 = 0x8000_8000_u32 as i32;
        let mut beaten = self.0[0].isa().word(0);
        for (mine, rivals) in self.0.into_iter().zip(rivals.0) {
            beaten |= (mine + !CARRY).without((mine | CARRY) - rivals);
        }
        !beaten.has(CARRY)
    }

    /// The cards one rank above or below one of these.
    #[inline(always)]
    pub(crate) fn neighbours(self) -> Self {
        Self([self.0[0] << 1 | self.0[0] >> 1, self.0[1] << 1 | self.0[1] >> 1])
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $op:ident;)*) => {$(
        impl<I: Isa> $trait for Suits<I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([self.0[0].$op(other.0[0]), self.0[1].$op(other.0[1])])
            }
        }
    )*};
}

operators! {
    BitAnd bitand bitand;
    BitOr bitor bitor;
    Sub sub without;
}
