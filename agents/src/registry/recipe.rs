//! How a bot's parameters become its policy, value and belief.

use oudler_engine::{BySeat, Game, Kernel};

use crate::agent::Agent;
use crate::evaluator::{Belief, Evaluator, Uniform, Value};
use crate::heuristic::{LaneRollouts, LinearPolicy, Rollout};
use crate::neural::Networks;
use crate::param::{Param, Params};

/// Values for some parameters.
pub(super) type Presets = &'static [(&'static str, &'static str)];

/// How much time a move may take.
#[derive(Clone, Copy)]
pub(super) enum Budget {
    /// As much as the first release's `best` took.
    Best,
    /// Twenty times that.
    Master,
}

/// How the parameters of a bot become its policy, value and belief in one variant of a game.
pub(super) trait Recipe<G: Game> {
    /// The parameters of `rule`, which every search has too. One is the file `linear`.
    fn rule_params(&self) -> Vec<Param>;

    /// The parameters that every search has in this game alone.
    fn search_params(&self) -> Vec<Param> {
        Vec::new()
    }

    /// The parameters that `pimc` has in this game alone.
    fn pimc_params(&self) -> Vec<Param> {
        Vec::new()
    }

    /// The `worlds`, `depth` and `slack` with which a search by the network fills a budget.
    fn by_network(&self, budget: Budget) -> Presets;

    /// The `worlds`, `drop` and `prior` with which one by rollouts fills that of `best`.
    fn by_rollouts(&self) -> Presets;

    /// Brings the parameters that were not set by name into line with those that pick a preset.
    fn apply_presets(&self, _: &mut Params) {}

    fn policy(&self, params: &Params, kernel: Kernel) -> LinearPolicy<G>;

    fn value(&self, params: &Params, policy: LinearPolicy<G>) -> Box<dyn Value<G>> {
        Box::new(LaneRollouts(policy, rollout(params)))
    }

    fn networks(&self) -> &'static Networks;

    /// The bot `net`.
    fn net(&self, params: &Params, kernel: Kernel) -> Box<dyn Agent<G>>;

    /// By the network's value, the scores to expect from each of `deals` and the chance that its contract is made.
    fn prospects(&self, params: &Params, kernel: Kernel, deals: &mut [G]) -> Vec<(BySeat<f32>, f32)>;

    /// Replaces the parts of `evaluator` that `params` give to a network.
    fn install_network(&self, evaluator: &mut Evaluator<G>, params: &Params, kernel: Kernel);

    /// Whether scores come true in the worlds of the network's belief. If not, an analysis draws its own by chains.
    fn has_true_network_belief(&self) -> bool {
        true
    }

    /// The belief with `inference=on`.
    fn posterior(&self, params: &Params, kernel: Kernel) -> Box<dyn Belief<G>>;

    fn belief(&self, params: &Params, kernel: Kernel) -> Box<dyn Belief<G>> {
        if params.is("inference", "on") { self.posterior(params, kernel) } else { Box::new(Uniform) }
    }
}

pub(super) fn evaluator<G: Game>(recipe: &dyn Recipe<G>, params: &Params, kernel: Kernel) -> Evaluator<G> {
    let policy = recipe.policy(params, kernel);
    let mut evaluator =
        Evaluator::new(policy.clone(), recipe.value(params, policy), recipe.belief(params, kernel));
    recipe.install_network(&mut evaluator, params, kernel);
    evaluator
}

pub(super) fn inference() -> Param {
    Param::choice("inference", &["on", "off"], "favour the worlds that explain what the other seats did")
}

pub(super) fn sure() -> Param {
    let meaning = "cash a hand that cannot lose a trick in the order that scores most";
    Param::choice("sure", &["on", "off"], meaning).formerly("off")
}

/// Has the belief and the value take their time, as far as the parameters were not set by name.
pub(super) fn make_thorough<G: Game>(recipe: &dyn Recipe<G>, params: &mut Params) {
    THOROUGH.iter().for_each(|(name, value)| params.preset(name, value));
    if params.is("sampler", "net") && !recipe.has_true_network_belief() {
        params.preset("sampler", "chains");
    }
}

const THOROUGH: [(&str, &str); 6] =
    [("inference", "on"), ("steps", "600"), ("faith", "1"), ("pilot", "on"), ("passes", "4"), ("depth", "2")];

/// Whether the belief is at least as careful as [`make_thorough`] makes it.
pub(super) fn is_thorough<G: Game>(recipe: &dyn Recipe<G>, params: &Params) -> bool {
    let is_short = params.real("steps") < 600.0 || params.real("faith") < 1.0;
    let is_true =
        params.is("sampler", "chains") || params.is("sampler", "net") && recipe.has_true_network_belief();
    params.is("inference", "on") && is_true && !is_short
}

pub(super) fn rollout(params: &Params) -> Rollout {
    if params.is("rollout", "random") { Rollout::Random } else { Rollout::Policy }
}

pub(super) const LINEAR_MEANING: &str =
    "a file of weights for the linear policy, in place of the built-in ones";
