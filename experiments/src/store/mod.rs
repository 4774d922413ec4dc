//! Runs kept in a folder, so that they can be resumed, merged, reported and exported.
//!
//! Only settings and actions are kept. The cards come from the seed, and every figure from a replay.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use oudler::engine::tarot::{Tarot, Variant};
//! use oudler::run::{Deals, Entrant, Run};
//! use oudler::store::Store;
//!
//! # let dir = tempfile::tempdir()?;
//! let bot = Entrant::parse(Variant::FOUR, "rule")?;
//! let run = Run::new(Deals::<Tarot>::new(Variant::FOUR, 1), 100, [bot])?;
//! Store::create(&dir, &run)?.play(&run, |_| ControlFlow::Continue(()))?;
//! let (results, _page) = Store::open(&dir)?.report()?;
//! assert_eq!(results.deals, 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blocks;
mod error;
mod export;
mod header;
mod merge;
mod replay;

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use self::blocks::Appender;
pub use self::error::StoreError;
pub use self::export::Format;
use self::header::Header;
use crate::report::{Results, Timing};
use crate::run::{Counted, Entrant, Run, RunError, Settings, SetupError, Tally};
use crate::{AnyGame, with_game};

/// The format that is written, and the newest that is read.
const FORMAT: u32 = 1;
const HEADER: &str = "run.json";
const TABLES: &str = "tables.bin";
const RESULTS: &str = "results.json";
/// How long each built-in bot is given to show that it still decides as it did.
const AUDIT_TIME: Duration = Duration::from_secs(1);

/// The folder of one run.
#[derive(Clone, Debug)]
pub struct Store {
    dir: PathBuf,
    game: AnyGame,
    header: Header,
}

impl Store {
    /// Makes `dir` the folder of `run`, with nothing played yet. It must not hold another run.
    pub fn create<G: Counted>(dir: impl AsRef<Path>, run: &Run<G>) -> Result<Self, StoreError> {
        Ok(Self::claim(dir.as_ref(), Header::new(run.settings.clone(), run.bot_timeout.as_secs_f64()))?.0)
    }

    fn claim(dir: &Path, header: Header) -> Result<(Self, Appender), StoreError> {
        // An empty file of tables is all that a run killed at birth leaves.
        let used = |name: &&str| dir.join(name).metadata().is_ok_and(|file| file.len() > 0);
        let vacant = || match [HEADER, TABLES, RESULTS].iter().any(used) {
            true => Err(StoreError::Taken(dir.to_owned())),
            false => Ok(()),
        };
        vacant()?;
        fs::create_dir_all(dir).map_err(StoreError::io(dir))?;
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
    fn reopen(&self) -> Result<Self, StoreError> {
        Self::open(&self.dir)
    }

    /// Its folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Its game. [`with_game!`] turns that into the arguments of [`Store::run`].
    pub fn game(&self) -> AnyGame {
        self.game
    }

    /// The stored run, ready for [`Store::play`], and extended to `deals` if that is given.
    pub fn run<G: Counted>(&self, variant: G::Variant, deals: Option<u64>) -> Result<Run<G>, StoreError> {
        let Header { settings, bot_timeout, .. } = &self.header;
        let plan = settings.plan::<G>(variant)?;
        let entrants = settings.bots.iter().map(|bot| {
            let spec = bot.spec.as_ref().ok_or_else(|| StoreError::OwnAgent(bot.name.clone()))?;
            Ok(Entrant::parse(plan.deals.variant(), spec)?.named(&bot.name))
        });
        let entrants = entrants.collect::<Result<Vec<_>, StoreError>>()?;
        let mut run = Run::new(plan.deals, deals.unwrap_or(settings.deals), entrants)?;
        run.settings = Settings { game: run.settings.game, deals: run.settings.deals, ..settings.clone() };
        Ok(Duration::try_from_secs_f64(*bot_timeout).into_iter().fold(run, Run::bot_timeout))
    }

    /// Plays and keeps whatever the folder lacks of `run`, as [`Run::play_watched`] does. `run` is the
    /// stored one, perhaps with more deals. However this ends, a later call takes up from there.
    pub fn play<G: Counted>(
        &self,
        run: &Run<G>,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Results, RunError> {
        let mut appender = Appender::lock(&self.dir.join(TABLES))?;
        let mut store = self.reopen()?;
        store.admit(&run.settings)?;
        let mut tally = Tally::new(&run.plan, &run.settings);
        let Some(length) = store.recount(&run.plan, &mut tally, &mut watch)? else {
            return Ok(Results::new(&run.plan, &run.settings, &tally));
        };
        if tally.left().is_empty() {
            let results =
                Results { timing: store.timing(), ..Results::new(&run.plan, &run.settings, &tally) };
            store.write_results(&results)?;
            return Ok(results);
        }
        store.audit(&run.plan, run.kernel, AUDIT_TIME)?;

        // Results that are about to be out of date must not outlast a crash.
        let _ = fs::remove_file(self.dir.join(RESULTS));
        if store.header.settings.deals != run.settings.deals {
            store.header.settings.deals = run.settings.deals;
            store.header.write(&self.dir)?;
        }
        appender.cut(length)?;
        let (played, flushed) = (run.play_on(tally, Some(&mut appender), watch), appender.flush());
        let results = played?;
        flushed.and_then(|()| store.write_results(&results))?;
        Ok(results)
    }

    /// The results of what has been played, and a self-contained HTML page of them with plots.
    pub fn report(&self) -> Result<(Results, String), StoreError> {
        let store = self.reopen()?;
        let settings = &store.header.settings;
        with_game!(store.game, |G, variant| {
            let plan = settings.plan::<G>(variant)?;
            let mut tally = Tally::new(&plan, settings);
            store.recount(&plan, &mut tally, |_| ControlFlow::Continue(()))?;
            let results = Results { timing: self.timing(), ..Results::new(&plan, settings, &tally) };
            let page = results.page(&tally, plan.span());
            Ok((results, page))
        })
    }

    /// Checks that a run with these settings continues the stored one.
    fn admit(&self, settings: &Settings) -> Result<(), StoreError> {
        let stored = &self.header.settings;
        match stored.difference(&Settings { deals: stored.deals, ..settings.clone() }) {
            Some(difference) => Err(StoreError::Different(difference)),
            None if settings.shard != stored.shard => {
                Err(StoreError::Different("the shards differ".to_owned()))
            }
            None if settings.deals < stored.deals => Err(StoreError::Shortened(stored.deals)),
            None if settings.deals > stored.deals && stored.shard.is_some() => Err(StoreError::ShardExtended),
            None => Ok(()),
        }
    }

    fn timing(&self) -> Option<Timing> {
        let results: Value = serde_json::from_slice(&fs::read(self.dir.join(RESULTS)).ok()?).ok()?;
        serde_json::from_value(results.get("timing")?.clone()).ok()
    }

    fn write_results(&self, results: &Results) -> Result<(), StoreError> {
        header::replace(&self.dir.join(RESULTS), &json!(results))
    }
}
