//! How a bot's parameters become its policy, value and belief.

use oudler_engine::{Game, Kernel};

use crate::evaluator::{Belief, Evaluator, Uniform, Value};
use crate::heuristic::{LaneRollouts, LinearPolicy, Rollout};
use crate::param::{Param, Params};

/// How the parameters of a bot become its policy, value and belief in one variant of a game.
pub(super) trait Recipe<G: Game> {
    /// The parameters of `rule`, which every search has too. One is the file `weights`.
    fn rule_params(&self) -> Vec<Param>;

    /// The parameters that every search has in this game alone.
    fn search_params(&self) -> Vec<Param> {
        Vec::new()
    }

    /// The parameters that `pimc` has in this game alone.
    fn pimc_params(&self) -> Vec<Param> {
        Vec::new()
    }

    /// The settings of `pimc` that make it `best`.
    fn best(&self) -> &'static [(&'static str, &'static str)];

    /// Brings the parameters that were not set by name into line with those that pick a preset.
    fn apply_presets(&self, _: &mut Params) {}

    fn policy(&self, params: &Params, kernel: Kernel) -> LinearPolicy<G>;

    fn value(&self, params: &Params, policy: LinearPolicy<G>) -> Box<dyn Value<G>> {
        Box::new(LaneRollouts(policy, rollout(params)))
    }

    fn belief(&self, _: &Params, _: Kernel) -> Box<dyn Belief<G>> {
        Box::new(Uniform)
    }
}

pub(super) fn evaluator<G: Game>(recipe: &dyn Recipe<G>, params: &Params, kernel: Kernel) -> Evaluator<G> {
    let policy = recipe.policy(params, kernel);
    Evaluator::new(policy.clone(), recipe.value(params, policy), recipe.belief(params, kernel))
}

pub(super) fn rollout(params: &Params) -> Rollout {
    if params.is("rollout", "random") { Rollout::Random } else { Rollout::Policy }
}

pub(super) const WEIGHTS_MEANING: &str =
    "a file of weights for the linear policy, in place of the built-in ones";
