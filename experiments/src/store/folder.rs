//! A run's folder, and the files in it.

use std::fs;
use std::path::{Path, PathBuf};

use oudler_engine::AnyGame;
use serde_json::{Value, json};

use super::blocks::Appender;
use super::header::{HEADER, Header, write_json};
use crate::error::{SetupError, StoreError};
use crate::report::{Results, Timing};
use crate::run::{Counted, Run};

pub(super) const TABLES: &str = "tables.bin";
pub(super) const RESULTS: &str = "results.json";

/// The folder of one run.
#[derive(Clone, Debug)]
pub struct Store {
    pub(super) dir: PathBuf,
    pub(super) game: AnyGame,
    pub(super) header: Header,
}

impl Store {
    /// Makes `dir` the folder of `run`, with nothing played yet. It must not hold another run.
    pub fn create<G: Counted>(dir: impl AsRef<Path>, run: &Run<G>) -> Result<Self, StoreError> {
        Ok(Self::claim(
            dir.as_ref(),
            Header::new(run.settings.clone(), run.machine.bot_timeout.as_secs_f64()),
        )?
        .0)
    }

    pub(super) fn claim(dir: &Path, header: Header) -> Result<(Self, Appender), StoreError> {
        // An empty file of tables is all that a run killed at birth leaves.
        let used = |name: &&str| dir.join(name).metadata().is_ok_and(|file| file.len() > 0);
        let vacant = || match [HEADER, TABLES, RESULTS].iter().any(used) {
            true => Err(StoreError::Taken(dir.to_owned())),
            false => Ok(()),
        };
        vacant()?;
        fs::create_dir_all(dir.components().as_path()).map_err(StoreError::io(dir))?;
        let appender = Appender::lock(&dir.join(TABLES))?;
        vacant()?;
        header.write(dir)?;
        Ok((Self::open(dir)?, appender))
    }

    /// Opens the run in `dir`, which another process may still be playing.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self, StoreError> {
        let header = Header::read(dir.as_ref())?;
        let game = header.settings.game.parse().map_err(SetupError::Unknown)?;
        Ok(Self { dir: dir.as_ref().to_owned(), game, header })
    }

    /// The run as it is now: it may have been extended since it was opened.
    pub(super) fn reopen(&self) -> Result<Self, StoreError> {
        Self::open(&self.dir)
    }

    /// Its folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Its game. [`with_game!`](crate::with_game) turns that into the arguments of [`Store::run`].
    pub fn game(&self) -> AnyGame {
        self.game
    }

    pub(super) fn timing(&self) -> Option<Timing> {
        let results: Value = serde_json::from_slice(&fs::read(self.dir.join(RESULTS)).ok()?).ok()?;
        serde_json::from_value(results.get("timing")?.clone()).ok()
    }

    pub(super) fn write_results(&self, results: &Results) -> Result<(), StoreError> {
        write_json(&self.dir.join(RESULTS), &json!(results))
    }
}
