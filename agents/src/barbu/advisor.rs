//! Barbu's answers to the generic bots.

use oudler_engine::barbu::{Action, Barbu, Contract, Phase, Variant};
use oudler_engine::lanes::{Playout, Random, Scalar};
use oudler_engine::{Action as _, Game, Kernel, Scores, View};

use super::declare::Declaring;
use super::play::{self, Techniques};
use super::shortlist;
use super::weights::TERMS;
use crate::ballot::{Ballot, Vote, Weights};
use crate::param::Params;
use crate::search::{Candidates, Rollout};
use crate::{Param, Playable};

#[derive(Clone)]
pub struct Advisor {
    pub(super) declaring: Declaring,
    /// By contract.
    pub(super) weights: Vec<Weights>,
}

/// The contract's column in the table of weights: the short game's contracts, then the classic game's.
pub(super) fn column(variant: Variant, contract: Contract) -> usize {
    let contracts = variant.contracts();
    variant as usize * contracts.len() + contracts.iter().position(|&known| known == contract).unwrap_or(0)
}

/// Has the techniques of the contract offer their actions, by code, for a view of the play.
#[inline(always)]
pub(super) fn offers(view: &View<'_, Barbu>, ballot: &mut impl Ballot<Scalar>) {
    match view.row_sight() {
        Some(sight) => play::row_offers(&sight, ballot),
        None => view.with_trick_sight(
            #[inline(always)]
            |sight| play::trick_offers(sight, ballot),
        ),
    }
}

/// The action that an offer's `code` stands for; with no offer, there is only a pass.
#[inline(always)]
pub(super) fn pick(view: &View<'_, Barbu>, code: u8) -> Action {
    Action::from_code(code).filter(|&action| view.legal().contains(action)).unwrap_or(Action::Pass)
}

impl Advisor {
    #[inline(always)]
    pub(super) fn weights(&self, contract: Option<Contract>) -> &Weights {
        &self.weights[contract.map_or(0, |contract| contract as usize)]
    }

    #[inline(always)]
    fn advise(&self, view: &View<'_, Barbu>) -> Action {
        if view.phase() != Phase::Play {
            return self.declaring.advise(view);
        }
        let mut vote = Vote::new(Scalar, self.weights(view.contract()));
        offers(view, &mut vote);
        pick(view, vote.winner().get() as u8)
    }
}

impl Playable for Barbu {
    type Variant = Variant;
    type Advisor = Advisor;
    type Scratch = ();

    fn rule_params(variant: Variant) -> Vec<Param> {
        Declaring::params(variant)
    }

    fn search_params(_: Variant) -> Vec<Param> {
        Vec::new()
    }

    fn best(_: Variant) -> &'static [(&'static str, &'static str)] {
        &[("worlds", "2048"), ("drop", "3"), ("phases", "all")]
    }

    fn apply_presets(_: Variant, _: &mut Params) {}

    fn advisor(variant: Variant, params: &Params) -> Advisor {
        let weights = Contract::ALL.iter().map(|&contract| Weights::new(TERMS, column(variant, contract), 1));
        Advisor { declaring: Declaring::new(variant, params), weights: weights.collect() }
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
        match (view.variant(), view.contract()) {
            (Variant::Short, Some(Contract::Suite)) => 80.0,
            (Variant::Short, Some(Contract::Salad)) => 40.0,
            (Variant::Short, Some(Contract::NoTricks)) => 6.0,
            (Variant::Short, _) => 12.0,
            (_, Some(Contract::Dominoes)) => 16.0,
            _ => 5.0,
        }
    }

    #[inline]
    fn is_ready(&self) -> bool {
        self.public().phase() == Phase::Play
    }

    fn roll_out(
        advisor: &Advisor,
        kernel: Kernel,
        rollout: Rollout,
        deals: &[Self],
        seeds: &[u32],
        scores: &mut [Scores],
    ) {
        if rollout == Rollout::Random {
            return Self::play_out(kernel, &mut Random, deals, seeds, scores);
        }
        assert!(
            deals.len() == seeds.len() && deals.len() == scores.len(),
            "one seed and one score for each deal"
        );
        let mut done = 0;
        for deals in deals.chunk_by(|a, b| a.public().contract() == b.public().contract()) {
            let (mut policy, range) =
                (Techniques(advisor.weights(deals[0].public().contract())), done..done + deals.len());
            done = range.end;
            Self::play_out(kernel, &mut policy, deals, &seeds[range.clone()], &mut scores[range]);
        }
    }
}
