//! The phases in which a seat picks a card: the call, the discard and the play.

use oudler_engine::lanes::Scalar;
use oudler_engine::tarot::{Action, Card, Phase, Tarot};
use oudler_engine::{Element, View};

use super::{call, discard, play};
use crate::heuristic::features::Scorer;

/// Has the techniques of the current phase propose their cards, if it is one in which a card is picked.
#[inline(always)]
pub(super) fn propose(view: &View<'_, Tarot>, scorer: &mut impl Scorer<Scalar>) {
    match view.phase() {
        Phase::Play => view.with_sight(
            #[inline(always)]
            |sight| play::propose(sight, scorer),
        ),
        Phase::Discard => discard::propose(view, scorer),
        Phase::Call => call::propose(view, scorer),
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
