//! The rows of the suite and of dominoes.

use super::{Card, CardSet, Rank};

/// The four rows on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rows {
    start: Rank,
    laid: u64,
}

impl Rows {
    pub(super) const fn new(start: Rank) -> Self {
        Self { start, laid: 0 }
    }

    /// The rank that opens a row.
    #[inline]
    pub const fn start(self) -> Rank {
        self.start
    }

    /// The cards in the rows.
    #[inline]
    pub const fn laid(self) -> CardSet {
        CardSet::raw(self.laid as u128)
    }

    /// The cards that would open a row or extend one.
    #[inline]
    pub fn open(self) -> CardSet {
        let ends = CardSet::from_bits((self.laid << 1 | self.laid >> 1).into());
        (ends | CardSet::of_rank(self.start)) - self.laid()
    }

    #[inline]
    pub(super) fn lay(&mut self, card: Card) {
        self.laid |= 1 << card.0;
    }
}
