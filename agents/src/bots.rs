//! The list of built-in bots.

use oudler_engine::Kernel;

use crate::param::Params;
use crate::{Agent, Playable, random, rule, search};

type Build<G, Variant> = fn(Variant, &Params, Kernel) -> Box<dyn Agent<G>>;

/// How to describe and build one kind of bot.
#[derive(Clone, Copy)]
pub(crate) struct Bot<G: Playable> {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) params: fn(G::Variant) -> Params,
    pub(crate) build: Build<G, G::Variant>,
}

pub(crate) fn all<G: Playable>() -> impl IntoIterator<Item = Bot<G>> {
    [random::bot(), rule::bot(), search::pimc::bot(), search::ismcts::bot(), search::pimc::best()]
}
