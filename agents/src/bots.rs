//! The list of built-in bots.

use oudler_engine::Kernel;

use crate::param::Params;
use crate::{Agent, Playable, random};

/// How to describe and build one kind of bot.
#[derive(Clone, Copy)]
pub(crate) struct Bot<G: Playable> {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) params: fn(G::Variant) -> Params,
    pub(crate) build: fn(G::Variant, &Params, Kernel) -> Box<dyn Agent<G>>,
}

pub(crate) fn all<G: Playable>() -> impl IntoIterator<Item = Bot<G>> {
    [random::bot()]
}
