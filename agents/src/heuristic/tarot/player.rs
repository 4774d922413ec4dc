//! Tarot's techniques, put together.

use oudler_engine::lanes::{MAX_LANES, Playout, Random, Scalar};
use oudler_engine::tarot::{Action, CardSet, Phase, Tarot};
use oudler_engine::{Game, Kernel, Scores, View};

use super::bid::Bidding;
use super::play::CardPlay;
use super::shortlist::{self, BidSearch};
use super::{announce, discard, picks};
use crate::evaluator::Candidates;
use crate::heuristic::features::Argmax;
use crate::heuristic::policy::{Player, Rollout, advance};

pub(crate) struct TarotPlayer {
    pub(crate) bidding: Bidding,
    /// `None` where a search leaves the bids to the count.
    pub(crate) bid_search: Option<BidSearch>,
    pub(crate) cards: CardPlay,
    pub(crate) kernel: Kernel,
}

impl TarotPlayer {
    /// Plays on until nothing is left of `deals` but cards for the kernel to play.
    fn prepare(&self, deals: &mut [Tarot]) {
        if deals.iter().any(|deal| deal.public().phase() <= Phase::Discard) {
            advance(self, self.kernel, deals, |deal| deal.public().phase() >= Phase::Discard);
            self.kernel.run(discard::OnLanes(&self.cards.weights, deals));
        }
        advance(
            self,
            self.kernel,
            deals,
            #[inline(always)]
            |deal| deal.public().phase() == Phase::Play && !deal.poignee_pending(),
        );
    }
}

impl Player<Tarot> for TarotPlayer {
    fn choose(&self, view: &View<'_, Tarot>) -> Action {
        self.kernel.accelerate(
            #[inline(always)]
            || {
                let declared = match view.phase() {
                    Phase::Bid => Some(self.bidding.bid(view)),
                    Phase::Chelem => Some(announce::chelem(view)),
                    Phase::Show => announce::show(view),
                    _ => announce::poignee(view),
                };
                if let Some(action) = declared {
                    return action;
                }
                let mut argmax = Argmax::new(Scalar, &self.cards.weights);
                picks::propose(view, self.cards.sure, &mut argmax);
                picks::pick(view, argmax.action().get() as u8)
            },
        )
    }

    fn shortlist(&self, view: &View<'_, Tarot>, list: &mut Candidates<Action>) {
        self.kernel.accelerate(
            #[inline(always)]
            || match (view.phase(), self.bid_search) {
                (Phase::Bid, Some(search)) => search.list(&self.bidding, view, list),
                (Phase::Chelem, _) => shortlist::chelem(view, list),
                (Phase::Call | Phase::Discard | Phase::Play, _) => shortlist::cards(&self.cards, view, list),
                _ => {}
            },
        );
    }

    fn shortlists(&self, views: &[View<'_, Tarot>], lists: &mut [Candidates<Action>]) {
        let in_play =
            |view: &View<'_, Tarot>| view.phase() == Phase::Play && view.variant() == views[0].variant();
        if views.len() > 1 && views.iter().all(in_play) {
            for (views, lists) in views.chunks(MAX_LANES).zip(lists.chunks_mut(MAX_LANES)) {
                self.kernel.run(shortlist::OnLanes { play: &self.cards, views, lists });
            }
        } else {
            views.iter().zip(lists).for_each(|(view, list)| self.shortlist(view, list));
        }
    }

    fn are_equal(&self, view: &View<'_, Tarot>, actions: [Action; 2]) -> bool {
        matches!(actions, [Action::Play(a), Action::Play(b)] if !shortlist::repeats(CardSet::from(a).with(b), view).is_empty())
    }

    fn play_out(&self, rollout: Rollout, deals: &mut [Tarot], seeds: &[u32], scores: &mut [Scores]) {
        self.prepare(deals);
        match rollout {
            Rollout::Policy => Tarot::play_out(self.kernel, &mut &self.cards, deals, seeds, scores),
            Rollout::Random => Tarot::play_out(self.kernel, &mut Random, deals, seeds, scores),
        }
    }

    fn finish(&self, deals: &mut [Tarot]) {
        self.prepare(deals);
        for deals in deals.chunks_mut(MAX_LANES) {
            Tarot::finish(self.kernel, &mut &self.cards, deals, &[0; MAX_LANES][..deals.len()]);
        }
    }
}
