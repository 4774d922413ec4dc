//! One trick: what may be played to it, and who is winning it.

use std::hint::select_unpredictable;

use super::{Card, CardSet};
use crate::Seat;

/// The number that stands beside the suits' 0 to 3 when trumps are led.
pub(super) const TRUMPS_LED: u8 = 4;
/// The number that stands there until a card other than the Excuse is down.
pub(super) const NOTHING_LED: u8 = 5;

/// The trick being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trick {
    cards: [Card; Seat::MAX],
    set: CardSet,
    len: u8,
    leader: Seat,
    pub(super) standing: Standing,
}

/// All that the cards of a trick mean to the next seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Standing {
    pub(super) led: u8,
    /// The index of the winning card, or −1.
    pub(super) top: i8,
    pub(super) winner: Seat,
}

impl Trick {
    #[inline]
    pub(super) const fn new(leader: Seat) -> Self {
        Self {
            cards: [Card(0); Seat::MAX],
            set: CardSet::EMPTY,
            len: 0,
            leader,
            standing: Standing::new(leader),
        }
    }

    /// The seat that leads.
    #[inline]
    pub const fn leader(&self) -> Seat {
        self.leader
    }

    /// The cards so far, the leader's first.
    #[inline]
    pub fn cards(&self) -> &[Card] {
        &self.cards[..usize::from(self.len)]
    }

    /// The same cards, as a set.
    #[inline]
    pub const fn card_set(&self) -> CardSet {
        self.set
    }

    /// The best card so far and its seat.
    #[inline]
    pub fn winning(&self) -> Option<(Seat, Card)> {
        self.standing.winning()
    }

    /// Every card of the suit to follow, which may be trumps; none until that is set.
    #[inline]
    pub fn suit_led(&self) -> CardSet {
        self.standing.suit_led()
    }

    #[inline]
    pub(super) fn add(&mut self, seat: Seat, card: Card) {
        self.cards[usize::from(self.len)] = card;
        self.set |= card.into();
        self.len += 1;
        self.standing = self.standing.with(seat, card);
    }
}

impl Standing {
    #[inline]
    pub(super) const fn new(leader: Seat) -> Self {
        Self { led: NOTHING_LED, top: -1, winner: leader }
    }

    #[inline]
    pub(super) fn winning(self) -> Option<(Seat, Card)> {
        Some((self.winner, Card(u8::try_from(self.top).ok()?)))
    }

    #[inline]
    pub(super) fn suit_led(self) -> CardSet {
        static SUITS: [u128; 8] =
            [0x3FFF, 0x3FFF << 16, 0x3FFF << 32, 0x3FFF << 48, CardSet::TRUMPS.bits(), 0, 0, 0];
        CardSet::raw(SUITS[usize::from(self.led % 8)])
    }

    /// The trumps that beat every card so far, as a trump word.
    #[inline]
    pub(super) fn winning_trumps(self) -> u32 {
        CardSet::TRUMPS.trump_word() & !0 << (self.top - 63).max(0)
    }

    /// The cards of `hand` that may be played.
    #[inline]
    pub(super) fn playable(self, hand: CardSet) -> CardSet {
        if self.led == NOTHING_LED {
            return hand;
        }
        let (plain, upper) = (hand.bits() as u64, hand.trump_word());
        let (follow, trumps) = (plain & self.suit_led().bits() as u64, upper & CardSet::TRUMPS.trump_word());
        let over = trumps & self.winning_trumps();
        let ruff = select_unpredictable(follow != 0, 0, select_unpredictable(over != 0, over, trumps));
        let plain = select_unpredictable(follow | u64::from(trumps) != 0, follow, plain);
        CardSet::raw(u128::from(ruff | upper ^ trumps) << 64 | u128::from(plain))
    }

    /// The standing once `seat` has played `card`.
    #[inline]
    pub(super) fn with(self, seat: Seat, card: Card) -> Self {
        if card == Card::EXCUSE {
            return self;
        }
        let suit = (card.0 / 16).min(TRUMPS_LED);
        let led = select_unpredictable(self.led == NOTHING_LED, suit, self.led);
        // Trumps have the highest indices, so among the cards that count the highest index wins.
        let wins = ((suit == led) | (suit == TRUMPS_LED)) & (card.0 as i8 > self.top);
        let (top, winner) = select_unpredictable(wins, (card.0 as i8, seat), (self.top, self.winner));
        Self { led, top, winner }
    }
}
