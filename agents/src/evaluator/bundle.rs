//! A policy, a value and a belief together, and the checks on their answers.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use oudler_engine::{BySeat, Dice, Game, View, Worlds};

use super::{Belief, Candidates, Policy, Rollouts, Uniform, Value};
use crate::agent::AgentError;

/// Worlds are drawn this many at a time, whatever the width of the kernel, so that no
/// decision depends on the processor.
pub(crate) const BATCH: usize = 16;

/// All that a search knows of good play. [`Spec::evaluator`](crate::Spec::evaluator) gives that of a
/// built-in bot, and any part can be replaced.
pub struct Evaluator<G> {
    /// Which actions to try.
    pub policy: Box<dyn Policy<G>>,
    /// What they lead to.
    pub value: Box<dyn Value<G>>,
    /// In which worlds.
    pub belief: Box<dyn Belief<G>>,
    stop: Arc<AtomicBool>,
}

impl<G: Game> Evaluator<G> {
    /// These three together.
    pub fn new(
        policy: impl Policy<G> + 'static,
        value: impl Value<G> + 'static,
        belief: impl Belief<G> + 'static,
    ) -> Self {
        Self {
            policy: Box::new(policy),
            value: Box::new(value),
            belief: Box::new(belief),
            stop: Arc::default(),
        }
    }

    /// `policy` as the prior and in the [`Rollouts`], over [`Uniform`] worlds.
    pub fn from_policy(policy: impl Policy<G> + Clone + 'static) -> Self {
        Self::new(policy.clone(), Rollouts::new(policy), Uniform)
    }

    pub(crate) fn stop_on(&mut self, flag: Arc<AtomicBool>) {
        self.value.stop_on(Arc::clone(&flag));
        self.stop = flag;
    }

    /// Fills a list for each of `views` with its candidates, checked, and with 0 as the highest logit.
    #[inline]
    pub(crate) fn rate(
        &mut self,
        views: &[View<'_, G>],
        lists: &mut [Candidates<G::Action>],
    ) -> Result<(), AgentError> {
        let lists = &mut lists[..views.len()];
        lists.iter_mut().zip(views).for_each(|(list, view)| list.reset(view.legal()));
        self.policy.rate(views, lists)?;
        lists.iter_mut().try_for_each(Candidates::settle)
    }

    /// Replaces `drawn` with `count` worlds.
    pub(crate) fn draw(
        &mut self,
        worlds: &Worlds<'_, G>,
        dice: &mut Dice,
        count: usize,
        drawn: &mut Vec<G>,
    ) -> Result<(), AgentError> {
        drawn.clear();
        self.belief.draw(worlds, dice, count, drawn)?;
        let view = worlds.view();
        if drawn.len() != count {
            Err(format!("the belief drew {} worlds, not {count}", drawn.len()).into())
        } else if drawn
            .iter()
            .any(|world| world.hand(view.seat()) != view.hand() || world.public() != &**view)
        {
            Err("the belief drew a deal that does not fit the view".into())
        } else {
            Ok(())
        }
    }

    /// The value of each of at most `N` deals, padded with zeros.
    #[inline]
    pub(crate) fn evaluate<const N: usize>(
        &mut self,
        root: &View<'_, G>,
        deals: &mut [G],
        seeds: &[u32; N],
    ) -> Result<[BySeat<f32>; N], AgentError> {
        let (count, mut values) = (deals.len(), [BySeat::filled(deals[0].seats(), 0.0); N]);
        self.value.evaluate(root, deals, &seeds[..count], &mut values[..count])?;
        if self.stop.load(Relaxed) {
            return Err("it was interrupted".into());
        } else if !values[..count].iter().all(|value| value.iter().all(|score| score.is_finite())) {
            return Err("the value gave a number that is not finite".into());
        }
        Ok(values)
    }
}
