//! The trait that every player implements.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use oudler_engine::{Game, View};

/// Why an agent could not choose. It stops the run, and is never scored.
pub type AgentError = Box<dyn std::error::Error + Send + Sync>;

/// Something that chooses actions in the game `G`.
///
/// ```
/// use oudler_agents::{Agent, AgentError};
/// use oudler_engine::{Game, View};
///
/// struct First;
///
/// impl<G: Game> Agent<G> for First {
///     fn act(&mut self, view: &View<'_, G>, _seed: u64) -> Result<G::Action, AgentError> {
///         Ok(view.legal().first().ok_or("no legal action")?)
///     }
/// }
/// ```
pub trait Agent<G: Game>: Send {
    /// One of the view's legal actions. For a run to be repeatable it must depend on `view` and
    /// `seed` alone: one agent plays many seats, and meets the same deal again from other seats.
    fn act(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, AgentError>;

    /// Appends to `actions` what [`Agent::act`] would answer for each of `views`, with its seed. An agent
    /// that answers many at once more quickly, such as a network, overrides this and [`Agent::batch_size`].
    fn act_batch(
        &mut self,
        views: &[View<'_, G>],
        seeds: &[u64],
        actions: &mut Vec<G::Action>,
    ) -> Result<(), AgentError> {
        views
            .iter()
            .zip(seeds)
            .try_for_each(|(view, &seed)| self.act(view, seed).map(|action| actions.push(action)))
    }

    /// How many views it would like at a time. Above 1, a run keeps that many deals going side by side,
    /// and calls [`Agent::act_batch`] with those in which this agent is to move.
    fn batch_size(&self) -> usize {
        1
    }

    /// Gives it a flag that is set once its answers are no longer wanted, as after Ctrl-C. A slow agent should
    /// then fail as soon as it can.
    fn stop_on(&mut self, _flag: Arc<AtomicBool>) {}

    /// The rollouts or iterations that it has spent so far, for benchmarks.
    fn effort(&self) -> u64 {
        0
    }
}

/// Refuses the view of a seat that has nothing to decide.
#[inline]
pub(crate) fn must_move<G: Game>(view: &View<'_, G>) -> Result<(), AgentError> {
    if view.legal().is_empty() { Err(format!("seat {} is not to move", view.seat()).into()) } else { Ok(()) }
}
