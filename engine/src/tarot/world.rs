//! What a seat may know, and where that leaves the cards that it has not seen.

use super::state::Discards;
use super::{Action, Card, CardSet, Contract, Phase, Public, Setup, Tarot};
use crate::game::Rules;
use crate::placings::Holders;
use crate::{Game, Illegal, Seat, Stage, View};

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

    #[inline]
    fn stage_in(view: &View<'_, Self>) -> Stage {
        match view.phase() {
            Phase::Bid => Stage::Bid,
            Phase::Call | Phase::Discard | Phase::Chelem => Stage::Prepare,
            Phase::Show | Phase::Play | Phase::Over => Stage::Play,
        }
    }

    #[inline]
    fn turn_in(view: &View<'_, Self>) -> Option<Seat> {
        (view.phase() != Phase::Over).then_some(view.turn)
    }

    #[inline]
    fn setup_in(view: &View<'_, Self>) -> Setup {
        Public::setup(view)
    }

    fn setup_after(&self, _: usize) -> Setup {
        self.setup().next()
    }

    #[inline]
    fn in_card_play(view: &View<'_, Self>) -> bool {
        view.phase() == Phase::Play
    }

    #[inline]
    fn shares_at_stake(view: &View<'_, Self>) -> usize {
        let takes = view.phase() == Phase::Bid || view.is_taker(view.seat());
        if takes { [2, 3, 2][view.seats() - 3] } else { 1 }
    }

    #[inline]
    fn costly_mistake(view: &View<'_, Self>) -> f32 {
        let contract = view.bid().map_or(Contract::Garde, |(_, contract)| contract);
        (10 * view.points().multiplier(contract) * view.shares() as i32) as f32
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
        holders.discarder =
            view.bid().map(|(taker, _)| taker).filter(|_| room > 0 && !view.chien().is_empty());
        if view.phase() == Phase::Show && view.turn != view.seat() {
            reserve_the_poignee(view, &mut holders);
        }
        holders
    }

    #[inline]
    fn world(view: &View<'_, Self>, dealt: &[u128; Seat::MAX + 1]) -> Self {
        let mut hands: [_; Seat::MAX] = std::array::from_fn(|seat| CardSet::raw(dealt[seat]));
        if view.phase() == Phase::Show {
            hands[view.turn.index()] |= CardSet::raw(dealt[view.seat().index()]);
        }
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

/// A seat that is half way through a poignée has the trumps to finish it. They get a holder of their
/// own: that of the viewing seat, which has no unseen cards.
#[cold]
fn reserve_the_poignee(view: &View<'_, Tarot>, holders: &mut Holders) {
    let (shower, spare, shown) = (view.turn.index(), view.seat().index(), view.shown(view.turn));
    let owed = view.poignee(view.turn).map_or(0, |poignee| poignee.size(view.variant()) - shown.len());
    // Discarded trumps count toward the taker's poignée, and are known already.
    let discarded = if view.is_taker(view.turn) { view.discarded_trumps() - shown } else { CardSet::EMPTY };
    let owed = owed.saturating_sub(discarded.len());
    let hidden = holders.may[shower] & (CardSet::DECK - CardSet::PLAIN - shown).bits();
    (holders.room[spare], holders.may[spare]) = (owed, hidden);
    holders.room[shower] -= owed;
    // The Excuse is shown only from a hand that has no trump to spare.
    if shown.contains(Card::EXCUSE) {
        holders.may[shower] &= !hidden;
    }
}

/// The cards that a taker must have been dealt to call `card`.
fn courts_above(card: Card) -> CardSet {
    (card.rank() + 1..=Card::KING).fold(CardSet::EMPTY, |cards, rank| cards | CardSet::of_rank(rank))
}
