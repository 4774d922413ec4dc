//! The actions worth a search's time, in each phase.

use oudler_engine::lanes::{Isa, Job, MAX_LANES, Scalar};
use oudler_engine::tarot::{Action, Card, CardSet, Contract, Phase, Sight, Tarot};
use oudler_engine::{Element, Seat, View};

use super::bid::Bidding;
use super::picks::{pick, propose};
use super::play::{self, CardPlay, sure};
use super::{announce, call};
use crate::evaluator::Candidates;
use crate::heuristic::features::Proposals;
use crate::param::{Param, Params};

/// A chelem is simulated only for a hand with at most this many likely losers.
const CHELEM_LOSERS: usize = 2;
/// A hand is near a threshold if its count is within this many points of it.
const CLOSE: i32 = 4;

/// How a search bids by simulation.
#[derive(Clone, Copy)]
pub(crate) struct BidSearch {
    bias: f32,
    /// Whether the count settles every hand that is not near a threshold.
    close: bool,
}

impl BidSearch {
    pub(crate) fn params() -> Vec<Param> {
        vec![
            Param::choice(
                "bids",
                &["close", "search", "count"],
                "with phases=all, simulate the bids of a hand near a threshold, of any hand, or of none",
            ),
            Param::real(
                "bid-bias",
                0.0,
                (-50.0, 50.0),
                "points added to a simulated contract, for each share and unit of multiplier",
            ),
        ]
    }

    pub(crate) fn new(params: &Params) -> Option<Self> {
        let read = || Self { bias: params.real("bid-bias") as f32, close: params.is("bids", "close") };
        (params.is("bids", "close") || params.is("bids", "search")).then(read)
    }

    pub(super) fn list(self, bidding: &Bidding, view: &View<'_, Tarot>, list: &mut Candidates<Action>) {
        let counted = bidding.bid_with(view, 0);
        let (least, most) = if self.close && is_feeble(view) {
            (None, None)
        } else if self.close {
            (bidding.bid_with(view, -CLOSE), bidding.bid_with(view, CLOSE))
        } else {
            (None, Some(if counted.is_some() { Contract::GardeContre } else { Contract::Garde }))
        };
        for bid in [None].into_iter().chain(Contract::ALL.iter().copied().map(Some)) {
            let action = bid.map_or(Action::Pass, Action::Bid);
            if (least..=most).contains(&bid) && view.legal().contains(action) {
                let units = view.shares() as i32 * bid.map_or(0, |bid| view.points().multiplier(bid));
                list.push_with_bonus(action, self.bias * units as f32);
            }
        }
    }
}

/// Whether it is a five-player hand with no oudler and few trumps. Kings can bring one near the threshold, and a bid
/// on it is mostly outbid, but gains nothing.
fn is_feeble(view: &View<'_, Tarot>) -> bool {
    view.seats() == 5
        && !view.hand().intersects(CardSet::OUDLERS)
        && (view.hand() & CardSet::TRUMPS).len() <= 3
}

pub(super) fn chelem(view: &View<'_, Tarot>, list: &mut Candidates<Action>) {
    if announce::losers(view) <= CHELEM_LOSERS {
        [Action::NoChelem, Action::Chelem].into_iter().for_each(|action| list.push(action, 0.0));
    }
}

/// What needs no judgement: a feeble hand's pass, the cards of a poignée, a chelem that is sure or hopeless, and the
/// cashing of sure tricks.
#[inline(always)]
pub(crate) fn plain_choice(view: &View<'_, Tarot>) -> Option<Action> {
    match view.phase() {
        Phase::Play => sure_card(view).map(Action::Play),
        Phase::Bid => is_feeble(view).then_some(Action::Pass),
        Phase::Show => announce::show(view),
        Phase::Chelem => {
            (!(1..=CHELEM_LOSERS).contains(&announce::losers(view))).then(|| announce::chelem(view))
        }
        _ => None,
    }
}

