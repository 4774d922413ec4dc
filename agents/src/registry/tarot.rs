//! The bots of Tarot.

use std::sync::Arc;

use oudler_engine::Kernel;
use oudler_engine::tarot::{Setup, Tarot, Variant};

use super::bots::Roster;
use super::playable::Playable;
use super::recipe::{Recipe, WEIGHTS_MEANING, rollout};
use crate::belief::Inference;
use crate::evaluator::{Belief, Uniform, Value};
use crate::heuristic::tarot::{BidSearch, Bidding, Endgame, TarotPlayer, WEIGHTS, weights};
use crate::heuristic::{LaneRollouts, LinearPolicy};
use crate::param::{Param, Params};
use crate::search::Solver;

impl Playable for Tarot {
    type Variant = Variant;

    fn variant_of(setup: Setup) -> Variant {
        setup.variant()
    }

    // Kept out of line, so that the searches are compiled once, in this crate.
    #[inline(never)]
    fn roster(variant: &Variant) -> Roster<'_, Self> {
        Roster::of(variant)
    }
}

impl Recipe<Tarot> for Variant {
    fn rule_params(&self) -> Vec<Param> {
        [Bidding::params(*self), vec![Param::file("weights", &WEIGHTS, WEIGHTS_MEANING)]].concat()
    }

    fn search_params(&self) -> Vec<Param> {
        [BidSearch::params(), Inference::params()].concat()
    }

    fn pimc_params(&self) -> Vec<Param> {
        vec![Param::integer("solve", 0, (0, 8), "solve each world exactly once this few tricks are left")]
    }

    fn best(&self) -> &'static [(&'static str, &'static str)] {
        &[("worlds", "256"), ("drop", "2.5"), ("focus", "1"), ("phases", "all"), ("bid-bias", "2")]
    }

    fn apply_presets(&self, params: &mut Params) {
        Bidding::apply_presets(*self, params);
    }

    fn policy(&self, params: &Params, kernel: Kernel) -> LinearPolicy<Tarot> {
        LinearPolicy(Arc::new(TarotPlayer {
            bidding: Bidding::new(*self, params),
            bid_search: BidSearch::new(params),
            weights: weights(params.file("weights"), *self),
            kernel,
        }))
    }

    fn value(&self, params: &Params, policy: LinearPolicy<Tarot>) -> Box<dyn Value<Tarot>> {
        let tricks = params.optional("solve").unwrap_or(0.0) as usize;
        Box::new(Endgame {
            tricks,
            solver: Solver::default(),
            earlier: LaneRollouts(policy, rollout(params)),
        })
    }

    fn belief(&self, params: &Params, kernel: Kernel) -> Box<dyn Belief<Tarot>> {
        match params.is("inference", "on") {
            true => Box::new(Inference::new(params, weights(params.file("weights"), *self), kernel)),
            false => Box::new(Uniform),
        }
    }
}
