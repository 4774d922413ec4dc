//! What a seat has given away, in one word that the deal and the kernel share.

use super::CardSet;
use crate::Suit;
use crate::lanes::{Flag, Isa, Word};

/// The trumps that it cannot hold.
pub(super) const NO_TRUMPS: u32 = CardSet::TRUMPS.trump_word();
/// It has won a trick.
pub(super) const WON: u32 = 1 << 21;
/// Four bits from here: the suits that it failed to follow.
pub(super) const VOID: u32 = 22;
pub(super) const TAKER: u32 = 1 << 26;
/// The taker, or the seat that played the called card.
pub(super) const ATTACKER: u32 = 1 << 27;
/// Four bits from here: the suits that it has led.
pub(super) const LED: u32 = 28;

/// The cards that a seat with these facts cannot hold.
pub(super) fn barred(facts: u32) -> CardSet {
    let voids = Suit::ALL.iter().filter(|&&suit| facts >> (VOID + suit as u32) & 1 == 1);
    voids.fold(CardSet::from_trump_word(facts & NO_TRUMPS), |cards, &suit| cards | CardSet::of_suit(suit))
}

/// What everyone knows of one seat, on each lane. Sets of suits are bits 0 to 3.
#[derive(Clone, Copy)]
pub struct Facts<I: Isa>(pub(super) Word<I>);

impl<I: Isa> Facts<I> {
    /// Where it is the taker.
    #[inline(always)]
    pub fn is_taker(self) -> Flag<I> {
        self.0.has(TAKER as i32)
    }

    /// Where it is the taker, or has played the called card.
    #[inline(always)]
    pub fn is_known_attacker(self) -> Flag<I> {
        self.0.has(ATTACKER as i32)
    }

    /// Where it has won a trick.
    #[inline(always)]
    pub fn has_won(self) -> Flag<I> {
        self.0.has(WON as i32)
    }

    /// The trumps that it may still hold: the petit is bit 0.
    #[inline(always)]
    pub fn possible_trumps(self) -> Word<I> {
        !self.0 & NO_TRUMPS as i32
    }

    /// The suits that it has failed to follow.
    #[inline(always)]
    pub fn voids(self) -> Word<I> {
        (self.0 >> VOID) & 15
    }

    /// The suits that it has led.
    #[inline(always)]
    pub fn suits_led(self) -> Word<I> {
        self.0 >> LED
    }

    /// Those of the taker, and every fact that holds of any of `seats`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn of_taker_and_of_any(seats: &[Self]) -> [Self; 2] {
        let (mut taker, mut any) = (seats[0].0, seats[0].0);
        for seat in &seats[1..] {
            taker = seat.is_taker().select(seat.0, taker);
            any |= seat.0;
        }
        [Self(taker), Self(any)]
    }
}