/// The next card of a hand that cannot lose a trick.
#[inline(always)]
fn sure_card(view: &View<'_, Tarot>) -> Option<Card> {
    let (card, is_sure) = view.with_sight(sure::cash);
    is_sure.anywhere().then(|| Card::from_index(card.get() as u8))
}

/// One card of each run of equals, and any poignée.
#[inline(always)]
pub(super) fn cards(play: &CardPlay, view: &View<'_, Tarot>, list: &mut Candidates<Action>) {
    let mut proposals = Proposals::new(Scalar, &play.weights);
    propose(view, play.sure, &mut proposals);
    let cards = match view.phase() {
        Phase::Call => call::wanted(view),
        Phase::Discard => CardSet::from_bits(proposals.actions(0)),
        _ => sure_card(view).filter(|_| play.sure).map_or(view.legal().cards(), CardSet::from),
    };
    list_cards(view, cards, (&proposals, 0), |index| pick(view, index), list);
}

/// [`cards`] for at most [`MAX_LANES`] views of one variant, in the play phase.
pub(super) struct OnLanes<'a, 'b> {
    pub(super) play: &'a CardPlay,
    pub(super) views: &'a [View<'b, Tarot>],
    pub(super) lists: &'a mut [Candidates<Action>],
}

impl Job for OnLanes<'_, '_> {
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self { play, views, lists } = self;
        let (mut by_place, mut counts) = ([[0; MAX_LANES]; Seat::MAX], [0; Seat::MAX]);
        for (n, view) in views.iter().enumerate() {
            let place = view.trick().cards().len();
            by_place[place][counts[place]] = n as u8;
            counts[place] += 1;
        }
        for group in by_place.iter().zip(counts).flat_map(|(all, count)| all[..count].chunks(I::LANES)) {
            let group = group.iter().map(|&n| usize::from(n));
            Sight::of_views(
                isa,
                group.clone().map(|n| views[n]),
                #[inline(always)]
                |sight| {
                    let (mut proposals, (card, is_sure)) =
                        (Proposals::new(isa, &play.weights), sure::cash(sight));
                    play::propose(sight, play.sure, &mut proposals);
                    let sure_cards = (is_sure & isa.flag(play.sure)).select(card, -1).to_array();
                    for ((lane, n), card) in group.enumerate().zip(sure_cards) {
                        let sure_card = u8::try_from(card).map(Card::from_index);
                        let cards = sure_card.map_or(views[n].legal().cards(), CardSet::from);
                        let play = |index| Action::Play(Card::from_index(index));
                        list_cards(&views[n], cards, (&proposals, lane), play, &mut lists[n]);
                    }
                },
            );
        }
    }
}

#[inline(always)]
fn list_cards<I: Isa>(
    view: &View<'_, Tarot>,
    cards: CardSet,
    (proposals, lane): (&Proposals<'_, I>, usize),
    pick: impl Fn(u8) -> Action,
    list: &mut Candidates<Action>,
) {
    for (index, logit) in proposals.best_of_runs(lane, (cards - repeats(cards, view)).bits()) {
        list.push(pick(index), logit);
    }
    if let Some(poignee) = announce::largest_poignee(view) {
        list.push(poignee, 0.0);
    }
}

/// Those of `cards` that nothing tells from a lower one: the same suit and points, and between them no card that can
/// still win or lose a trick for another seat.
#[inline(always)]
pub(crate) fn repeats(cards: CardSet, view: &View<'_, Tarot>) -> CardSet {
    const WORTHLESS: CardSet = CardSet::from_bits(0x03FF_03FF_03FF_03FF | 0x000F_FFFE << 64);
    let rivals = (CardSet::DECK - view.hand() - view.played() - view.discard()) | view.trick().card_set();
    let (cards, gaps) = (cards & WORTHLESS, WORTHLESS - cards - rivals);
    // A carry runs from each card across the gap above it.
    cards & CardSet::from_bits(gaps.bits() + (cards.bits() << 1))
}
