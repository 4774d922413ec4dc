//! The actions worth a search's time, in each phase.

use oudler_engine::tarot::{Action, Card, CardSet, Contract, Phase, Tarot};
use oudler_engine::{Element, View};

use super::advisor::{Advisor, offers, pick};
use super::{announce, call};
use crate::ballot::Merits;
use crate::param::Params;
use crate::search::Candidates;
use crate::{Param, Playable};

/// A chelem is simulated only for a hand with at most this many likely losers.
const CHELEM_LOSERS: usize = 2;

/// How a search bids.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    simulates_bids: bool,
    bid_bias: f32,
}

impl Scope {
    pub(super) fn params() -> Vec<Param> {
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

    pub(super) fn new(params: &Params) -> Self {
        Self {
            simulates_bids: params.is("bids", "search"),
            bid_bias: params.optional("bid-bias").unwrap_or(0.0) as f32,
        }
    }
}

#[inline(always)]
pub(super) fn list(advisor: &Advisor, view: &View<'_, Tarot>, list: &mut Candidates<Action>) {
    match view.phase() {
        Phase::Bid if advisor.scope.simulates_bids => bids(advisor, view, list),
        Phase::Chelem if announce::losers(view) <= CHELEM_LOSERS => {
            [Action::NoChelem, Action::Chelem].into_iter().for_each(|action| list.push(action, 0.0));
        }
        Phase::Call | Phase::Discard | Phase::Play => cards(advisor, view, list),
        _ => {}
    }
}

/// A pass and every contract, but those without the chien only for a hand that the count would bid.
fn bids(advisor: &Advisor, view: &View<'_, Tarot>, list: &mut Candidates<Action>) {
    let ceiling = match advisor.bidding.bid(view) {
        Action::Bid(_) => Contract::GardeContre,
        _ => Contract::Garde,
    };
    list.push(Action::Pass, 0.0);
    for &contract in Contract::ALL
        .iter()
        .filter(|&&contract| contract <= ceiling && view.legal().contains(Action::Bid(contract)))
    {
        let shares = Tarot::shares(view) as i32;
        list.push(Action::Bid(contract), advisor.scope.bid_bias * (shares * contract.multiplier()) as f32);
    }
}

/// One card of each run of equals, and any poignée.
#[inline(always)]
fn cards(advisor: &Advisor, view: &View<'_, Tarot>, list: &mut Candidates<Action>) {
    let mut merits = Merits::new(&advisor.weights);
    offers(view, &mut merits);
    let cards = match view.phase() {
        Phase::Call => call::wanted(view),
        Phase::Discard => {
            view.legal().cards().iter().filter(|card| merits.shortfall(card.index()).is_some()).collect()
        }
        _ => view.legal().cards(),
    };
    let rivals = (CardSet::DECK - view.hand() - view.played() - view.discard()) | view.trick().card_set();
    let mut last = None;
    for card in cards {
        let repeats = last.replace(card).is_some_and(|last| equal(last, card, rivals));
        list.rank(pick(view, card.index()), card.index(), &merits, repeats);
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
