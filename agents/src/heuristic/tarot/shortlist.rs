//! The actions worth a search's time, in each phase.

use oudler_engine::tarot::{Action, Card, CardSet, Contract, Phase, Tarot};
use oudler_engine::{Element, View};

use super::bid::Bidding;
use super::picks::{pick, propose};
use super::{announce, call};
use crate::evaluator::Candidates;
use crate::heuristic::features::{Logits, Weights};
use crate::param::{Param, Params};

/// A chelem is simulated only for a hand with at most this many likely losers.
const CHELEM_LOSERS: usize = 2;

/// How a search bids by simulation.
#[derive(Clone, Copy)]
pub(crate) struct BidSearch {
    bias: f32,
}

impl BidSearch {
    pub(crate) fn params() -> Vec<Param> {
        vec![
            Param::choice("bids", &["search", "count"], "with phases=all, bid by simulation or by the count"),
            Param::real(
                "bid-bias",
                0.0,
                (-50.0, 50.0),
                "points added to a simulated contract, for each share and unit of multiplier",
            ),
        ]
    }

    pub(crate) fn new(params: &Params) -> Option<Self> {
        params.is("bids", "search").then(|| Self { bias: params.real("bid-bias") as f32 })
    }

    /// A pass and every contract, but those without the chien only for a hand that the count would bid.
    pub(super) fn list(self, bidding: &Bidding, view: &View<'_, Tarot>, list: &mut Candidates<Action>) {
        let ceiling = match bidding.bid(view) {
            Action::Bid(_) => Contract::GardeContre,
            _ => Contract::Garde,
        };
        let open =
            |&&contract: &&Contract| contract <= ceiling && view.legal().contains(Action::Bid(contract));
        list.push(Action::Pass, 0.0);
        for &contract in Contract::ALL.iter().filter(open) {
            let units = view.shares() as i32 * contract.multiplier();
            list.push_with_bonus(Action::Bid(contract), self.bias * units as f32);
        }
    }
}

pub(super) fn chelem(view: &View<'_, Tarot>, list: &mut Candidates<Action>) {
    if announce::losers(view) <= CHELEM_LOSERS {
        [Action::NoChelem, Action::Chelem].into_iter().for_each(|action| list.push(action, 0.0));
    }
}

/// One card of each run of equals, and any poignée.
#[inline(always)]
pub(super) fn cards(weights: &Weights, view: &View<'_, Tarot>, list: &mut Candidates<Action>) {
    let mut logits = Logits::new(weights);
    propose(view, &mut logits);
    let cards = match view.phase() {
        Phase::Call => call::wanted(view),
        Phase::Discard => {
            view.legal().cards().iter().filter(|card| logits.regret(card.index()).is_some()).collect()
        }
        _ => view.legal().cards(),
    };
    let rivals = (CardSet::DECK - view.hand() - view.played() - view.discard()) | view.trick().card_set();
    let mut last = None;
    for card in cards {
        let repeats = last.replace(card).is_some_and(|last| equal(last, card, rivals));
        logits.list(list, pick(view, card.index()), card.index(), repeats);
    }
    if let Some(poignee) = announce::largest_poignee(view) {
        list.push(poignee, 0.0);
    }
}

/// Whether nothing tells `low` from `high`: the same suit and points, and no rival card between them.
#[inline(always)]
pub(super) fn equal(low: Card, high: Card, rivals: CardSet) -> bool {
    const WORTHLESS: CardSet = CardSet::from_bits(0x03FF_03FF_03FF_03FF | 0x000F_FFFE << 64);
    low.suit() == high.suit()
        && WORTHLESS.contains(low)
        && WORTHLESS.contains(high)
        && rivals.above(low) == rivals.above(high)
}
