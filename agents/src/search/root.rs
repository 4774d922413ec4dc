//! What both searches do at the root: list the candidates, and report on them.

use oudler_engine::{ActionSet, Game, Sampler, View};

use crate::agent::{Agent, AgentError, must_move};
use crate::evaluator::{Candidates, Evaluator, MOST};
use crate::turn::all_checked;

/// An agent that can show its working.
pub trait Search<G: Game>: Agent<G> {
    /// What [`Agent::act`] would answer, and what the search found for each action that it weighed.
    fn search(&mut self, view: &View<'_, G>, seed: u64) -> Result<SearchResult<'_, G::Action>, AgentError>;
}

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchResult<'a, A> {
    /// The action that it takes. The prior counts too, so this need not have the highest value.
    pub best: A,
    /// The policy's candidates. The built-in policy lists one card of each run of equals.
    pub actions: &'a [ActionValue<A>],
}

impl<'a, A> SearchResult<'a, A> {
    /// A result, for a search of your own.
    pub fn new(best: A, actions: &'a [ActionValue<A>]) -> Self {
        Self { best, actions }
    }
}

/// What a search found for one action.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionValue<A> {
    /// The action.
    pub action: A,
    /// How many simulations began with it: none if it was the only candidate.
    pub visits: u32,
    /// The seat's score for the whole deal, as those simulations estimate it, if there were any.
    pub value: Option<f32>,
}

impl<A> ActionValue<A> {
    /// A finding, for a search of your own.
    pub fn new(action: A, visits: u32, value: Option<f32>) -> Self {
        Self { action, visits, value }
    }
}

/// The state that a search keeps from one decision to the next, so that it allocates nothing.
pub(super) struct Root<G: Game> {
    pub(super) evaluator: Evaluator<G>,
    pub(super) sampler: Sampler,
    pub(super) candidates: Candidates<G::Action>,
    /// Whether the choices before the play are searched too.
    pub(super) all_phases: bool,
    chosen: Vec<G::Action>,
    found: Vec<ActionValue<G::Action>>,
}

impl<G: Game> Root<G> {
    pub(super) fn new(evaluator: Evaluator<G>) -> Self {
        Self {
            evaluator,
            sampler: Sampler::default(),
            candidates: Candidates::new(ActionSet::EMPTY),
            all_phases: false,
            chosen: Vec::with_capacity(1),
            found: Vec::with_capacity(MOST),
        }
    }

    /// Lists the actions to compare: only the policy's own choice, in a phase that is not searched.
    pub(super) fn open(&mut self, view: &View<'_, G>, seed: u64) -> Result<(), AgentError> {
        must_move(view)?;
        let views = std::slice::from_ref(view);
        if self.all_phases || view.is_card_play() {
            return self.evaluator.rate(views, std::slice::from_mut(&mut self.candidates));
        }
        self.chosen.clear();
        self.evaluator.policy.choose(views, &[seed], &mut self.chosen)?;
        all_checked(views, &self.chosen)?;
        self.candidates.reset(view.legal());
        self.candidates.push(self.chosen[0], 0.0);
        Ok(())
    }

    /// The result in which `best` is taken, and `tally` gives the visits and the total score of each
    /// candidate, from its place in the list and its action.
    pub(super) fn report(
        &mut self,
        best: G::Action,
        tally: impl Fn(usize, G::Action) -> (u32, f32),
    ) -> SearchResult<'_, G::Action> {
        self.found.clear();
        for (place, candidate) in self.candidates.iter().enumerate() {
            let (visits, total) = tally(place, candidate.action);
            let value = (visits > 0).then(|| total / visits as f32);
            self.found.push(ActionValue::new(candidate.action, visits, value));
        }
        SearchResult::new(best, &self.found)
    }
}

/// A setting brought between 0 and `most`. A NaN is 0.
pub(super) fn within(setting: f64, most: f64) -> f32 {
    setting.max(0.0).min(most) as f32
}
