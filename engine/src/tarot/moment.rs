//! What everyone knew when a card was to be played, so that any hand can be put in the seat's place.

use super::facts::ATTACKER;
use super::trick::NOTHING_LED;
use super::{CardSet, Facts, Public, Sight, Tarot};
use crate::lanes::{Cards, Isa, Scalar, Suits};
use crate::{Seat, View};

/// The public half of a [`Sight`].
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    place: usize,
    seats: usize,
    /// By place.
    facts: [u32; Seat::MAX],
    winner: u32,
    unplayed: CardSet,
    chien: CardSet,
    called: CardSet,
    trick: CardSet,
    suit_led: CardSet,
    barred_lead: CardSet,
    over: u32,
    led: u8,
    top: i8,
    tricks_left: usize,
    taker_unbeaten: bool,
    fft: bool,
}

impl Public {
    /// These facts as the seat to play a card sees them.
    #[doc(hidden)]
    #[inline(always)]
    pub fn moment(&self) -> Moment {
        let (trick, seats) = (self.trick(), self.seats());
        Moment {
            place: trick.cards().len(),
            seats,
            facts: std::array::from_fn(|place| {
                self.facts[trick.leader().after(place.min(seats), seats).index()]
            }),
            winner: self.facts[trick.standing.winner.index()],
            unplayed: CardSet::DECK - self.played() - self.discarded_trumps(),
            chien: self.chien(),
            called: self.called().map_or(CardSet::EMPTY, CardSet::from),
            trick: trick.card_set(),
            suit_led: trick.suit_led(),
            barred_lead: self.barred_lead(),
            over: trick.standing.winning_trumps(),
            led: trick.standing.led,
            top: trick.standing.top,
            tricks_left: self.tricks_left(),
            taker_unbeaten: self.taker_unbeaten,
            fft: self.variant().is_fft(),
        }
    }
}

impl Moment {
    /// The cards of `hand` that could have been played.
    #[inline(always)]
    pub fn legal<I: Isa>(&self, hand: Cards<I>) -> Cards<I> {
        let isa = hand.trumps.isa();
        let (free, suit) =
            (isa.flag(self.led == NOTHING_LED), Suits::splat(isa, self.suit_led.bits() as u64));
        hand.playable(free, suit, isa.word(self.over as i32)) - Cards::splat(isa, self.barred_lead)
    }

    /// Hands `look` the sight of a seat that held `hand`, could play `legal`, and knew of this `discard`.
    #[inline(always)]
    pub fn with_sight<I: Isa, R>(
        &self,
        [hand, legal, discard]: [Cards<I>; 3],
        look: impl FnOnce(&Sight<'_, I>) -> R,
    ) -> R {
        let isa = hand.trumps.isa();
        let (mut seats, called) = ([Facts(hand.trumps); Seat::MAX], Cards::splat(isa, self.called).plain);
        for (seat, facts) in seats.iter_mut().zip(self.facts) {
            *seat = Facts(isa.word(facts as i32));
        }
        look(&Sight {
            place: self.place,
            seats: &seats[..self.seats],
            hand,
            legal,
            unseen: Cards::splat(isa, self.unplayed) - hand - discard,
            chien: Cards::splat(isa, self.chien),
            called: Cards::splat(isa, self.called - self.chien).plain,
            attacks: isa.flag(self.facts[self.place] & ATTACKER != 0) | (hand.plain & called).some(),
            trick: Cards::splat(isa, self.trick),
            led: isa.word(i32::from(self.led)),
            top: isa.word(i32::from(self.top)),
            winner: Facts(isa.word(self.winner as i32)),
            tricks_left: isa.word(self.tricks_left as i32),
            taker_unbeaten: isa.flag(self.taker_unbeaten),
            fft: self.fft,
        })
    }
}

impl View<'_, Tarot> {
    /// Hands `look` the sight that the kernel would give this seat, for a view in the play phase.
    #[inline(always)]
    pub fn with_sight<R>(&self, look: impl FnOnce(&Sight<'_, Scalar>) -> R) -> R {
        let cards = |cards| Cards::splat(Scalar, cards);
        self.moment()
            .with_sight([cards(self.hand()), cards(self.legal().cards()), cards(self.discard())], look)
    }
}
