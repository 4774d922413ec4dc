//! A seat's view on lanes, and the policies that play from it.

use super::action::STOP;
use super::{CardSet, Contract, Public, SEATS, Variant};
use crate::lanes::{Flag, Isa, Random, Suits, Word, choose_bit};
use crate::{Seat, Suit};

/// Two bits from here: the seat's number.
pub(super) const SEAT: u32 = 4;
/// Two bits from here for each seat: the bet with it.
const BETS: u32 = 8;

/// What everyone knows of one seat in a trick contract, on each lane.
#[derive(Clone, Copy)]
pub struct Facts<I: Isa>(pub(super) Word<I>);

impl<I: Isa> Facts<I> {
    /// The suits that it is known to lack, as bits 0 to 3.
    #[inline(always)]
    pub fn voids(self) -> Word<I> {
        self.0 & 15
    }

    /// How many times over it settles with `other`: 0, 1 or 2.
    #[inline(always)]
    pub fn bet_with(self, other: Self) -> Word<I> {
        (self.0 >> ((other.seat() << 1) + BETS as i32)) & 3
    }

    #[inline(always)]
    pub(super) fn seat(self) -> Word<I> {
        (self.0 >> SEAT) & 3
    }
}

impl Public {
    #[inline(always)]
    pub(super) fn facts(&self, seat: Seat) -> i32 {
        let (barred, mut facts) = (self.barred(seat), (seat.index() as i32) << SEAT);
        for &suit in Suit::ALL {
            facts |=
                i32::from(barred.includes(CardSet::of_suit(suit) & self.variant().deck())) << suit as u32;
        }
        if self.variant() == Variant::Classic {
            for other in Seat::all(SEATS) {
                facts |= self.doubles().between(seat, other) << (BETS + 2 * other.index() as u32);
            }
        }
        facts
    }
}

/// What the seat to move knows in a trick contract, on each lane: its own cards and public facts.
#[non_exhaustive]
pub struct TrickSight<'a, I: Isa> {
    /// Which game it is.
    pub variant: Variant,
    /// The contract.
    pub contract: Contract,
    /// Its place in the trick, from 0 for the leader.
    pub place: usize,
    /// Every seat, by place.
    pub seats: &'a [Facts<I>; SEATS],
    /// Its cards.
    pub hand: Suits<I>,
    /// Those that it may play.
    pub legal: Suits<I>,
    /// The other seats' cards, all together.
    pub unseen: Suits<I>,
    /// The cards in the trick.
    pub trick: Suits<I>,
    /// The trump suit's number, or 4.
    pub trump: Word<I>,
    /// The number of the suit led, once it is.
    pub led: Word<I>,
    /// The index of the winning card, once there is one.
    pub top: Word<I>,
    /// The seat that played it.
    pub winner: Facts<I>,
    /// The tricks still to finish, this one included.
    pub tricks_left: Word<I>,
}

/// What the seat to move knows in a contract with rows, on each lane.
#[non_exhaustive]
pub struct RowSight<I: Isa> {
    /// Which game it is.
    pub variant: Variant,
    /// Its cards.
    pub hand: Suits<I>,
    /// Those that it may lay.
    pub legal: Suits<I>,
    /// The cards in the rows.
    pub laid: Suits<I>,
    /// The starting rank, from 0 for a two.
    pub start: Word<I>,
    /// Where it has just laid an ace, and so may answer [`RowSight::STOP`].
    pub may_stop: Flag<I>,
}

impl<I: Isa> RowSight<I> {
    /// The answer that stands for `stop`, and is that action's code.
    pub const STOP: i32 = STOP as i32;
}

/// A way to pick cards inside the kernel. Each method returns the index of a legal card on each lane,
/// gets 32 random bits in `die`, and must be `#[inline(always)]`. The answer is ignored on a lane with
/// no card to play.
pub trait Policy {
    /// Plays to a trick.
    fn play<I: Isa>(&mut self, sight: &TrickSight<'_, I>, die: Word<I>) -> Word<I>;

    /// Lays a card in a row.
    fn lay<I: Isa>(&mut self, sight: &RowSight<I>, die: Word<I>) -> Word<I>;
}

impl Policy for Random {
    #[inline(always)]
    fn play<I: Isa>(&mut self, sight: &TrickSight<'_, I>, die: Word<I>) -> Word<I> {
        choose_bit(sight.legal.0, die)
    }

    #[inline(always)]
    fn lay<I: Isa>(&mut self, sight: &RowSight<I>, die: Word<I>) -> Word<I> {
        // No card has index 63, so that bit can stand in for `stop`.
        let index = choose_bit([sight.legal.0[0], sight.legal.0[1] | sight.may_stop.then(i32::MIN)], die);
        index.is(63).select(RowSight::<I>::STOP, index)
    }
}
