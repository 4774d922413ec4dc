//! Taking up a stored run: to play the rest of it, or to report on it.

use std::fs;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use oudler_engine::with_game;

use super::blocks::Appender;
use super::folder::{REPORT, RESULTS, Store, TABLES};
use super::header::Header;
use crate::error::{RunError, StoreError};
use crate::file::write_whole;
use crate::report::Results;
use crate::run::{Entrant, Run};
use crate::schedule::{Counted, OWN_AGENT, Settings, Tally};
use crate::workers::Machine;

/// What stands in for the page of a run while it is extended.
const UNFINISHED: &str = "<!DOCTYPE html>\n<title>Unfinished</title>\n<p>This run has more deals to play. \
    <code>oudler resume</code> writes this page again at the end, and <code>oudler report</code> does so at once.\n";

impl Store {
    /// `variant`, which is that of its [game](Store::game), under the run's rules.
    pub fn variant<G: Counted>(&self, variant: G::Variant) -> Result<G::Variant, StoreError> {
        Ok(self.header.settings.schedule::<G>(variant)?.deals.variant())
    }

    /// The stored run, ready for [`Store::play`], and set to `deals` in all if that is given.
    pub fn run<G: Counted>(&self, variant: G::Variant, deals: Option<u64>) -> Result<Run<G>, StoreError> {
        self.run_with(variant, deals, &[])
    }

    /// The same for a run that had agents of your own, which are found among `own` by their names. Like the other
    /// bots, they must still decide as they did. Any other entrant in `own` must be the stored one of its name.
    pub fn run_with<G: Counted>(
        &self,
        variant: G::Variant,
        deals: Option<u64>,
        own: &[Entrant<G>],
    ) -> Result<Run<G>, StoreError> {
        let Header { settings, bot_timeout, .. } = &self.header;
        let schedule = settings.schedule::<G>(variant)?;
        for (name, spec) in own.iter().map(|entrant| (entrant.name(), entrant.spec())) {
            let fault = match settings.bots.iter().find(|bot| bot.name == name) {
                None => format!("it has no bot named `{name}`"),
                Some(bot) if bot.spec != spec => {
                    format!("its bot `{name}` is {}", bot.spec.as_deref().unwrap_or(OWN_AGENT))
                }
                Some(_) => continue,
            };
            return Err(StoreError::Different(fault));
        }
        let entrants = settings.bots.iter().map(|bot| {
            let Some(spec) = &bot.spec else {
                let given = own.iter().find(|entrant| entrant.name() == bot.name);
                return given.cloned().ok_or_else(|| StoreError::OwnAgent(bot.name.clone()));
            };
            Ok(Entrant::parse_with_copies(schedule.deals.variant(), spec, Some(&self.dir))?.named(&bot.name))
        });
        let entrants = entrants.collect::<Result<Vec<_>, StoreError>>()?;
        let mut run = Run::new(schedule.deals, deals.unwrap_or(settings.deals), entrants)?;
        run.settings = Settings { game: run.settings.game, deals: run.settings.deals, ..settings.clone() };
        run.audits_own = true;
        Ok(Duration::try_from_secs_f64(*bot_timeout).into_iter().fold(run, Run::bot_timeout))
    }

    /// Plays and keeps whatever the folder lacks of `run`, as [`Run::play_watched`] does. `run` is the
    /// stored one, perhaps with another number of deals. However this ends, a later call takes up from there.
    pub fn play<G: Counted>(
        &self,
        run: &Run<G>,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Results, RunError> {
        let mut appender = Appender::lock(&self.dir.join(TABLES), self.header.tag())?;
        let mut store = self.reopen()?;
        store.admit(run)?;
        let mut tally = Tally::new(
            &run.schedule,
            &Settings { deals: run.settings.deals, ..store.header.settings.clone() },
        );
        let so_far = |tally: &Tally| Results::new(&run.schedule, &run.settings, tally);
        let Some(length) = store.recount(&run.schedule, &mut tally, run.machine.threads, &mut watch)? else {
            return Ok(so_far(&tally));
        };
        let results = store.reconcile(&store.last_results(), so_far(&tally))?;
        if !results.complete
            && !run.allows_changed
            && store.audit_watched(run, &mut || watch(results.deals))?.is_break()
        {
            return Ok(results);
        }
        let report = self.dir.join(REPORT);
        let had_report = report.exists();
        if !results.complete || store.header.settings.deals > run.settings.deals {
            // What is about to be out of date must not outlast a crash.
            drop(fs::remove_file(self.dir.join(RESULTS)));
            if had_report {
                write_whole(&report, UNFINISHED).map_err(StoreError::io(&report))?;
            }
            if store.header.settings.deals != run.settings.deals {
                store.header.settings.deals = run.settings.deals;
                store.header.write(&self.dir)?;
            }
        }
        if results.complete {
            store.write_results(&results)?;
            return Ok(results);
        }
        appender.cut(length)?;
        let (played, flushed) = (run.play_on(tally, Some(&mut appender), &mut watch), appender.flush());
        let results = played?;
        flushed.and_then(|()| store.write_results(&results))?;
        if had_report && results.complete {
            write_whole(&report, store.report_on(run.machine.threads)?.1).map_err(StoreError::io(&report))?;
        }
        Ok(results)
    }

    /// The results of what has been played, and a self-contained HTML page of them with plots.
    pub fn report(&self) -> Result<(Results, String), StoreError> {
        self.report_on(Machine::default().threads)
    }

    fn report_on(&self, threads: NonZeroUsize) -> Result<(Results, String), StoreError> {
        let (last, store) = (self.last_results(), self.reopen()?);
        let settings = &store.header.settings;
        with_game!(store.game, |G, variant| {
            let schedule = settings.schedule::<G>(variant)?;
            let mut tally = Tally::new(&schedule, settings);
            store.recount(&schedule, &mut tally, threads, &mut |_| ControlFlow::Continue(()))?;
            store.check_length(&last, tally.samples() * schedule.span())?;
            let results = store.reconcile(&last, Results::new(&schedule, settings, &tally))?;
            let page = results.page(&tally, schedule.span());
            Ok((results, page))
        })
    }

    /// Checks that `run` continues the stored one.
    fn admit<G: Counted>(&self, run: &Run<G>) -> Result<(), StoreError> {
        let (stored, settings) = (&self.header.settings, &run.settings);
        let alike =
            Settings { deals: stored.deals, sprt_knows_scale: stored.sprt_knows_scale, ..settings.clone() };
        if let Some(difference) = stored.difference(&alike) {
            return Err(StoreError::Different(difference));
        } else if settings.shard != stored.shard {
            return Err(StoreError::Different("the shards differ".to_owned()));
        } else if settings.deals != stored.deals && stored.shard.is_some() {
            return Err(StoreError::ShardExtended);
        } else if settings.deals < stored.deals {
            let end =
                self.blocks(&run.schedule)?.try_fold(0, |_, block| block.map(|block| block.slots.end))?;
            let played = end.div_ceil(run.schedule.lineup.width()) * run.schedule.span();
            return if settings.deals < played { Err(StoreError::Shortened(played)) } else { Ok(()) };
        }
        Ok(())
    }
}
