//! Why a run cannot start, go on or be stored.

use std::io;
use std::path::{Path, PathBuf};

use oudler_agents::{AgentError, SpecError, Unknown};
use thiserror::Error;

use crate::botfile::BotFileError;
use crate::outside::OutsideError;

/// The format of stored runs that is written, and the newest that is read.
pub(crate) const STORE_FORMAT: u32 = 2;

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
    /// A file of records that gives no list of deals.
    #[error("{0}")]
    List(String),
    /// More deals than a list has.
    #[error("{count} deals are asked for, and the file has {listed}")]
    #[expect(missing_docs)]
    FewListed { listed: u64, count: u64 },
    /// Bots or values that do not make a sweep, a mix or a larger league.
    #[error("{0}")]
    Request(String),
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
        /// The deal's number, from 1. If the bot failed on a batch, it is the first deal of that.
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

/// Why a run's folder cannot be made, read, continued or merged. Nothing in it has been lost.
#[derive(Debug, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what the fields are")]
pub enum StoreError {
    #[error("cannot use {}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("{} holds no run: a run is kept with --out DIR", .0.display())]
    Missing(PathBuf),
    #[error("{} already holds a run: resume it, or choose another folder", .0.display())]
    Taken(PathBuf),
    #[error("another process is writing {}", .0.display())]
    Busy(PathBuf),
    #[error("{} is damaged, and was left as it is: {fault}", path.display())]
    Damaged { path: PathBuf, fault: String },
    #[error("{} is in format {format}, and this release reads format {STORE_FORMAT}: use a newer one", path.display())]
    Newer { path: PathBuf, format: u64 },
    #[error("the stored run cannot be set up again")]
    Setup(#[from] SetupError),
    #[error("bot `{0}` is an agent of the program that began the run, so only that program can resume it")]
    OwnAgent(String),
    #[error("this is not the stored run: {0}")]
    Different(String),
    #[error("the run has played {0} deals, and cannot be set to fewer")]
    Shortened(u64),
    #[error("a shard cannot be extended or shortened: merge the shards, and change the whole")]
    ShardExtended,
    #[error(
        "bot `{name}` no longer decides as it did in {}: in deal {deal} it chose {then}, and now chooses \
         {now}. Use the bot and the build of oudler {version} that played it",
        dir.display()
    )]
    Changed { dir: Box<Path>, name: String, deal: u64, then: String, now: String, version: String },
    #[error("a merge into {} was interrupted: run it again", .0.display())]
    HalfMerged(PathBuf),
    #[error("cannot merge: {0}")]
    Merge(String),
    #[error("there is no deal {deal}: this folder holds {held}")]
    NoDeal { deal: u64, held: String },
    #[error("{0}")]
    Request(String),
    #[error("cannot write the export")]
    Output(#[source] io::Error),
}

impl StoreError {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }

    pub(crate) fn damaged(path: &Path, fault: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), fault: fault.to_string() }
    }
}
