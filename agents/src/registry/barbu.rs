//! The bots of Barbu.

use std::sync::Arc;

use oudler_engine::Kernel;
use oudler_engine::barbu::{Barbu, Setup, Variant};

use super::bots::Roster;
use super::playable::Playable;
use super::recipe::{Recipe, WEIGHTS_MEANING, inference, sure};
use crate::belief::{Chains, Mixing};
use crate::evaluator::Belief;
use crate::heuristic::LinearPolicy;
use crate::heuristic::barbu::{BarbuLikelihood, BarbuPlayer, Declaring, WEIGHTS};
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
        [Declaring::params(*self), sure, vec![Param::file("weights", &WEIGHTS, WEIGHTS_MEANING)]].concat()
    }

    fn search_params(&self) -> Vec<Param> {
        [vec![inference().formerly("off")], Mixing::params(), Declaring::search_params(*self)].concat()
    }

    fn best(&self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Short => &[("worlds", "1024"), ("drop", "3"), ("phases", "all")],
            _ => &[("worlds", "768"), ("drop", "3"), ("phases", "all")],
        }
    }

    fn policy(&self, params: &Params, kernel: Kernel) -> LinearPolicy<Barbu> {
        LinearPolicy(Arc::new(BarbuPlayer::new(*self, params, params.file("weights"), kernel)))
    }

    fn posterior(&self, params: &Params, kernel: Kernel) -> Box<dyn Belief<Barbu>> {
        let player = BarbuPlayer::new(*self, params, params.file("weights"), kernel);
        Box::new(Chains::new(BarbuLikelihood::new(*self, player), Mixing::new(params), kernel))
    }
}
