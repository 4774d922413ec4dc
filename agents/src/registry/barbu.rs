//! The bots of Barbu.

use std::sync::Arc;

use oudler_engine::Kernel;
use oudler_engine::barbu::{Barbu, Setup, Variant};

use super::bots::Roster;
use super::playable::Playable;
use super::recipe::{Recipe, WEIGHTS_MEANING};
use crate::heuristic::LinearPolicy;
use crate::heuristic::barbu::{BarbuPlayer, Declaring, WEIGHTS};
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
        [Declaring::params(*self), vec![Param::file("weights", &WEIGHTS, WEIGHTS_MEANING)]].concat()
    }

    fn best(&self) -> &'static [(&'static str, &'static str)] {
        &[("worlds", "2048"), ("drop", "3"), ("phases", "all")]
    }

    fn policy(&self, params: &Params, kernel: Kernel) -> LinearPolicy<Barbu> {
        LinearPolicy(Arc::new(BarbuPlayer::new(*self, params, params.file("weights"), kernel)))
    }
}
