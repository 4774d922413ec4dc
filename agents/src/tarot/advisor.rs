//! Tarot's answers to the generic bots.

use oudler_engine::lanes::{MAX_LANES, Playout, Random, Scalar};
use oudler_engine::tarot::{Action, Card, Phase, Tarot, Variant};
use oudler_engine::{Dice, Element, Game, Kernel, Scores, View, Worlds};

use super::bid::Bidding;
use super::inference::Inference;
use super::play::{self, Techniques};
use super::shortlist::{self, Scope};
use super::weights::TERMS;
use super::{announce, call, discard};
use crate::ballot::{Ballot, Vote, Weights};
use crate::param::Params;
use crate::search::{Candidates, Rollout, Rollouts, Solver};
use crate::{Param, Playable};

/// The taker, the partner, and a defender who sits badly or well.
pub(super) const ROLES: usize = 4;

#[derive(Clone)]
pub struct Advisor {
    pub(super) bidding: Bidding,
    pub(super) weights: Box<Weights>,
    pub(super) scope: Scope,
    inference: Option<Inference>,
    /// The most tricks left at which endings are solved.
    solve: usize,
}

#[derive(Clone, Default)]
pub struct Scratch {
    pool: Vec<Tarot>,
    solver: Solver<Tarot>,
}

/// The first of the variant's columns in the table of weights.
pub(super) const fn column(variant: Variant) -> usize {
    (variant.seats() - 3) * ROLES
}

/// Has the techniques of the current phase offer their cards, if it is one in which a card is picked.
#[inline(always)]
pub(super) fn offers(view: &View<'_, Tarot>, ballot: &mut impl Ballot<Scalar>) {
    match view.phase() {
        Phase::Play => view.with_sight(
            #[inline(always)]
            |sight| play::offers(sight, ballot),
        ),
        Phase::Discard => discard::offers(view, ballot),
        Phase::Call => call::offers(view, ballot),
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

impl Advisor {
    #[inline(always)]
    fn advise(&self, view: &View<'_, Tarot>) -> Action {
        let declared = match view.phase() {
            Phase::Bid => Some(self.bidding.bid(view)),
            Phase::Chelem => Some(announce::chelem(view)),
            Phase::Show => announce::show(view),
            _ => announce::poignee(view),
        };
        if let Some(action) = declared {
            return action;
        }
        let mut vote = Vote::new(Scalar, &self.weights);
        offers(view, &mut vote);
        pick(view, vote.winner().get() as u8)
    }
}

impl Playable for Tarot {
    type Variant = Variant;
    type Advisor = Advisor;
    type Scratch = Scratch;

    const SOLVES: bool = true;

    fn rule_params(variant: Variant) -> Vec<Param> {
        Bidding::params(variant)
    }

    fn search_params(_: Variant) -> Vec<Param> {
        Scope::params().into_iter().chain(Inference::params()).collect()
    }

    fn best(_: Variant) -> &'static [(&'static str, &'static str)] {
        &[("worlds", "256"), ("drop", "2.5"), ("focus", "1"), ("phases", "all"), ("bid-bias", "2")]
    }

    fn apply_presets(variant: Variant, params: &mut Params) {
        Bidding::apply_presets(variant, params);
    }

    fn advisor(variant: Variant, params: &Params) -> Advisor {
        let weights = Box::new(Weights::new(TERMS, column(variant), ROLES));
        Advisor {
            bidding: Bidding::new(variant, params),
            weights,
            scope: Scope::new(params),
            inference: Inference::new(params),
            solve: params.optional("solve").unwrap_or(0.0) as usize,
        }
    }

    fn advise(advisor: &Advisor, kernel: Kernel, view: &View<'_, Self>) -> Action {
        kernel.accelerate(
            #[inline(always)]
            || advisor.advise(view),
        )
    }

    fn shortlist(advisor: &Advisor, kernel: Kernel, view: &View<'_, Self>, list: &mut Candidates<Action>) {
        kernel.accelerate(
            #[inline(always)]
            || shortlist::list(advisor, view, list),
        );
    }

    fn is_card_play(view: &View<'_, Self>) -> bool {
        view.phase() == Phase::Play
    }

    fn stake(view: &View<'_, Self>) -> f32 {
        (10 * view.bid().map_or(2, |(_, contract)| contract.multiplier()) * Self::shares(view) as i32) as f32
    }

    fn shares(view: &View<'_, Self>) -> usize {
        let takes = view.phase() == Phase::Bid || view.bid().is_some_and(|(taker, _)| taker == view.seat());
        if takes { [2, 3, 2][view.seats() - 3] } else { 1 }
    }

    fn draw(
        rollouts: &Rollouts<Self>,
        scratch: &mut Scratch,
        worlds: &Worlds<'_, Self>,
        dice: &mut Dice,
        count: usize,
        drawn: &mut Vec<Self>,
    ) {
        match &rollouts.advisor.inference {
            Some(inference) => inference.draw(rollouts, &mut scratch.pool, worlds, dice, count, drawn),
            None => drawn.extend((0..count).map(|_| worlds.draw(dice))),
        }
    }

    fn solve(
        rollouts: &Rollouts<Self>,
        scratch: &mut Scratch,
        view: &View<'_, Self>,
        world: &Self,
    ) -> Option<i32> {
        (view.tricks_left() <= rollouts.advisor.solve).then(|| scratch.solver.solve(world, view.seat()))
    }

    #[inline]
    fn is_ready(&self) -> bool {
        self.public().phase() == Phase::Play && !self.poignee_pending()
    }

    fn finish_on_lanes(advisor: &Advisor, kernel: Kernel, deals: &mut [Self]) {
        for deals in deals.chunks_mut(MAX_LANES) {
            Self::finish(kernel, &mut Techniques(&advisor.weights), deals, &[0; MAX_LANES][..deals.len()]);
        }
    }

    fn roll_out(
        advisor: &Advisor,
        kernel: Kernel,
        rollout: Rollout,
        deals: &[Self],
        seeds: &[u32],
        scores: &mut [Scores],
    ) {
        match rollout {
            Rollout::Policy => {
                Self::play_out(kernel, &mut Techniques(&advisor.weights), deals, seeds, scores)
            }
            Rollout::Random => Self::play_out(kernel, &mut Random, deals, seeds, scores),
        }
    }
}
