//! A seat's view on lanes, and the policies that play from it.

use std::ops::{BitOr, Sub};

use super::trick::{NOTHING_LED, TRUMPS_LED};
use super::{CardSet, Facts, Tarot};
use crate::lanes::{Flag, Isa, Random, Scalar, Suits, Word, choose_bit};
use crate::{Seat, View};

/// A set of Tarot cards on each lane.
#[derive(Clone, Copy)]
pub struct Cards<I: Isa> {
    /// The plain cards.
    pub plain: Suits<I>,
    /// The trumps from the petit at bit 0, and the Excuse at bit 21.
    pub trumps: Word<I>,
}

impl<I: Isa> Cards<I> {
    /// `cards` on every lane.
    #[inline(always)]
    pub fn splat(isa: I, cards: CardSet) -> Self {
        Self { plain: Suits::splat(isa, cards.bits() as u64), trumps: isa.word(cards.trump_word() as i32) }
    }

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
}

impl<I: Isa> BitOr for Cards<I> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self { plain: self.plain | other.plain, trumps: self.trumps | other.trumps }
    }
}

impl<I: Isa> Sub for Cards<I> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { plain: self.plain - other.plain, trumps: self.trumps.without(other.trumps) }
    }
}

/// What the seat to move knows on each lane: its own cards and public facts. It does not know a
/// partner before the called card appears.
#[non_exhaustive]
pub struct Sight<'a, I: Isa> {
    /// Its place in the trick, from 0 for the leader.
    pub place: usize,
    /// Every seat, by place.
    pub seats: &'a [Facts<I>],
    /// Its cards.
    pub hand: Cards<I>,
    /// Those that it may play.
    pub legal: Cards<I>,
    /// The cards that it has not seen played or discarded, and does not hold.
    pub unseen: Cards<I>,
    /// The chien, if it was shown.
    pub chien: Cards<I>,
    /// The called card, unless it was in a shown chien.
    pub called: Suits<I>,
    /// Where it is the taker or the partner.
    pub attacks: Flag<I>,
    /// The cards in the trick.
    pub trick: Cards<I>,
    /// The suit to follow: 0 to 3, [`Sight::TRUMPS`] or [`Sight::FREE`].
    pub led: Word<I>,
    /// The index of the winning card, or −1.
    pub top: Word<I>,
    /// The seat that played it.
    pub winner: Facts<I>,
    /// The tricks still to finish, this one included.
    pub tricks_left: Word<I>,
    /// Where the taker has won every trick so far.
    pub taker_unbeaten: Flag<I>,
    /// Whether the full rules apply.
    pub fft: bool,
}

impl<I: Isa> Sight<'_, I> {
    /// Trumps were led.
    pub const TRUMPS: i32 = TRUMPS_LED as i32;
    /// The seat sets the suit: it leads, or follows the Excuse.
    pub const FREE: i32 = NOTHING_LED as i32;
}

/// A way to pick cards inside the kernel.
pub trait Policy {
    /// The index of a legal card on each lane; `die` is 32 random bits. The answer is ignored on a
    /// lane whose card is already played or whose deal is over. It must be `#[inline(always)]`.
    fn choose<I: Isa>(&mut self, sight: &Sight<'_, I>, die: Word<I>) -> Word<I>;
}

/// An opinion of the cards that were played, for [`View::surprise`].
pub trait Judge {
    /// How unlikely the seat is to play the card at `index`. It must be `#[inline(always)]`.
    fn surprise<I: Isa>(&self, sight: &Sight<'_, I>, index: Word<I>) -> Word<I>;
}

impl Policy for Random {
    #[inline(always)]
    fn choose<I: Isa>(&mut self, sight: &Sight<'_, I>, die: Word<I>) -> Word<I> {
        let Cards { plain: Suits([low, high]), trumps } = sight.legal;
        choose_bit([low, high, trumps], die)
    }
}

impl View<'_, Tarot> {
    /// Hands `look` the sight that the kernel would give this seat, for a view in the play phase.
    #[inline(always)]
    pub fn with_sight<R>(&self, look: impl FnOnce(&Sight<'_, Scalar>) -> R) -> R {
        let (trick, hand, seats) = (self.trick(), self.hand(), self.seats());
        let cards = |cards| Cards::splat(Scalar, cards);
        let facts = |seat: Seat| Facts(Scalar.word(self.facts[seat.index()] as i32));
        let by_place: [_; Seat::MAX] =
            std::array::from_fn(|place| facts(trick.leader().after(place.min(seats), seats)));
        let called = self.called().map_or(CardSet::EMPTY, CardSet::from);
        look(&Sight {
            place: trick.cards().len(),
            seats: &by_place[..seats],
            hand: cards(hand),
            legal: cards(self.legal().cards()),
            unseen: cards(CardSet::DECK - hand - self.played() - self.discard()),
            chien: cards(self.chien()),
            called: cards(called - self.chien()).plain,
            attacks: Scalar.flag(self.is_known_attacker(self.seat()) | hand.intersects(called)),
            trick: cards(trick.card_set()),
            led: Scalar.word(i32::from(trick.led)),
            top: Scalar.word(i32::from(trick.top)),
            winner: facts(trick.winner()),
            tricks_left: Scalar.word(self.tricks_left() as i32),
            taker_unbeaten: Scalar.flag(self.taker_unbeaten),
            fft: self.variant().is_fft(),
        })
    }
}
