//! The trait that every player implements.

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

    /// The rollouts or iterations that it has spent so far, for benchmarks.
    fn effort(&self) -> u64 {
        0
    }
}
