//! What the package needs of a game's type, and the way back from a value whose game is chosen at run time.

use std::any::Any;
use std::fmt::Display;
use std::sync::OnceLock;

use oudler::analysis::Analysed;
use oudler::engine::barbu::Barbu;
use oudler::engine::observation::{Layout, Observed};
use oudler::engine::tarot::Tarot;
use oudler::engine::{Seat, Streams, Suit, View};
use oudler::run::{Counted, Deals};
use oudler::story::Told;
use oudler::tune::Tunable;
use oudler::{AnyDeal, AnyGame, with_deal};
use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

/// A value of a type that depends on the game.
pub(crate) type Erased = Box<dyn Any + Send + Sync>;

/// A family of games. What one of them lacks is `None`.
pub(crate) trait Family: Counted + Analysed + Tunable + Told + Observed + Into<AnyDeal> {
    /// The contract, or the highest bid so far, and the seat that chose it.
    fn contract(view: &View<'_, Self>) -> (Option<&'static str>, Option<Seat>);

    fn trick(view: &View<'_, Self>) -> (Seat, Vec<Self::Card>);

    fn winning(view: &View<'_, Self>) -> Option<(Seat, Self::Card)>;

    fn trump(_: &View<'_, Self>) -> Option<Suit> {
        None
    }

    fn called(_: &View<'_, Self>) -> Option<Self::Card> {
        None
    }

    /// The deal that comes next in a whole game, when this one is number `number` of `seed`.
    fn following(&self, _seed: u64, _number: u64) -> Option<Self> {
        None
    }

    fn layout(setup: Self::Setup) -> &'static Layout<Self> {
        static LAYOUTS: [OnceLock<Erased>; AnyGame::ALL.len()] = [const { OnceLock::new() }; _];
        let place = AnyGame::ALL.iter().position(|game| game.name() == Self::game_of(setup).name());
        let layout = LAYOUTS[place.expect("every game is listed")]
            .get_or_init(|| Box::new(Layout::<Self>::new(setup)));
        restored(layout)
    }

    fn layout_of(variant: Self::Variant) -> &'static Layout<Self> {
        Self::layout(Deals::<Self>::new(variant, 0).series(0).deal().setup())
    }

    /// `deal` as this type, if it is of `game` and its rules.
    fn matching(deal: &AnyDeal, game: AnyGame) -> Result<Self, PyErr> {
        let inside = with_deal!(deal, |deal| (deal as &dyn Any).downcast_ref().copied());
        inside.filter(|_| deal.game() == game).ok_or_else(|| mismatch("the deal", deal.game(), game))
    }
}

impl Family for Tarot {
    fn contract(view: &View<'_, Self>) -> (Option<&'static str>, Option<Seat>) {
        view.bid().map(|(taker, contract)| (contract.name(), taker)).unzip()
    }

    fn trick(view: &View<'_, Self>) -> (Seat, Vec<Self::Card>) {
        (view.trick().leader(), view.trick().cards().to_vec())
    }

    fn winning(view: &View<'_, Self>) -> Option<(Seat, Self::Card)> {
        view.trick().winning()
    }

    fn called(view: &View<'_, Self>) -> Option<Self::Card> {
        view.called()
    }
}

impl Family for Barbu {
    fn contract(view: &View<'_, Self>) -> (Option<&'static str>, Option<Seat>) {
        let is_chosen = view.variant() == oudler::engine::barbu::Variant::Classic;
        (view.contract().map(|contract| contract.name()), is_chosen.then(|| view.setup().first()))
    }

    fn trick(view: &View<'_, Self>) -> (Seat, Vec<Self::Card>) {
        (view.trick().leader(), view.trick().cards().to_vec())
    }

    fn winning(view: &View<'_, Self>) -> Option<(Seat, Self::Card)> {
        view.trick().winning()
    }

    fn trump(view: &View<'_, Self>) -> Option<Suit> {
        view.trump()
    }

    fn following(&self, seed: u64, number: u64) -> Option<Self> {
        use oudler::engine::Game;
        let next = number.wrapping_add(1);
        let place = (next % self.setup().variant().deals() as u64) as usize;
        (place > 0).then(|| Self::deal(self.next_setup(place), &mut Streams::new(seed, next).cards()))
    }
}

/// The value inside, whose type the caller knows from its game.
pub(crate) fn restored<T: 'static>(erased: &Erased) -> &T {
    erased.downcast_ref().expect("the value belongs to its game")
}

/// The name of a game's rules, if it has a choice of them.
pub(crate) fn rules_of(game: AnyGame) -> Option<&'static str> {
    if let AnyGame::Tarot(variant) = game { Some(variant.rules().name()) } else { None }
}

pub(crate) fn mismatch(what: &str, found: AnyGame, wanted: AnyGame) -> PyErr {
    let [found, wanted] = [found, wanted].map(|game| match rules_of(game) {
        Some(rules) if found.name() == wanted.name() => format!("{game} with rules='{rules}'"),
        _ => game.to_string(),
    });
    PyValueError::new_err(format!("{what} is for {found}, not {wanted}"))
}

pub(crate) fn spelled(items: impl IntoIterator<Item: Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// Each action of a deal, with the deal as it stood before it.
pub(crate) fn steps<G: Family>(deal: &G) -> impl Iterator<Item = (G, G::Action)> {
    deal.history().scan(deal.start(), |replay, (_, action)| {
        let before = *replay;
        replay.play_unchecked(action);
        Some((before, action))
    })
}
