//! `best` and `master`: `pimc` at the strongest settings that were measured for a budget of time.

use oudler_engine::Game;

use super::recipe::{Budget, Presets, Recipe};
use crate::param::Params;

/// The parameters that have an effect when the network does every job.
const HEEDED: [&str; 16] = [
    "worlds",
    "drop",
    "glance",
    "slack",
    "focus",
    "prior",
    "phases",
    "inference",
    "faith",
    "policy",
    "margin",
    "value",
    "depth",
    "passes",
    "sampler",
    "weights",
];

const BY_NETWORK: Presets =
    &[("policy", "net"), ("value", "net"), ("sampler", "net"), ("prior", "0.1"), ("drop", "1.5")];
/// With so few worlds, a search of the choices before the play does no better than the network.
const BEST: Presets = &[("phases", "play"), ("glance", "8")];
const MASTER: Presets = &[("phases", "all"), ("margin", "12"), ("glance", "16")];
const BY_ROLLOUTS: Presets = &[
    ("phases", "all"),
    ("policy", "linear"),
    ("value", "rollouts"),
    ("sampler", "chains"),
    ("margin", "0"),
    ("glance", "32"),
    ("slack", "0"),
    ("depth", "1"),
];

impl Budget {
    /// Sets what was not set by name. Whoever names a threshold, or anything else that only the linear policy, its
    /// rollouts or the chains would heed, gets the best search that is made of those.
    pub(super) fn apply<G: Game>(self, recipe: &dyn Recipe<G>, params: &mut Params) {
        let is_learned = if params.is_given("value") {
            params.is("value", "net")
        } else {
            params.is_given("weights") || params.given().all(|name| HEEDED.contains(&name))
        };
        let presets = match self {
            _ if !is_learned => [BY_ROLLOUTS, recipe.by_rollouts(), &[]],
            Self::Best => [BY_NETWORK, BEST, recipe.by_network(self)],
            Self::Master => [BY_NETWORK, MASTER, recipe.by_network(self)],
        };
        presets.into_iter().flatten().for_each(|(name, value)| params.preset(name, value));
        if !is_learned && matches!(self, Self::Master) {
            params.preset("worlds", 20 * params.integer("worlds").min(50_000));
        }
    }
}
