//! The play of the cards, from a view.

use oudler_engine::barbu::{Action, Barbu};
use oudler_engine::lanes::Scalar;
use oudler_engine::{Action as _, View};

use super::play;
use crate::heuristic::features::Scorer;

/// Has the techniques of the contract propose their actions, by code, for a view of the play.
#[inline(always)]
pub(super) fn propose(view: &View<'_, Barbu>, sure: bool, scorer: &mut impl Scorer<Scalar>) {
    match view.row_sight() {
        Some(sight) => play::propose_rows(&sight, scorer),
        None => view.with_trick_sight(
            #[inline(always)]
            |sight| play::propose_tricks(sight, sure, scorer),
        ),
    }
}

/// The action that a candidate's `code` stands for; with no candidate, there is only a pass.
#[inline(always)]
pub(super) fn pick(view: &View<'_, Barbu>, code: u8) -> Action {
    Action::from_code(code).filter(|&action| view.legal().contains(action)).unwrap_or(Action::Pass)
}
