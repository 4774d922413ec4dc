//! The parameters of the bots that use a network, and the parts that they give.

use oudler_engine::{BySeat, Kernel};

use crate::agent::Agent;
use crate::evaluator::{Evaluator, Greedy};
use crate::neural::{Encoded, Lookahead, NetBelief, NetPolicy, Networks};
use crate::param::{Param, Params};

/// The views that `net` would like at a time.
const BATCH_SIZE: usize = 64;
/// The parameters that choose between the network and something else.
const USES: [&str; 3] = ["policy", "value", "sampler"];

pub(super) fn weights(networks: &'static Networks) -> Param {
    Param::file("weights", networks, "a network's file, or the hash of the shipped one")
}

/// What a search has beside `weights` and `sampler`.
pub(super) fn search_params() -> Vec<Param> {
    vec![
        Param::choice("policy", &["linear", "net"], "which policy lists the candidates").formerly("linear"),
        Param::real(
            "margin",
            0.0,
            (0.0, 1000.0),
            "leave out what the network puts this many logits behind; 0 nothing",
        )
        .formerly("0"),
        Param::choice("value", &["rollouts", "net"], "judge a world by playing it out, or by the network")
            .formerly("rollouts"),
        Param::integer("depth", 1, (1, 32), "the tricks after each of which the network judges a world")
            .formerly("1"),
        Param::integer("passes", 1, (1, 78), "how often the network is asked while it draws a world")
            .formerly("1"),
    ]
}

/// A search that is given a network uses it for all that it was not told otherwise, and one that uses a network
/// spells out which.
pub(super) fn apply_presets(params: &mut Params) {
    if params.is_given("weights") {
        use_throughout(params);
    }
    let is_used = params.optional("policy").is_none() || USES.iter().any(|name| params.is(name, "net"));
    params.spell_built_in("weights", is_used);
}

/// Gives the network every job that was not given to something else by name.
pub(super) fn use_throughout(params: &mut Params) {
    USES.iter().for_each(|name| params.preset(name, "net"));
}

pub(super) fn agent<G: Encoded>(params: &Params, kernel: Kernel) -> Box<dyn Agent<G>> {
    Box::new(Greedy::new(NetPolicy::<G>::new(params.file("weights"), kernel), BATCH_SIZE))
}

pub(super) fn prospects<G: Encoded>(
    params: &Params,
    kernel: Kernel,
    deals: &mut [G],
) -> Vec<(BySeat<f32>, f32)> {
    Lookahead::new(params.file("weights"), kernel, params.integer("depth") as usize).prospects(deals)
}

/// Replaces the parts of `evaluator` that `params` give to the network.
pub(super) fn install<G: Encoded>(evaluator: &mut Evaluator<G>, params: &Params, kernel: Kernel) {
    let (network, count) = (|| params.file("weights"), |name| params.integer(name) as usize);
    if params.is("policy", "net") {
        evaluator.policy = Box::new(NetPolicy::new(network(), kernel).within(params.real("margin") as f32));
    }
    if params.is("value", "net") {
        evaluator.value = Box::new(Lookahead::new(network(), kernel, count("depth")));
    }
    if params.is("sampler", "net") && params.is("inference", "on") {
        evaluator.belief =
            Box::new(NetBelief::new(network(), kernel, count("passes"), params.real("faith") as f32));
    }
}
