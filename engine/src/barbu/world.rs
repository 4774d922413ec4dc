//! What a seat may know, and where that leaves the cards that it has not seen.

use super::{Action, Barbu, CardSet, Contract, Phase, Public, SEATS, Setup, Variant};
use crate::game::Rules;
use crate::placings::Holders;
use crate::{Game, Illegal, Seat, Stage, View};

impl Rules for Barbu {
    type Secret = ();

    #[inline]
    fn secret(&self, _: Seat) {}

    fn objection(&self, action: Action) -> Illegal {
        self.public.objection(self.hand(self.public.turn), action)
    }

    fn phase_name(view: &View<'_, Self>) -> &'static str {
        view.phase().name()
    }

    #[inline]
    fn stage_in(view: &View<'_, Self>) -> Stage {
        if view.phase() < Phase::Play { Stage::Bid } else { Stage::Play }
    }

    #[inline]
    fn turn_in(view: &View<'_, Self>) -> Option<Seat> {
        (view.phase() != Phase::Over).then_some(view.turn)
    }

    #[inline]
    fn setup_in(view: &View<'_, Self>) -> Setup {
        Public::setup(view)
    }

    fn setup_after(&self, next: usize) -> Setup {
        self.next_setup(next)
    }

    #[inline]
    fn in_card_play(view: &View<'_, Self>) -> bool {
        view.phase() == Phase::Play
    }

    #[inline]
    fn costly_mistake(view: &View<'_, Self>) -> f32 {
        let usual = match (view.variant(), view.contract()) {
            (Variant::Short, Some(Contract::Suite)) => 80.0,
            (Variant::Short, Some(Contract::Salad)) => 40.0,
            (Variant::Short, Some(Contract::NoTricks)) => 6.0,
            (Variant::Short, _) => 12.0,
            (_, Some(Contract::Dominoes)) => 16.0,
            _ => 5.0,
        };
        usual * view.inflation(view.contract().unwrap_or(Contract::NoTricks))
    }

    fn seen(view: &View<'_, Self>) -> impl Iterator<Item = (Seat, Action)> {
        Public::history(view)
    }

    fn holders(view: &View<'_, Self>) -> Holders {
        let unseen = view.variant().deck() - view.hand() - view.played();
        let mut holders = Holders { unseen: unseen.bits(), ..Holders::default() };
        for seat in Seat::all(SEATS).filter(|&seat| seat != view.seat()) {
            holders.room[seat.index()] = view.hand_size(seat);
            holders.may[seat.index()] = (unseen - view.barred(seat)).bits();
        }
        holders
    }

    #[inline]
    fn world(view: &View<'_, Self>, dealt: &[u128; Seat::MAX + 1]) -> Self {
        let mut hands = std::array::from_fn(|seat| dealt[seat] as u64);
        hands[view.seat().index()] = view.hand().bits() as u64;
        Self { public: **view, hands }
    }

    fn retrace(setup: Setup, history: &[Action], shown: CardSet) -> Option<(Public, Seat, ())> {
        let mut public = Public::new(setup);
        for &action in history {
            public.expects(action).then_some(())?;
            public.apply(action);
        }
        (public.phase != Phase::Over && shown.is_empty()).then_some((public, public.turn, ()))
    }
}
