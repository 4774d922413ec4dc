//! What a world is worth.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use oudler_engine::{BySeat, Game, Streams, View};

use super::policy::{Greedy, Policy};
use crate::agent::AgentError;
use crate::turn::play_turns;

/// An estimate of how deals will end. It sees every hand, but only of worlds that the search has drawn.
pub trait Value<G: Game>: Send {
    /// Writes in `values[n]` the score that each seat can expect from `deals[n]` as a whole.
    ///
    /// The deals follow from worlds of `root`, the view being searched, and some may be over. They are
    /// yours to play in. Any randomness must come from `seeds[n]`: a search gives the deals that it
    /// compares the same seed, so that luck cancels.
    fn evaluate(
        &mut self,
        root: &View<'_, G>,
        deals: &mut [G],
        seeds: &[u32],
        values: &mut [BySeat<f32>],
    ) -> Result<(), AgentError>;

    /// Gives it the flag of [`Agent::stop_on`](crate::Agent::stop_on). The search looks at that after each batch,
    /// so only a value that may take seconds over one need heed it, by returning at once.
    fn stop_on(&mut self, _flag: Arc<AtomicBool>) {}
}

impl<G: Game, V: Value<G> + ?Sized> Value<G> for Box<V> {
    fn evaluate(
        &mut self,
        root: &View<'_, G>,
        deals: &mut [G],
        seeds: &[u32],
        values: &mut [BySeat<f32>],
    ) -> Result<(), AgentError> {
        (**self).evaluate(root, deals, seeds, values)
    }

    fn stop_on(&mut self, flag: Arc<AtomicBool>) {
        (**self).stop_on(flag);
    }
}

/// The value of a deal is how it ends with a policy's [choice](Policy::choose) in every seat. The deals
/// of a batch are played side by side.
#[derive(Clone, Debug)]
pub struct Rollouts<P>(Greedy<P>);

impl<P> Rollouts<P> {
    /// Rollouts by `policy`.
    pub fn new(policy: P) -> Self {
        Self(Greedy::new(policy, 1))
    }
}

impl<G: Game, P: Policy<G>> Value<G> for Rollouts<P> {
    fn evaluate(
        &mut self,
        _: &View<'_, G>,
        deals: &mut [G],
        seeds: &[u32],
        values: &mut [BySeat<f32>],
    ) -> Result<(), AgentError> {
        let mut turns: Vec<_> =
            deals.iter_mut().zip(seeds.iter().map(|&seed| Streams::new(seed.into(), 0))).collect();
        while turns.iter().any(|(deal, _)| deal.to_move().is_some()) {
            play_turns(&mut turns, &mut self.0)?;
        }
        for (value, deal) in values.iter_mut().zip(deals) {
            *value = deal.scores().unwrap_or_default().map(|score| score as f32);
        }
        Ok(())
    }
}
