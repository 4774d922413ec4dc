//! `rule`: a good player's habits, with no search.

use oudler_engine::{Kernel, View};

use crate::bots::Bot;
use crate::param::Params;
use crate::{Agent, AgentError, Playable};

pub(crate) fn bot<G: Playable>() -> Bot<G> {
    Bot {
        name: "rule",
        about: "bids by a count and plays by weighted techniques, with no search",
        params: |variant| Params(G::rule_params(variant)),
        build: |variant, params, kernel| Box::new(Rule::<G> { advisor: G::advisor(variant, params), kernel }),
    }
}

struct Rule<G: Playable> {
    advisor: G::Advisor,
    kernel: Kernel,
}

impl<G: Playable> Agent<G> for Rule<G> {
    fn act(&mut self, view: &View<'_, G>, _: u64) -> Result<G::Action, AgentError> {
        Ok(G::advise(&self.advisor, self.kernel, view))
    }
}
