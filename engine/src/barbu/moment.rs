//! What everyone knew when a card was to be played, so that any hand can be put in the seat's place.

use super::{Barbu, CardSet, Contract, Facts, Public, RowSight, Rows, SEATS, TrickSight, Variant};
use crate::lanes::{Isa, Scalar, Suits};
use crate::{Suit, View};

/// The public half of a [`TrickSight`].
#[derive(Clone, Copy, Debug)]
pub struct TrickMoment {
    variant: Variant,
    contract: Contract,
    place: usize,
    /// By place.
    facts: [i32; SEATS],
    winner: usize,
    /// The sets that the seat must play from if it can, most binding first.
    duties: [CardSet; 2],
    unplayed: CardSet,
    trick: CardSet,
    trump: i32,
    led: i32,
    top: i32,
    tricks_left: i32,
}

/// The public half of a [`RowSight`].
#[derive(Clone, Copy, Debug)]
pub struct RowMoment {
    variant: Variant,
    rows: Rows,
    may_stop: bool,
}

#[inline(always)]
fn suits<I: Isa>(isa: I, cards: CardSet) -> Suits<I> {
    Suits::splat(isa, cards.bits() as u64)
}

#[doc(hidden)]
impl Public {
    /// These facts as the seat to play to a trick sees them.
    #[inline(always)]
    pub fn trick_moment(&self) -> TrickMoment {
        let (trick, variant, contract) =
            (self.trick(), self.variant(), self.contract().unwrap_or(Contract::NoTricks));
        let (winner, top) = trick.winning().unwrap_or((trick.leader(), Default::default()));
        let (mut facts, mut duties) = ([0; SEATS], trick.duties(self.trump()));
        for (place, facts) in facts.iter_mut().enumerate() {
            *facts = self.facts(trick.leader().after(place, SEATS));
        }
        if trick.cards().is_empty() && contract.guards_hearts(variant) {
            duties[0] = variant.deck() - CardSet::of_suit(Suit::Hearts);
        }
        TrickMoment {
            variant,
            contract,
            place: trick.cards().len(),
            facts,
            winner: winner.steps_from(trick.leader(), SEATS),
            duties,
            unplayed: variant.deck() - self.played(),
            trick: trick.card_set(),
            trump: self.trump().map_or(4, |suit| suit as i32),
            led: trick.cards().first().map_or(0, |card| card.suit() as i32),
            top: top.0.into(),
            tricks_left: self.hand_size(self.turn) as i32,
        }
    }

    /// The same for the seat to lay a card, if the contract has rows and their rank is named.
    #[inline(always)]
    pub fn row_moment(&self) -> Option<RowMoment> {
        Some(RowMoment { variant: self.variant(), rows: self.rows()?, may_stop: self.again })
    }
}

impl TrickMoment {
    /// Hands `look` the sight of a seat that held `hand`.
    #[inline(always)]
    pub fn with_sight<I: Isa, R>(
        &self,
        isa: I,
        hand: Suits<I>,
        look: impl FnOnce(&TrickSight<'_, I>) -> R,
    ) -> R {
        let mut seats = [Facts(isa.word(0)); SEATS];
        for (seat, facts) in seats.iter_mut().zip(self.facts) {
            *seat = Facts(isa.word(facts));
        }
        look(&TrickSight {
            variant: self.variant,
            contract: self.contract,
            place: self.place,
            seats: &seats,
            hand,
            legal: (hand & suits(isa, self.duties[0])).or(hand & suits(isa, self.duties[1])).or(hand),
            unseen: suits(isa, self.unplayed) - hand,
            trick: suits(isa, self.trick),
            trump: isa.word(self.trump),
            led: isa.word(self.led),
            top: isa.word(self.top),
            winner: seats[self.winner],
            tricks_left: isa.word(self.tricks_left),
        })
    }
}

impl RowMoment {
    /// The sight of a seat that held `hand`.
    #[inline(always)]
    pub fn sight<I: Isa>(&self, isa: I, hand: Suits<I>) -> RowSight<I> {
        RowSight {
            variant: self.variant,
            hand,
            legal: hand & suits(isa, self.rows.open()),
            laid: suits(isa, self.rows.laid()),
            start: isa.word(self.rows.start() as i32),
            may_stop: isa.flag(self.may_stop),
        }
    }
}

impl View<'_, Barbu> {
    /// The sight that the kernel would give this seat, if the contract has rows and their rank is named.
    #[inline(always)]
    pub fn row_sight(&self) -> Option<RowSight<Scalar>> {
        let sight = self.row_moment()?.sight(Scalar, suits(Scalar, self.hand()));
        Some(RowSight { legal: suits(Scalar, self.legal().cards()), ..sight })
    }

    /// Hands `look` the sight that the kernel would give this seat, for a view in the play of a trick.
    #[inline(always)]
    pub fn with_trick_sight<R>(&self, look: impl FnOnce(&TrickSight<'_, Scalar>) -> R) -> R {
        self.trick_moment().with_sight(Scalar, suits(Scalar, self.hand()), look)
    }
}
