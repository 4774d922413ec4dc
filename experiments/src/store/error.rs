//! Why a stored run cannot be used.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use super::FORMAT;
use crate::run::SetupError;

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
    #[error("{} is in format {format}, and this release reads format {FORMAT}: use a newer one", path.display())]
    Newer { path: PathBuf, format: u64 },
    #[error("the stored run cannot be set up again")]
    Setup(#[from] SetupError),
    #[error("bot `{0}` is an agent of the program that began the run, so only that program can resume it")]
    OwnAgent(String),
    #[error("this is not the stored run: {0}")]
    Different(String),
    #[error("the run is set to {0} deals, and can only be extended")]
    Shortened(u64),
    #[error("a shard cannot be extended: merge the shards, and extend the whole")]
    ShardExtended,
    #[error(
        "bot `{name}` no longer decides as it did in {}: in deal {deal} it chose {then}, and now chooses \
         {now}. Use the build of oudler {version} that played it",
        dir.display()
    )]
    Changed { dir: Box<Path>, name: String, deal: u64, then: String, now: String, version: String },
    #[error("cannot merge: {0}")]
    Merge(String),
    #[error("there is no deal {deal}: this folder holds {held}")]
    NoDeal { deal: u64, held: String },
    #[error("cannot write the export")]
    Output(#[source] io::Error),
}

impl StoreError {
    pub(super) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }

    pub(super) fn damaged(path: &Path, fault: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), fault: fault.to_string() }
    }
}
