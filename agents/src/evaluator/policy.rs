//! Which actions a seat is likely to take.

use oudler_engine::{Game, View};

use super::candidates::Candidates;
use crate::agent::{Agent, AgentError};

/// An opinion of the actions in a view. A search tries only those that it lists, and uses their logits as
/// its prior.
#[doc(alias = "prior")]
pub trait Policy<G: Game>: Send {
    /// Lists in `lists[n]`, which is empty, one or more of the legal actions of `views[n]`.
    fn rate(&mut self, views: &[View<'_, G>], lists: &mut [Candidates<G::Action>]) -> Result<(), AgentError>;

    /// Appends to `actions` what it plays in each of `views` with no search: by default, the first
    /// candidate with the highest logit.
    fn choose(&mut self, views: &[View<'_, G>], actions: &mut Vec<G::Action>) -> Result<(), AgentError> {
        let mut lists: Vec<_> = views.iter().map(|view| Candidates::new(view.legal())).collect();
        self.rate(views, &mut lists)?;
        for list in &mut lists {
            list.settle()?;
            list.favourite_first();
            actions.push(list[0].action);
        }
        Ok(())
    }
}

impl<G: Game, P: Policy<G> + ?Sized> Policy<G> for Box<P> {
    fn rate(&mut self, views: &[View<'_, G>], lists: &mut [Candidates<G::Action>]) -> Result<(), AgentError> {
        (**self).rate(views, lists)
    }

    fn choose(&mut self, views: &[View<'_, G>], actions: &mut Vec<G::Action>) -> Result<(), AgentError> {
        (**self).choose(views, actions)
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
    fn act(&mut self, view: &View<'_, G>, _: u64) -> Result<G::Action, AgentError> {
        let mut actions = Vec::new();
        self.policy.choose(std::slice::from_ref(view), &mut actions)?;
        Ok(actions.pop().ok_or("the policy chose no action")?)
    }

    fn act_batch(
        &mut self,
        views: &[View<'_, G>],
        _: &[u64],
        actions: &mut Vec<G::Action>,
    ) -> Result<(), AgentError> {
        self.policy.choose(views, actions)
    }

    fn batch_size(&self) -> usize {
        self.batch_size
    }
}
