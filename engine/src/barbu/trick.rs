//! One trick: what may be played to it, and who is winning it.

use super::{Card, CardSet, SEATS};
use crate::{Seat, Suit};

/// The trick being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trick {
    cards: [Card; SEATS],
    len: u8,
    leader: Seat,
    top: Card,
    winner: Seat,
}

impl Trick {
    #[inline]
    pub(super) const fn new(leader: Seat) -> Self {
        Self { cards: [Card(0); SEATS], len: 0, leader, top: Card(0), winner: leader }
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
    pub fn card_set(&self) -> CardSet {
        self.cards().iter().copied().collect()
    }

    /// The best card so far and its seat.
    #[inline]
    pub fn winning(&self) -> Option<(Seat, Card)> {
        (self.len > 0).then_some((self.winner, self.top))
    }

    /// The sets that a seat must play from, most binding first, if it can: the suit led and the trumps
    /// that would win. Either may be empty.
    #[inline]
    pub(super) fn duties(&self, trump: Option<Suit>) -> [CardSet; 2] {
        let Some(lead) = self.cards().first() else { return [CardSet::EMPTY; 2] };
        let (led, Some(trump)) = (CardSet::of_suit(lead.suit()), trump) else {
            return [CardSet::of_suit(lead.suit()), CardSet::EMPTY];
        };
        let trumps = CardSet::of_suit(trump);
        let over = if self.top.suit() == trump { trumps.above(self.top) } else { trumps };
        if lead.suit() == trump { [over, led] } else { [led, over] }
    }

    #[inline]
    pub(super) fn add(&mut self, seat: Seat, card: Card, trump: Option<Suit>) {
        let wins = if card.suit() == self.top.suit() { card > self.top } else { Some(card.suit()) == trump };
        (self.top, self.winner) =
            std::hint::select_unpredictable(wins | (self.len == 0), (card, seat), (self.top, self.winner));
        self.cards[usize::from(self.len)] = card;
        self.len += 1;
    }
}
