//! A run's folder, and the files in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use oudler_agents::Spec;
use oudler_engine::AnyGame;
use serde_json::{Value, json};

use super::blocks::Appender;
use super::header::{HEADER, Header, write_json};
use crate::error::{SetupError, StoreError};
use crate::file::write_whole;
use crate::report::{BotResults, Results, Timing};
use crate::run::{Counted, DealSource, Entrant, Run};
use crate::schedule::{Schedule, Settings};

pub(super) const TABLES: &str = "tables.bin";
pub(super) const SUMS: &str = "sums.bin";
pub(super) const TALLY: &str = "tally.bin";
const DEALS: &str = "run-deals.jsonl";
pub(super) const RESULTS: &str = "results.json";
pub(crate) const REPORT: &str = "report.html";
/// It is there for as long as a merge is writing the folder.
pub(super) const MERGING: &str = "merging";
/// What stands in for the page of a run while it is extended.
const UNFINISHED: &str = "<!DOCTYPE html>\n<title>Unfinished</title>\n<p>This run has more deals to play. \
    <code>oudler resume</code> writes this page again at the end, and <code>oudler report</code> does so at once.\n";

/// The folder of one run.
#[derive(Clone, Debug)]
pub struct Store {
    pub(super) dir: PathBuf,
    pub(super) game: AnyGame,
    pub(super) header: Header,
    /// The anchor of its reports, and whether they adjust for luck, beyond what the run has.
    pub(super) anchor: Option<String>,
    pub(super) adjusts: bool,
}

impl Store {
    /// Makes `dir` the folder of `run`, with nothing played yet. It must not hold another run.
    pub fn create<G: Counted>(dir: impl AsRef<Path>, run: &Run<G>) -> Result<Self, StoreError> {
        let (dir, header) =
            (dir.as_ref(), Header::new(run.settings.clone(), run.machine.bot_timeout.as_secs_f64()));
        if dir.join(MERGING).exists() {
            return Err(StoreError::HalfMerged(dir.to_owned()));
        }
        let _lock = Self::claim(dir, &header)?;
        Self::keep_files(dir, &run.entrants, &run.schedule.deals)?;
        header.write(dir)?;
        Self::open(dir)
    }

    /// Copies to `dir` the weights of `entrants` and any list of `deals`, so that the run needs their files no more.
    pub(super) fn keep_files<G: Counted>(
        dir: &Path,
        entrants: &[Entrant<G>],
        deals: &DealSource<G>,
    ) -> Result<(), StoreError> {
        let (members, records): (Vec<_>, _) =
            (entrants.iter().flat_map(Entrant::members).collect(), deals.records());
        let weights = members.iter().filter_map(Entrant::built_in).flat_map(Spec::copies);
        let files = BTreeMap::from_iter(
            weights.chain(records.as_ref().map(|text| (DEALS.to_owned(), text.as_bytes()))),
        );
        files.into_iter().try_for_each(|(name, bytes)| {
            write_whole(dir.join(&name), bytes).map_err(StoreError::io(&dir.join(name)))
        })
    }

    /// Takes the right to write the run of `header` to `dir`, which must hold nothing but what a run that was
    /// killed at birth, or an interrupted merge, leaves.
    pub(super) fn claim(dir: &Path, header: &Header) -> Result<Appender, StoreError> {
        let used = |name: &&str| dir.join(name).metadata().is_ok_and(|file| file.len() > 0);
        let vacant = || match [HEADER, TABLES, RESULTS].iter().any(used) && !dir.join(MERGING).exists() {
            true => Err(StoreError::Taken(dir.to_owned())),
            false => Ok(()),
        };
        vacant()?;
        fs::create_dir_all(dir.components().as_path()).map_err(StoreError::io(dir))?;
        let appender = Appender::lock(&dir.join(TABLES), header.tag())?;
        vacant()?;
        [SUMS, TALLY].iter().for_each(|name| drop(fs::remove_file(dir.join(name))));
        Ok(appender)
    }

