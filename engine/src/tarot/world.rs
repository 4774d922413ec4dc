//! What a seat may know, and where that leaves the cards that it has not seen.

use super::state::Discards;
use super::{Action, Card, CardSet, Phase, Public, Setup, Tarot};
use crate::game::{Holders, Rules};
use crate::{Game, Illegal, Seat, View};

/// The holder that stands for the cards face down.
const ASIDE: usize = Seat::MAX;

impl View<'_, Tarot> {
    /// The discarded cards that this seat knows: all of them for the taker, and otherwise the trumps.
    #[inline]
    pub fn discard(&self) -> CardSet {
        self.secret.iter().collect::<CardSet>() | self.discarded_trumps()
    }
}

impl Rules for Tarot {
    type Secret = Discards;

    #[inline]
    fn secret(&self, seat: Seat) -> Discards {
        std::hint::select_unpredictable(self.public.is_taker(seat), self.discards, Discards::default())
    }

    fn objection(&self, action: Action) -> Illegal {
        self.public.objection(self.hand(self.public.turn), action)
    }

    fn phase_name(view: &View<'_, Self>) -> &'static str {
        view.phase().name()
    }

    fn seen(view: &View<'_, Self>) -> impl Iterator<Item = (Seat, Action)> {
        Public::history(view, view.secret.iter())
    }

    fn holders(view: &View<'_, Self>) -> Holders {
        let unseen = CardSet::DECK - view.hand() - view.played() - view.discard();
        // What the taker is known to have had: these can only be in that hand or in the discard.
        let takers = view.chien() | view.called().map_or(CardSet::EMPTY, courts_above);
        let shown = Seat::all(view.seats()).fold(CardSet::EMPTY, |all, seat| all | view.shown(seat));

        let mut holders = Holders { unseen: unseen.bits(), ..Holders::default() };
        for seat in Seat::all(view.seats()).filter(|&seat| seat != view.seat()) {
            let mut may = unseen - view.barred(seat) - (shown - view.shown(seat));
            if !view.is_taker(seat) {
                may -= takers;
            } else if !view.discarded_trumps().is_empty() {
                may -= CardSet::PLAIN - CardSet::KINGS;
            }
            (holders.room[seat.index()], holders.may[seat.index()]) = (view.hand_size(seat), may.bits());
        }
        let (room, may) = if view.chien().is_empty() {
            (view.variant().chien_size(), unseen - takers - shown)
        } else {
            (
                usize::from(view.discarded).saturating_sub(view.discard().len()),
                CardSet::PLAIN - CardSet::KINGS,
            )
        };
        (holders.room[ASIDE], holders.may[ASIDE]) = (room, may.bits());
        holders
    }

    #[inline]
    fn world(view: &View<'_, Self>, dealt: &[u128; Seat::MAX + 1]) -> Self {
        let mut hands = std::array::from_fn(|seat| CardSet::raw(dealt[seat]));
        hands[view.seat().index()] = view.hand();
        let (hidden, mut discards) = (CardSet::raw(dealt[ASIDE]), view.secret);
        if !view.chien().is_empty() {
            hidden.iter().for_each(|card| discards.push(card));
        }
        Self { public: **view, hands, aside: hidden | view.discard(), discards }
    }

    fn retrace(setup: Setup, history: &[Action], chien: CardSet) -> Option<(Public, Seat, Discards)> {
        let (mut public, mut discards) = (Public::new(setup), Discards::default());
        for &action in history {
            public.expects(action).then_some(())?;
            match action {
                Action::Discard(card) if discards.iter().any(|earlier| earlier == card) => return None,
                Action::Discard(card) if !card.is_trump() => discards.push(card),
                Action::Play(card) if public.played().contains(card) => return None,
                _ => {}
            }
            public.apply(action);
            if public.phase == Phase::Discard {
                public.chien = (chien.len() == setup.variant().chien_size()).then_some(chien)?;
            }
        }
        (public.phase != Phase::Over && public.chien == chien).then_some((public, public.turn, discards))
    }
}

/// The cards that a taker must have been dealt to call `card`.
fn courts_above(card: Card) -> CardSet {
    (card.rank() + 1..=Card::KING).fold(CardSet::EMPTY, |cards, rank| cards | CardSet::of_rank(rank))
}
