//! Cards and points with a value for each lane, as both kernels hold them.

use crate::barbu::{CardSet, SEATS};
use crate::lanes::{Column, Isa, MAX_LANES, Suits, Word};

pub(super) const ZERO: Column = [0; MAX_LANES];

/// A card set for each lane.
#[derive(Clone, Copy)]
pub(super) struct CardColumns([Column; 2]);

impl CardColumns {
    pub(super) const EMPTY: Self = Self([ZERO; 2]);

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, cards: CardSet) {
        (self.0[0][lane], self.0[1][lane]) = (cards.bits() as i32, (cards.bits() >> 32) as i32);
    }

    #[inline(always)]
    pub(super) fn load<I: Isa>(&self, isa: I) -> Suits<I> {
        Suits([isa.load(&self.0[0]), isa.load(&self.0[1])])
    }
}

/// The four hands by place, two words each.
pub(super) struct Hands<I: Isa>(pub(super) [[Word<I>; SEATS]; 2]);

impl<I: Isa> Hands<I> {
    #[inline(always)]
    pub(super) fn load(isa: I, columns: &[CardColumns; SEATS]) -> Self {
        let mut hands = Self([[isa.word(0); SEATS]; 2]);
        for (place, column) in columns.iter().enumerate() {
            hands.set(place, column.load(isa));
        }
        hands
    }

    #[inline(always)]
    pub(super) fn get(&self, place: usize) -> Suits<I> {
        Suits([self.0[0][place], self.0[1][place]])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, place: usize, Suits([low, high]): Suits<I>) {
        (self.0[0][place], self.0[1][place]) = (low, high);
    }
}

/// Adds `points` to each lane's `seat`.
#[inline(always)]
pub(super) fn credit<I: Isa>(gained: &mut [Word<I>; SEATS], seat: Word<I>, points: Word<I>) {
    for (number, total) in gained.iter_mut().enumerate() {
        *total += points.when(seat.is(number as i32));
    }
}