    /// Opens the run in `dir`, which another process may still be playing.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self, StoreError> {
        if dir.as_ref().join(MERGING).exists() {
            return Err(StoreError::HalfMerged(dir.as_ref().to_owned()));
        }
        let header = Header::read(dir.as_ref())?;
        let game = header.settings.game.parse().map_err(SetupError::Unknown)?;
        Ok(Self { dir: dir.as_ref().to_owned(), game, header, anchor: None, adjusts: false })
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

    /// Its deals and tables, which need no bot to be known.
    pub(super) fn schedule<G: Counted>(&self, variant: G::Variant) -> Result<Schedule<G>, StoreError> {
        let (settings, path) = (&self.header.settings, self.dir.join(DEALS));
        let mut deals = DealSource::from(settings.seeded::<G>(variant)?);
        if settings.deals_from.is_some() {
            let file = fs::File::open(&path).map_err(StoreError::io(&path))?;
            deals =
                DealSource::read(deals.seeded, file).map_err(|error| StoreError::damaged(&path, error))?;
            if deals.checksum() != settings.deals_from {
                return Err(StoreError::damaged(&path, "these are not the deals that the run began with"));
            }
            deals.check(settings.deals)?;
        }
        Ok(Schedule::of(deals, settings))
    }

    /// The same run, with its ratings relative to the bot of this name in every report from this value.
    pub fn anchored(self, name: &str) -> Result<Self, SetupError> {
        self.header.settings.place_of(name)?;
        Ok(Self { anchor: Some(name.to_owned()), ..self })
    }

    /// The same run, whose reports from this value give each edge [adjusted](Run::adjusted) too.
    pub fn adjusted(self) -> Result<Self, SetupError> {
        Settings { adjusts: true, ..self.header.settings.clone() }.check()?;
        Ok(Self { adjusts: true, ..self })
    }

    /// The results as the run last wrote them, or null if it is being played or was killed.
    pub(super) fn last_results(&self) -> Value {
        fs::read(self.dir.join(RESULTS))
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default()
    }

    /// Fails if the tables hold fewer `deals` than the `last` results counted.
    pub(super) fn check_length(&self, last: &Value, deals: u64) -> Result<(), StoreError> {
        let Some(counted) = last["deals"].as_u64().filter(|&counted| counted > deals) else { return Ok(()) };
        let fault =
            format!("it holds {deals} of the {counted} deals that were played; resume plays the rest again");
        Err(StoreError::damaged(&self.dir.join(TABLES), fault))
    }

    /// `results` with the timing of the `last` ones. It fails if those had other scores from the same deals, as
    /// they would beside the tables of another run in store format 1, whose blocks do not name their run.
    pub(super) fn reconcile(&self, last: &Value, results: Results) -> Result<Results, StoreError> {
        let differs = |(n, bot): (usize, &BotResults)| {
            last["bots"][n]["score"]["mean"].as_f64().is_some_and(|mean| (mean - bot.score.mean).abs() > 1e-9)
        };
        if last["deals"] == results.deals && results.bots.iter().enumerate().any(differs) {
            let fault =
                format!("its scores are not those of {RESULTS}, so one of the two belongs to another run");
            return Err(StoreError::damaged(&self.dir.join(TABLES), fault));
        }
        Ok(results.timed(timing_of(last)))
    }

    /// Takes away the results and any page, which must not outlast a crash once they are out of date.
    pub(super) fn outdate(&self) -> Result<(), StoreError> {
        drop(fs::remove_file(self.dir.join(RESULTS)));
        self.replace_page(|| UNFINISHED.to_owned())
    }

    /// Writes `results`, and their page if they are complete and the folder has one.
    pub(super) fn publish(&self, results: &Results) -> Result<(), StoreError> {
        write_json(&self.dir.join(RESULTS), &json!(results))?;
        if results.complete { self.replace_page(|| results.page()) } else { Ok(()) }
    }

    fn replace_page(&self, page: impl FnOnce() -> String) -> Result<(), StoreError> {
        let path = self.dir.join(REPORT);
        if path.exists() { write_whole(&path, page()).map_err(StoreError::io(&path)) } else { Ok(()) }
    }
}

/// That of some stored results.
pub(super) fn timing_of(results: &Value) -> Option<Timing> {
    serde_json::from_value(results["timing"].clone()).ok()
}
