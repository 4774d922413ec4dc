//! The bots of Barbu.

use std::sync::Arc;

use oudler_engine::barbu::{Barbu, Setup, Variant};
use oudler_engine::{BySeat, Kernel};

use super::bots::Roster;
use super::networks;
use super::playable::Playable;
use super::recipe::{Budget, LINEAR_MEANING, Presets, Recipe, inference, sure};
use crate::agent::Agent;
use crate::belief::{Chains, Mixing};
use crate::evaluator::{Belief, Evaluator};
use crate::heuristic::LinearPolicy;
use crate::heuristic::barbu::{BarbuLikelihood, BarbuPlayer, Declaring, WEIGHTS};
use crate::neural::Networks;
use crate::param::{Param, Params};

impl Playable for Barbu {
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

impl Recipe<Barbu> for Variant {
    fn rule_params(&self) -> Vec<Param> {
        let sure = Vec::from_iter((*self == Self::Classic).then(sure));
        [Declaring::params(*self), sure, vec![Param::file("linear", &WEIGHTS, LINEAR_MEANING)]].concat()
    }

    fn search_params(&self) -> Vec<Param> {
        let meaning = "draw worlds by Markov chains, or by the network";
        let sampler = Param::choice("sampler", &["chains", "net"], meaning).formerly("chains");
        [vec![inference().formerly("off"), sampler], Mixing::params(), Declaring::search_params(*self)]
            .concat()
    }

    fn by_network(&self, budget: Budget) -> Presets {
        match (budget, self) {
            (Budget::Best, Self::Short) => {
                &[("worlds", "64"), ("depth", "5"), ("slack", "0.3"), ("margin", "10")]
            }
            (Budget::Best, _) => &[("worlds", "288"), ("depth", "3"), ("slack", "0.03"), ("margin", "10")],
            (Budget::Master, Self::Short) => {
                &[("worlds", "1280"), ("depth", "12"), ("slack", "0.03"), ("passes", "4")]
            }
            (Budget::Master, _) => &[("worlds", "1024"), ("depth", "12"), ("slack", "0.01")],
        }
    }

    fn by_rollouts(&self) -> Presets {
        match self {
            Self::Short => &[("worlds", "1024"), ("drop", "3"), ("prior", "0.5")],
            _ => &[("worlds", "768"), ("drop", "3"), ("prior", "0.5")],
        }
    }

    fn policy(&self, params: &Params, kernel: Kernel) -> LinearPolicy<Barbu> {
        LinearPolicy(Arc::new(BarbuPlayer::new(*self, params, &params.file("linear"), kernel)))
    }

    fn networks(&self) -> &'static Networks {
        Networks::of(*self)
    }

    fn net(&self, params: &Params, kernel: Kernel) -> Box<dyn Agent<Barbu>> {
        networks::agent(params, kernel)
    }

    fn prospects(&self, params: &Params, kernel: Kernel, deals: &mut [Barbu]) -> Vec<(BySeat<f32>, f32)> {
        networks::prospects(params, kernel, deals)
    }

    fn install_network(&self, evaluator: &mut Evaluator<Barbu>, params: &Params, kernel: Kernel) {
        networks::install(evaluator, params, kernel);
    }

    fn posterior(&self, params: &Params, kernel: Kernel) -> Box<dyn Belief<Barbu>> {
        let player = BarbuPlayer::new(*self, params, &params.file("linear"), kernel);
        Box::new(Chains::new(BarbuLikelihood::new(*self, player), Mixing::new(params), kernel))
    }
}
