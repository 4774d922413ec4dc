//! Why a tuning cannot start, or cannot go on.

use oudler_agents::SpecError;
use thiserror::Error;

use crate::error::{RunError, SetupError};

/// Why a bot cannot be tuned as asked.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum TuneError {
    /// No such parameter, or a bound that it does not take.
    #[error(transparent)]
    Spec(#[from] SpecError),
    /// The deals or the bots do not make a match.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The options do not go together, or leave nothing to tune.
    #[error("{0}")]
    Request(String),
    /// A bot failed in play.
    #[error(transparent)]
    Run(#[from] RunError),
}
