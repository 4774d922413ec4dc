//! A seat's view on lanes, and the policies that play from it.

use super::trick::{NOTHING_LED, TRUMPS_LED};
use super::{CardSet, Facts};
use crate::lanes::{Cards, Flag, Isa, Random, Suits, Word};

impl<I: Isa> Cards<I> {
    /// `cards` on every lane.
    #[inline(always)]
    pub fn splat(isa: I, cards: CardSet) -> Self {
        Self::from_bits(isa, cards.bits())
    }

    /// Those of a hand that may be played: anywhere it is `free`, and otherwise on the plain `suit`, or on none
    /// if trumps were led, where the trumps `over` would win.
    #[inline(always)]
    pub(super) fn playable(self, free: Flag<I>, suit: Suits<I>, over: Word<I>) -> Self {
        let (follow, trumps) = (self.plain & suit, self.trumps & CardSet::TRUMPS.trump_word() as i32);
        let void = follow.none();
        Self {
            plain: self.plain.when_else(free | void & trumps.none(), follow),
            trumps: (trumps & over).or(trumps).when(void) | self.trumps & CardSet::EXCUSE.trump_word() as i32,
        }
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

/// An opinion of the cards that were played, for [`View::surprise`](crate::View::surprise).
pub trait Judge {
    /// How unlikely the seat is to play the card at `index`. It must be `#[inline(always)]`.
    fn surprise<I: Isa>(&self, sight: &Sight<'_, I>, index: Word<I>) -> Word<I>;
}

impl Policy for Random {
    #[inline(always)]
    fn choose<I: Isa>(&mut self, sight: &Sight<'_, I>, die: Word<I>) -> Word<I> {
        sight.legal.choose(die)
    }
}
