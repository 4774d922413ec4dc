//! A network's policy.

use std::sync::Arc;

use oudler_engine::{Kernel, Scoring, View};

use super::encoding::Encoded;
use super::file::Network;
use super::inputs::Part;
use super::runner::Runner;
use crate::agent::{AgentError, must_move};
use crate::evaluator::{Candidate, Candidates, Policy};

/// The logits in one reward scale.
pub(super) const SHARPNESS: f32 = 20.0;

#[derive(Clone)]
pub(crate) struct NetPolicy<G: Encoded> {
    pub(super) runner: Runner,
    /// The candidates of every choice that has been posed.
    actions: Vec<G::Action>,
    /// For each choice, how many it has, and the part that is asked if that is more than one.
    choices: Vec<(usize, Option<&'static Part>)>,
    /// How many choices and candidates have been answered.
    answered: (usize, usize),
    /// How many logits behind the best a candidate may be, and still be listed.
    margin: f32,
}

impl<G: Encoded> NetPolicy<G> {
    pub(crate) fn new(network: Arc<Network>, kernel: Kernel) -> Self {
        let runner = Runner::new(network, kernel);
        Self { runner, actions: Vec::new(), choices: Vec::new(), answered: (0, 0), margin: f32::INFINITY }
    }

    /// Lists only the candidates within `margin` logits of the best, unless that is 0.
    pub(crate) fn within(self, margin: f32) -> Self {
        if margin > 0.0 { Self { margin, ..self } } else { self }
    }

    /// Starts a new batch of choices.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.actions.clear();
        self.choices.clear();
        self.answered = (0, 0);
    }

    /// Adds the choice in `view` to the batch; or if there is none to make, gives the action instead.
    #[inline(always)]
    pub(super) fn pose(&mut self, view: &View<'_, G>) -> Option<G::Action> {
        let start = self.actions.len();
        G::candidates(view, &mut self.actions);
        if self.actions.len() == start + 1 {
            return self.actions.pop();
        }
        let part = G::encode_choice(view, &self.actions[start..], &mut self.runner.batch);
        self.choices.push((self.actions.len() - start, Some(part)));
        None
    }

    /// Poses each of `views` and runs the network, so that each has an [answer](Self::answer).
    #[inline(never)]
    pub(super) fn consider(&mut self, views: &[View<'_, G>]) {
        self.clear();
        self.runner.kernel.accelerate(
            #[inline(always)]
            || {
                for view in views {
                    if let Some(only) = self.pose(view) {
                        self.actions.push(only);
                        self.choices.push((1, None));
                    }
                }
            },
        );
        self.runner.run();
    }

    /// The candidates of the next choice, and what each gains, in reward scales and up to a constant.
    #[inline(always)]
    pub(super) fn answer(&mut self) -> (&[G::Action], &[f32]) {
        let ((count, part), start) = (self.choices[self.answered.0], self.answered.1);
        self.answered = (self.answered.0 + 1, start + count);
        (&self.actions[start..][..count], part.map_or(&[0.0], |part| self.runner.take(part, count)))
    }

    /// The best candidate of the next choice.
    #[inline(always)]
    pub(super) fn best(&mut self) -> G::Action {
        let (actions, gains) = self.answer();
        actions[highest(gains)]
    }
}

/// The place of the first of the highest `numbers`.
#[inline(always)]
pub(super) fn highest(numbers: &[f32]) -> usize {
    (1..numbers.len()).fold(0, |best, next| if numbers[next] > numbers[best] { next } else { best })
}

impl<G: Encoded> Policy<G> for NetPolicy<G> {
    fn rate(&mut self, views: &[View<'_, G>], lists: &mut [Candidates<G::Action>]) -> Result<(), AgentError> {
        views.iter().try_for_each(must_move)?;
        self.consider(views);
        for (view, list) in views.iter().zip(lists) {
            // House scoring changes what a bid is worth far more than what a card is, and the policy cannot see it.
            let is_trusted = view.is_card_play() || G::scoring_of(view.setup()) == Scoring::USUAL;
            let (margin, (actions, gains)) =
                (if is_trusted { self.margin } else { f32::INFINITY }, self.answer());
            let least = gains[highest(gains)] - margin / SHARPNESS;
            for (&action, gain) in actions.iter().zip(gains).filter(|&(_, &gain)| gain >= least) {
                list.push_candidate(Candidate {
                    action,
                    logit: gain * SHARPNESS,
                    bonus: G::bonus(view, action),
                });
            }
        }
        Ok(())
    }

    fn choose(
        &mut self,
        views: &[View<'_, G>],
        _: &[u64],
        actions: &mut Vec<G::Action>,
    ) -> Result<(), AgentError> {
        views.iter().try_for_each(must_move)?;
        self.consider(views);
        actions.extend(views.iter().map(|_| self.best()));
        Ok(())
    }
}
