//! The actions worth a search's time, in each phase.

use std::sync::LazyLock;

use oudler_engine::barbu::{Action, Barbu, Contract, Phase, Variant};
use oudler_engine::lanes::Scalar;
use oudler_engine::{Action as _, View};

use super::declare::Declaring;
use super::picks::{pick, propose};
use super::play::{CardPlay, sure};
use super::weights::WEIGHTS;
use crate::evaluator::Candidates;
use crate::heuristic::features::Proposals;
use crate::param::Params;

/// The choices before the play. A contract or an owed double is also worth what it leaves for later deals.
pub(super) fn declarations(declaring: &Declaring, view: &View<'_, Barbu>, list: &mut Candidates<Action>) {
    let is_searched = match view.phase() {
        Phase::Contract => declaring.picks_by_hand(),
        Phase::Double | Phase::Redouble => declaring.searches_bets(),
        phase => matches!(phase, Phase::Trump | Phase::Rank),
    };
    if is_searched {
        view.legal()
            .iter()
            .for_each(|action| list.push_with_bonus(action, declaring.later_gain(view, action)));
    }
}

/// What `rule` takes a contract or a double to be worth in the later deals of the classic game.
pub(crate) fn later_gain(view: &View<'_, Barbu>, action: Action) -> f32 {
    static RULE: LazyLock<Declaring> = LazyLock::new(|| {
        Declaring::new(
            Variant::Classic,
            &Params::new(Declaring::params(Variant::Classic)),
            WEIGHTS.built_in(),
        )
    });
    RULE.later_gain(view, action)
}

/// The lead of a hand that cannot lose a trick at trumps.
#[inline(always)]
pub(crate) fn plain_choice(view: &View<'_, Barbu>) -> Option<Action> {
    let leads =
        view.contract() == Some(Contract::Trumps) && view.is_card_play() && view.trick().cards().is_empty();
    let (card, is_sure) = leads.then(|| view.with_trick_sight(sure::cash))?;
    Action::from_code(card.get() as u8).filter(|_| is_sure.anywhere())
}

/// One card of each run of equals.
#[inline(always)]
pub(super) fn cards(
    CardPlay { weights, sure }: CardPlay<'_>,
    view: &View<'_, Barbu>,
    list: &mut Candidates<Action>,
) {
    let mut proposals = Proposals::new(Scalar, weights);
    propose(view, sure, &mut proposals);
    let (are_equal, mut last, mut firsts) = (equality(view), None, 0);
    for action in view.legal().iter() {
        let repeats = last.replace(action).is_some_and(|last| are_equal([last, action]));
        firsts |= u128::from(!repeats) << action.code();
    }
    for (code, logit) in proposals.best_of_runs(0, firsts) {
        list.push(pick(view, code), logit);
    }
}

/// Tells whether two actions play cards of the same suit and points, with no rival card between them.
#[inline(always)]
pub(crate) fn equality(view: &View<'_, Barbu>) -> impl Fn([Action; 2]) -> bool + use<> {
    let rivals = (view.variant().deck() - view.hand() - view.played()) | view.trick().card_set();
    let stakes =
        view.contract().filter(|contract| !contract.has_rows()).map(|contract| view.stakes(contract));
    move |actions| {
        let ([Action::Play(a), Action::Play(b)], Some(stakes)) = (actions, stakes) else { return false };
        a.suit() == b.suit()
            && rivals.above(a) == rivals.above(b)
            && stakes.of_trick(a.into(), 0) == stakes.of_trick(b.into(), 0)
    }
}
