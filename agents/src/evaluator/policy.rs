//! Which actions a seat is likely to take.

use oudler_engine::{Dice, Game, View};

use super::candidates::Candidates;
use crate::agent::{Agent, AgentError};

/// An opinion of the actions in a view. A search tries only those that it lists, and uses their logits as
/// its prior.
#[doc(alias = "prior")]
pub trait Policy<G: Game>: Send {
    /// Lists in `lists[n]`, which is empty, one or more of the legal actions of `views[n]`. The answer must depend
    /// on the view alone, as a search may remember it.
    fn rate(&mut self, views: &[View<'_, G>], lists: &mut [Candidates<G::Action>]) -> Result<(), AgentError>;

    /// Appends to `actions` what it plays in each of `views` with no search. Any randomness must come from
    /// the view's seed. By default it takes the candidate with the highest logit, and breaks ties at random.
    fn choose(
        &mut self,
        views: &[View<'_, G>],
        seeds: &[u64],
        actions: &mut Vec<G::Action>,
    ) -> Result<(), AgentError> {
        let mut lists: Vec<_> = views.iter().map(|view| Candidates::new(view.legal())).collect();
        self.rate(views, &mut lists)?;
        for (list, &seed) in lists.iter_mut().zip(seeds) {
            list.settle()?;
            let mut best = list.iter().filter(|candidate| candidate.logit == 0.0);
            let pick = Dice::new(seed).below(best.clone().count() as u32);
            actions.extend(best.nth(pick as usize).map(|candidate| candidate.action));
        }
        Ok(())
    }
}

impl<G: Game, P: Policy<G> + ?Sized> Policy<G> for Box<P> {
    fn rate(&mut self, views: &[View<'_, G>], lists: &mut [Candidates<G::Action>]) -> Result<(), AgentError> {
        (**self).rate(views, lists)
    }

    fn choose(
        &mut self,
        views: &[View<'_, G>],
        seeds: &[u64],
        actions: &mut Vec<G::Action>,
    ) -> Result<(), AgentError> {
        (**self).choose(views, seeds, actions)
    }
}

/// The agent that plays a policy's [choice](Policy::choose), with no search. A run asks it in batches.
#[derive(Clone, Debug)]
pub struct Greedy<P> {
    policy: P,
    batch_size: usize,
}

impl<P> Greedy<P> {
    /// Plays by `policy`, which would like `batch_size` views at a time.
    pub fn new(policy: P, batch_size: usize) -> Self {
        Self { policy, batch_size }
    }
}

impl<G: Game, P: Policy<G>> Agent<G> for Greedy<P> {
    fn act(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, AgentError> {
        let mut actions = Vec::new();
        self.policy.choose(std::slice::from_ref(view), &[seed], &mut actions)?;
        Ok(actions.pop().ok_or("the policy chose no action")?)
    }

    fn act_batch(
        &mut self,
        views: &[View<'_, G>],
        seeds: &[u64],
        actions: &mut Vec<G::Action>,
    ) -> Result<(), AgentError> {
        self.policy.choose(views, seeds, actions)
    }

    fn batch_size(&self) -> usize {
        self.batch_size
    }
}
