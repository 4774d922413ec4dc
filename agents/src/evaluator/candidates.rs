//! The actions that a policy puts forward.

use oudler_engine::{Action, ActionSet};

use crate::agent::AgentError;

/// No turn has more legal actions than this.
pub(crate) const MOST: usize = 32;
/// No logit counts as further behind the best than this, so that arithmetic on it stays finite.
const FLOOR: f32 = -1e4;

/// An action worth searching.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate<A> {
    /// The action.
    pub action: A,
    /// The logarithm of how likely the policy is to take it, up to a constant.
    pub logit: f32,
    /// Points to add to its simulated score, for what the simulation gets wrong or cannot see.
    pub(crate) bonus: f32,
}

/// A [`Policy`](super::Policy)'s answer for one view. It reads as a slice.
#[derive(Clone, Debug)]
pub struct Candidates<A: Action> {
    list: Vec<Candidate<A>>,
    /// The legal actions that are not yet listed.
    unlisted: ActionSet<A>,
    /// The first action that should not have been listed.
    stray: Option<A>,
}

impl<A: Action> Candidates<A> {
    /// An empty list for a view with these `legal` actions.
    pub fn new(legal: ActionSet<A>) -> Self {
        Self { list: Vec::with_capacity(MOST), unlisted: legal, stray: None }
    }

    /// Adds a legal action. One that is illegal or already listed fails the decision.
    #[inline(always)]
    pub fn push(&mut self, action: A, logit: f32) {
        self.push_candidate(Candidate { action, logit, bonus: 0.0 });
    }

    /// Adds an action that the policy has no opinion of, but whose simulated score needs a correction.
    pub(crate) fn push_with_bonus(&mut self, action: A, bonus: f32) {
        self.push_candidate(Candidate { action, logit: 0.0, bonus });
    }

    /// Adds a candidate of another policy's list, with any correction that the built-in one gave its score.
    #[inline(always)]
    pub fn push_candidate(&mut self, candidate: Candidate<A>) {
        if self.unlisted.contains(candidate.action) {
            self.unlisted = self.unlisted.without(candidate.action);
            self.list.push(candidate);
        } else {
            self.stray.get_or_insert(candidate.action);
        }
    }

    /// Empties the list for another view, and keeps its allocation.
    #[inline]
    pub(crate) fn reset(&mut self, legal: ActionSet<A>) {
        self.list.clear();
        (self.unlisted, self.stray) = (legal, None);
    }

    /// Checks what a policy listed, and shifts the logits so that the highest is 0.
    #[inline]
    pub(crate) fn settle(&mut self) -> Result<(), AgentError> {
        let top = self
            .list
            .iter()
            .fold(f32::NEG_INFINITY, |top, next| if next.logit > top { next.logit } else { top });
        if self.stray.is_some() || !top.is_finite() || self.list.iter().any(|next| next.logit.is_nan()) {
            return Err(self.fault());
        }
        self.list.iter_mut().for_each(|candidate| candidate.logit = (candidate.logit - top).max(FLOOR));
        Ok(())
    }

    #[cold]
    fn fault(&self) -> AgentError {
        match self.stray {
            Some(action) => {
                format!("the policy listed `{action}`, which is illegal or was listed already").into()
            }
            None if self.list.is_empty() => "the policy listed no action".into(),
            None => "the policy gave a logit that is NaN or +∞, or gave only −∞".into(),
        }
    }

    /// Puts first the policy's own choice from a settled list, so that it wins a tie.
    pub(crate) fn favourite_first(&mut self) {
        let favourite = self.list.iter().position(|candidate| candidate.logit == 0.0);
        self.list.swap(0, favourite.unwrap_or(0));
    }
}

impl<A: Action> std::ops::Deref for Candidates<A> {
    type Target = [Candidate<A>];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.list
    }
}
