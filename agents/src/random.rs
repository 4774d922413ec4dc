//! `random`: the floor that every other bot is measured from.

use oudler_engine::{Dice, Game, View};

use crate::bots::Bot;
use crate::param::Params;
use crate::{Agent, AgentError, Playable};

pub(crate) fn bot<G: Playable>() -> Bot<G> {
    Bot {
        name: "random",
        about: "any legal action, each as likely as the next",
        params: |_| Params(Vec::new()),
        build: |_, _, _| Box::new(Random),
    }
}

struct Random;

impl<G: Game> Agent<G> for Random {
    fn act(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, AgentError> {
        Ok(view.legal().choose(&mut Dice::new(seed)).ok_or("a view has a legal action")?)
    }
}
