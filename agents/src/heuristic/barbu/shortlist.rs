//! The actions worth a search's time, in each phase.

use oudler_engine::barbu::{Action, Barbu, Card, Phase};
use oudler_engine::{Action as _, View};

use super::declare::Declaring;
use super::picks::propose;
use crate::evaluator::Candidates;
use crate::heuristic::features::{Logits, Weights};

/// Doubles are left to their thresholds: they turn on what the declarer's choice says of that hand,
/// which sampled worlds do not know.
pub(super) fn declarations(declaring: &Declaring, view: &View<'_, Barbu>, list: &mut Candidates<Action>) {
    match view.phase() {
        Phase::Contract if declaring.picks_by_hand() => {
            for contract in view.setup().contracts() {
                list.push_with_bonus(Action::Contract(contract), -declaring.worth_later(contract));
            }
        }
        Phase::Trump | Phase::Rank => view.legal().iter().for_each(|action| list.push(action, 0.0)),
        _ => {}
    }
}

/// One card of each run of equals.
#[inline(always)]
pub(super) fn cards(weights: &Weights, view: &View<'_, Barbu>, list: &mut Candidates<Action>) {
    let mut logits = Logits::new(weights);
    propose(view, &mut logits);
    let rivals = (view.variant().deck() - view.hand() - view.played()) | view.trick().card_set();
    let stakes = view
        .contract()
        .filter(|contract| !contract.has_rows())
        .map(|contract| contract.stakes(view.variant()));
    let equal = |low: Card, high: Card| {
        low.suit() == high.suit()
            && rivals.above(low) == rivals.above(high)
            && stakes.is_some_and(|stakes| stakes.of_trick(low.into(), 0) == stakes.of_trick(high.into(), 0))
    };
    let mut last = None;
    for action in view.legal().iter() {
        let repeats = matches!((last.replace(action), action), (Some(Action::Play(low)), Action::Play(high)) if equal(low, high));
        logits.list(list, action, action.code(), repeats);
    }
}
