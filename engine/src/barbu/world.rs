//! What a seat may know, and where that leaves the cards that it has not seen.

use super::{Action, Barbu, CardSet, Phase, Public, SEATS, Setup};
use crate::game::{Holders, Rules};
use crate::{Game, Illegal, Seat, View};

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
