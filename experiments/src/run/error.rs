//! Why a run cannot start, or cannot go on.

use oudler_agents::{AgentError, SpecError, Unknown};
use thiserror::Error;

use crate::botfile::BotFileError;
use crate::outside::OutsideError;
use crate::store::StoreError;

/// Why a run cannot be set up as asked.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum SetupError {
    /// No such game, rules or contract.
    #[error(transparent)]
    Unknown(#[from] Unknown),
    /// No such built-in bot.
    #[error(transparent)]
    Spec(#[from] SpecError),
    /// A bot file that cannot be used.
    #[error(transparent)]
    File(#[from] BotFileError),
    /// A command that cannot be split into words.
    #[error(transparent)]
    Command(#[from] OutsideError),
    /// Too few or too many entrants.
    #[error("a run takes from 1 to {most} bots, not {found}")]
    #[expect(missing_docs)]
    Entrants { found: usize, most: usize },
    /// Too few or too many deals.
    #[error("a run takes from 1 to 1e12 deals, not {0}")]
    Deals(u64),
    /// A name that could not be shown.
    #[error("{0:?} cannot name a bot: a name is not blank, and has no control characters")]
    Name(String),
    /// The built-in bot of this name was made for another variant.
    #[error("`{0}` was made for another game or other rules than these deals")]
    Variant(String),
    /// Not a part of a whole.
    #[error("expected I/N with I from 1 to N, such as 2/8")]
    Shard,
    /// A sequential test of other than two bots.
    #[error("a sequential test compares exactly two bots")]
    SprtBots,
    /// A sequential test of a shard.
    #[error("a sequential test needs every deal in order, so it cannot be split into shards")]
    SprtShard,
}

/// Why a run stopped. The deal in which it happened is never scored.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum RunError {
    /// A bot could not start, could not choose, or chose an illegal action.
    #[error("bot `{name}` failed in deal {deal}")]
    Bot {
        /// The bot's name.
        name: String,
        /// The deal's number, from 1.
        deal: u64,
        /// What went wrong.
        source: AgentError,
    },
    /// The run's folder could not be read or written.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The system would not start the threads.
    #[error("cannot start the threads: {0}")]
    Threads(String),
}
