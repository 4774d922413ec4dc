//! The bots of Tarot.

use std::sync::Arc;

use oudler_engine::tarot::{Setup, Tarot, Variant};
use oudler_engine::{BySeat, Kernel};

use super::bots::Roster;
use super::networks;
use super::playable::Playable;
use super::recipe::{Budget, LINEAR_MEANING, Presets, Recipe, inference, rollout, sure};
use crate::agent::Agent;
use crate::belief::{Chains, Mixing};
use crate::evaluator::{Belief, Evaluator, Value};
use crate::heuristic::tarot::{
    BidSearch, Bidding, CardPlay, Endgame, Resample, TarotLikelihood, TarotPlayer, WEIGHTS, weights,
};
use crate::heuristic::{LaneRollouts, LinearPolicy};
use crate::neural::Networks;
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
        [Bidding::params(*self), vec![sure(), Param::file("linear", &WEIGHTS, LINEAR_MEANING)]].concat()
    }

    fn search_params(&self) -> Vec<Param> {
        [BidSearch::params(), vec![inference()], Mixing::params(), Resample::params()].concat()
    }

    fn pimc_params(&self) -> Vec<Param> {
        vec![Param::integer("solve", 0, (0, 8), "solve each world exactly once this few tricks are left")]
    }

    fn by_network(&self, budget: Budget) -> Presets {
        match (budget, self.seats()) {
            (Budget::Best, 3) => {
                &[("worlds", "64"), ("depth", "3"), ("slack", "0.5"), ("margin", "7"), ("passes", "3")]
            }
            (Budget::Best, 4) => {
                &[("worlds", "64"), ("depth", "3"), ("slack", "0.5"), ("margin", "7"), ("passes", "2")]
            }
            (Budget::Best, _) => {
                &[("worlds", "28"), ("depth", "3"), ("slack", "0.5"), ("margin", "7"), ("passes", "2")]
            }
            (Budget::Master, 3) => &[("worlds", "144"), ("depth", "16"), ("slack", "0.5"), ("passes", "4")],
            (Budget::Master, 4) => &[("worlds", "144"), ("depth", "14"), ("slack", "0.5"), ("passes", "4")],
            // Five-player scores vary so much that a search of the bid or the call does worse than the network.
            (Budget::Master, _) => {
                &[("worlds", "160"), ("depth", "12"), ("slack", "0.5"), ("passes", "4"), ("phases", "play")]
            }
        }
    }

    fn by_rollouts(&self) -> Presets {
        &[("worlds", "256"), ("drop", "2.5"), ("prior", "0.25")]
    }

    fn apply_presets(&self, params: &mut Params) {
        Bidding::apply_presets(*self, params);
        if params.is_given("choices") || params.is_given("belief") {
            params.preset("sampler", "resample");
        }
    }

    fn policy(&self, params: &Params, kernel: Kernel) -> LinearPolicy<Tarot> {
        LinearPolicy(Arc::new(TarotPlayer {
            bidding: Bidding::new(*self, params),
            bid_search: BidSearch::new(params),
            cards: card_play(*self, params),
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

    fn networks(&self) -> &'static Networks {
        Networks::of(*self)
    }

    fn net(&self, params: &Params, kernel: Kernel) -> Box<dyn Agent<Tarot>> {
        networks::agent(params, kernel)
    }

    fn prospects(&self, params: &Params, kernel: Kernel, deals: &mut [Tarot]) -> Vec<(BySeat<f32>, f32)> {
        networks::prospects(params, kernel, deals)
    }

    fn install_network(&self, evaluator: &mut Evaluator<Tarot>, params: &Params, kernel: Kernel) {
        networks::install(evaluator, params, kernel);
    }

    /// Its worlds serve a search, but their taker is too weak.
    fn has_true_network_belief(&self) -> bool {
        false
    }

    fn posterior(&self, params: &Params, kernel: Kernel) -> Box<dyn Belief<Tarot>> {
        let cards = card_play(*self, params);
        if params.is("sampler", "resample") {
            return Box::new(Resample::new(params, cards, kernel));
        }
        let likelihood = TarotLikelihood::new(*self, Bidding::new(*self, params), cards);
        Box::new(Chains::new(likelihood, Mixing::new(params), kernel))
    }
}

fn card_play(variant: Variant, params: &Params) -> CardPlay {
    CardPlay { weights: weights(&params.file("linear"), variant), sure: params.is("sure", "on") }
}
