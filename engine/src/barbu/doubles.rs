//! The classic game's side bets.

use super::SEATS;
use crate::{Scores, Seat};

/// Who has doubled and redoubled whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Doubles {
    /// Bit `4 × by + of`.
    doubled: u16,
    redoubled: u16,
}

const fn bit(by: Seat, of: Seat) -> u16 {
    if by.index() < SEATS && of.index() < SEATS { 1 << (SEATS * by.index() + of.index()) } else { 0 }
}

impl Doubles {
    /// Whether `by` doubled `of`.
    #[inline]
    pub const fn has_doubled(self, by: Seat, of: Seat) -> bool {
        self.doubled & bit(by, of) != 0
    }

    /// Whether `by` redoubled `of`.
    #[inline]
    pub const fn has_redoubled(self, by: Seat, of: Seat) -> bool {
        self.redoubled & bit(by, of) != 0
    }

    /// How many times over the two seats settle their difference: 0, 1 or 2.
    #[inline]
    pub const fn between(self, a: Seat, b: Seat) -> i32 {
        let pair = bit(a, b) | bit(b, a);
        (self.doubled & pair != 0) as i32 + (self.redoubled & pair != 0) as i32
    }

    /// The scores once each doubled pair has settled the difference of its `raw` ones.
    #[inline]
    pub fn settle(self, raw: Scores) -> Scores {
        if self.doubled == 0 {
            return raw;
        }
        let bets = |seat| {
            Seat::all(SEATS).map(|other| self.between(seat, other) * (raw[seat] - raw[other])).sum::<i32>()
        };
        Scores::from_fn(SEATS, |seat| raw[seat] + bets(seat))
    }

    pub(super) fn double(&mut self, by: Seat, of: Seat) {
        self.doubled |= bit(by, of);
    }

    pub(super) fn redouble(&mut self, by: Seat, of: Seat) {
        self.redoubled |= bit(by, of);
    }

    pub(super) fn was_doubled(self, seat: Seat) -> bool {
        Seat::all(SEATS).any(|by| self.has_doubled(by, seat))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_doubled_pair_settles_its_difference() {
        let mut doubles = Doubles::default();
        for (by, of) in [(1, 0), (1, 2), (1, 3), (2, 0)] {
            doubles.double(Seat::new(by), Seat::new(of));
        }
        doubles.redouble(Seat::new(0), Seat::new(2));
        let raw = Scores::from_fn(SEATS, |seat| [-6, 0, -6, -12][seat.index()]);
        assert_eq!(*doubles.settle(raw), [-12, 24, -12, -24]);
    }
}
