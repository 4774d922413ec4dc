//! The actions worth a search's time, in each phase.

use oudler_engine::barbu::{Action, Barbu, Card, Phase};
use oudler_engine::{Action as _, View};

use super::advisor::{Advisor, offers};
use crate::ballot::Merits;
use crate::search::Candidates;

/// Doubles are left to their thresholds: they turn on what the declarer's choice says of that hand,
/// which sampled worlds do not know.
#[inline(always)]
pub(super) fn list(advisor: &Advisor, view: &View<'_, Barbu>, list: &mut Candidates<Action>) {
    match view.phase() {
        Phase::Contract if advisor.declaring.picks_by_hand() => {
            for contract in view.setup().contracts() {
                list.push(Action::Contract(contract), -advisor.declaring.worth_later(contract));
            }
        }
        Phase::Trump | Phase::Rank => view.legal().iter().for_each(|action| list.push(action, 0.0)),
        Phase::Play => cards(advisor, view, list),
        _ => {}
    }
}

/// One card of each run of equals.
#[inline(always)]
fn cards(advisor: &Advisor, view: &View<'_, Barbu>, list: &mut Candidates<Action>) {
    let mut merits = Merits::new(advisor.weights(view.contract()));
    offers(view, &mut merits);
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
        list.rank(action, action.code(), &merits, repeats);
    }
}
