//! The phases in which a seat picks a card: the call, the discard and the play.

use oudler_engine::lanes::Scalar;
use oudler_engine::tarot::{Action, Card, Cards, Phase, Tarot};
use oudler_engine::{Element, View};

use super::{call, discard, play};
use crate::heuristic::features::Scorer;

/// Has the techniques of the current phase propose their cards, if it is one in which a card is picked.
#[inline(always)]
pub(super) fn propose(view: &View<'_, Tarot>, sure: bool, scorer: &mut impl Scorer<Scalar>) {
    let cards = |cards| Cards::splat(Scalar, cards);
    match view.phase() {
        Phase::Play => view.with_sight(
            #[inline(always)]
            |sight| play::propose(sight, sure, scorer),
        ),
        Phase::Discard => {
            let sets = [view.hand(), view.legal().cards(), view.called().into_iter().collect()].map(cards);
            discard::propose(
                sets,
                view.variant(),
                (view.hand().len() - view.variant().hand_size()) as i32,
                scorer,
            );
        }
        Phase::Call => call::propose(cards(view.hand()).plain, cards(call::wanted(view)).plain, scorer),
        _ => {}
    }
}

/// The action that picks the card at `index` in the current phase.
#[inline(always)]
pub(super) fn pick(view: &View<'_, Tarot>, index: u8) -> Action {
    let card = Card::from_index(index);
    match view.phase() {
        Phase::Discard => Action::Discard(card),
        Phase::Call => Action::Call(card),
        _ => Action::Play(card),
    }
}
