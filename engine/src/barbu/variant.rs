//! The two games, and their decks.

use super::{CardSet, Rank};
use crate::named::named_enum;

/// Barbu is always for four.
pub const SEATS: usize = 4;

named_enum! {
    /// One of the two games.
    #[non_exhaustive]
    pub enum Variant as "a game of Barbu" {
        /// 32 cards, and eight deals in a set order.
        Short = "barbu",
        /// 52 cards and 28 deals, with a choice of contract and doubles.
        Classic = "barbu-classic",
    }
}

impl Variant {
    /// The deals in a whole game.
    pub const fn deals(self) -> usize {
        if matches!(self, Self::Short) { 8 } else { 28 }
    }

    /// The lowest rank in its deck.
    #[inline]
    pub const fn lowest_rank(self) -> Rank {
        if matches!(self, Self::Short) { Rank::Seven } else { Rank::Two }
    }

    /// Its deck.
    #[inline]
    pub const fn deck(self) -> CardSet {
        CardSet::from_rank(self.lowest_rank())
    }

    /// The cards in a dealt hand.
    #[inline]
    pub const fn hand_size(self) -> usize {
        13 - self.lowest_rank() as usize
    }
}
