//! Taking up a stored run: to play the rest of it, or to report on it.

use std::fs;
use std::ops::ControlFlow;
use std::time::Duration;

use oudler_engine::with_game;

use super::blocks::Appender;
use super::folder::{RESULTS, Store, TABLES};
use super::header::Header;
use super::replay::AUDIT_TIME;
use crate::error::{RunError, StoreError};
use crate::report::Results;
use crate::run::{Entrant, Run};
use crate::schedule::{Counted, Settings, Tally};

impl Store {
    /// The stored run, ready for [`Store::play`], and extended to `deals` if that is given.
    pub fn run<G: Counted>(&self, variant: G::Variant, deals: Option<u64>) -> Result<Run<G>, StoreError> {
        let Header { settings, bot_timeout, .. } = &self.header;
        let schedule = settings.schedule::<G>(variant)?;
        let entrants = settings.bots.iter().map(|bot| {
            let spec = bot.spec.as_ref().ok_or_else(|| StoreError::OwnAgent(bot.name.clone()))?;
            Ok(Entrant::parse(schedule.deals.variant(), spec)?.named(&bot.name))
        });
        let entrants = entrants.collect::<Result<Vec<_>, StoreError>>()?;
        let mut run = Run::new(schedule.deals, deals.unwrap_or(settings.deals), entrants)?;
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
        let mut tally = Tally::new(&run.schedule, &run.settings);
        let Some(length) = store.recount(&run.schedule, &mut tally, &mut watch)? else {
            return Ok(Results::new(&run.schedule, &run.settings, &tally));
        };
        if tally.left().is_empty() {
            let results =
                Results { timing: store.timing(), ..Results::new(&run.schedule, &run.settings, &tally) };
            store.write_results(&results)?;
            return Ok(results);
        }
        store.audit(&run.schedule, run.machine.kernel, AUDIT_TIME)?;

        // Results that are about to be out of date must not outlast a crash.
        let _ = fs::remove_file(self.dir.join(RESULTS));
        if store.header.settings.deals != run.settings.deals {
            store.header.settings.deals = run.settings.deals;
            store.header.write(&self.dir)?;
        }
        appender.cut(length)?;
        let (played, flushed) = (run.play_on(tally, Some(&mut appender), &mut watch), appender.flush());
        let results = played?;
        flushed.and_then(|()| store.write_results(&results))?;
        Ok(results)
    }

    /// The results of what has been played, and a self-contained HTML page of them with plots.
    pub fn report(&self) -> Result<(Results, String), StoreError> {
        let store = self.reopen()?;
        let settings = &store.header.settings;
        with_game!(store.game, |G, variant| {
            let schedule = settings.schedule::<G>(variant)?;
            let mut tally = Tally::new(&schedule, settings);
            store.recount(&schedule, &mut tally, |_| ControlFlow::Continue(()))?;
            let results = Results { timing: self.timing(), ..Results::new(&schedule, settings, &tally) };
            let page = results.page(&tally, schedule.span());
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
}
