//! Barbu's techniques, put together.

use oudler_engine::barbu::{Action, Barbu, Contract, Phase, Variant};
use oudler_engine::lanes::{Playout, Random, Scalar};
use oudler_engine::{Game, Kernel, Scores, View};

use super::declare::Declaring;
use super::play::CardPlay;
use super::weights::{FEATURES, columns};
use super::{picks, shortlist};
use crate::evaluator::Candidates;
use crate::heuristic::features::{Argmax, Weights};
use crate::heuristic::policy::{Player, Rollout, advance};
use crate::param::Params;
use crate::weights::WeightFile;

pub(crate) struct BarbuPlayer {
    pub(super) declaring: Declaring,
    /// By contract.
    weights: Vec<Weights>,
    /// Whether sure tricks are cashed as such.
    pub(super) sure: bool,
    kernel: Kernel,
}

impl BarbuPlayer {
    pub(crate) fn new(variant: Variant, params: &Params, file: &WeightFile, kernel: Kernel) -> Self {
        let weights = |&contract| Weights::new(file.rows(&FEATURES), columns(variant, contract, 1));
        let weights = Contract::ALL.iter().map(weights).collect();
        Self {
            declaring: Declaring::new(variant, params, file),
            weights,
            sure: params.is("sure", "on"),
            kernel,
        }
    }

    #[inline(always)]
    pub(super) fn weights(&self, contract: Option<Contract>) -> &Weights {
        &self.weights[contract.map_or(0, |contract| contract as usize)]
    }

    #[inline(always)]
    fn cards(&self, contract: Option<Contract>) -> CardPlay<'_> {
        CardPlay { weights: self.weights(contract), sure: self.sure }
    }
}

impl Player<Barbu> for BarbuPlayer {
    fn choose(&self, view: &View<'_, Barbu>) -> Action {
        self.kernel.accelerate(
            #[inline(always)]
            || {
                if view.phase() != Phase::Play {
                    return self.declaring.choose(view);
                }
                let mut argmax = Argmax::new(Scalar, self.weights(view.contract()));
                picks::propose(view, self.sure, &mut argmax);
                picks::pick(view, argmax.action().get() as u8)
            },
        )
    }

    fn shortlist(&self, view: &View<'_, Barbu>, list: &mut Candidates<Action>) {
        self.kernel.accelerate(
            #[inline(always)]
            || match view.phase() {
                Phase::Play => shortlist::cards(self.cards(view.contract()), view, list),
                _ => shortlist::declarations(&self.declaring, view, list),
            },
        );
    }

    fn are_equal(&self, view: &View<'_, Barbu>, actions: [Action; 2]) -> bool {
        shortlist::equality(view)(actions)
    }

    fn play_out(&self, rollout: Rollout, deals: &mut [Barbu], seeds: &[u32], scores: &mut [Scores]) {
        advance(self, self.kernel, deals, |deal| deal.public().phase() == Phase::Play);
        if rollout == Rollout::Random {
            return Barbu::play_out(self.kernel, &mut Random, deals, seeds, scores);
        }
        assert!(
            deals.len() == seeds.len() && deals.len() == scores.len(),
            "one seed and one score for each deal"
        );
        let mut done = 0;
        for deals in deals.chunk_by(|a, b| a.public().contract() == b.public().contract()) {
            let (mut policy, range) = (self.cards(deals[0].public().contract()), done..done + deals.len());
            done = range.end;
            Barbu::play_out(self.kernel, &mut policy, deals, &seeds[range.clone()], &mut scores[range]);
        }
    }

    fn finish(&self, deals: &mut [Barbu]) {
        advance(self, self.kernel, deals, |deal| deal.public().phase() == Phase::Play);
        for &contract in Contract::ALL {
            let is_due =
                |deal: &&mut Barbu| deal.public().contract() == Some(contract) && deal.to_move().is_some();
            let mut deals: Vec<_> = deals.iter_mut().filter(is_due).collect();
            if !deals.is_empty() {
                Barbu::finish(self.kernel, &mut self.cards(Some(contract)), &mut deals);
            }
        }
    }
}
