//! Taking up a stored run: to play the rest of it, or to report on it.

use std::ops::ControlFlow;
use std::time::Duration;

use oudler_engine::with_game;
use serde_json::Value;

use super::blocks::Appender;
use super::folder::{Store, TABLES, timing_of};
use super::header::Header;
use super::replay::recount;
use super::steps::BlockStream;
use super::sums::SumsWriter;
use crate::error::{RunError, StoreError};
use crate::report::Results;
use crate::run::{Entrant, Keeper, Run};
use crate::schedule::{Chunk, Counted, OWN_AGENT, Schedule, Settings, Tally};
use crate::workers::Machine;

impl Store {
    /// `variant`, which is that of its [game](Store::game), under the run's rules.
    pub fn variant<G: Counted>(&self, variant: G::Variant) -> Result<G::Variant, StoreError> {
        Ok(self.header.settings.seeded::<G>(variant)?.variant())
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
        let schedule = self.schedule::<G>(variant)?;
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
        let mut run = Run::from_source(schedule.deals, deals.unwrap_or(settings.deals), entrants)?;
        run.settings = Settings { game: run.settings.game, deals: run.settings.deals, ..settings.clone() };
        run.audits_own = true;
        Ok(Duration::try_from_secs_f64(*bot_timeout).into_iter().fold(run.lined_up()?, Run::bot_timeout))
    }

    /// Plays and keeps whatever the folder lacks of `run`, as [`Run::play_watched`] does. `run` is the stored one,
    /// perhaps with another number of deals or [joined by](Run::joined_by) more bots. However this ends, a later call
    /// takes up from there.
    pub fn play<G: Counted>(
        &self,
        run: &Run<G>,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Results, RunError> {
        let first_tag =
            self.reopen().map(|it| it.header.earlier.first().map_or(it.header.tag(), |first| first.tag))?;
        let mut tables = Appender::lock(&self.dir.join(TABLES), first_tag)?;
        let stored = self.reopen()?;
        let store = stored.admit(run)?;
        if !store.header.earlier.is_empty() {
            return store.play_steps(&stored, run, tables, &mut watch);
        }
        let (step, mut tally) =
            (store.steps(&run.schedule).remove(0), Tally::new(&run.schedule, &store.header.settings));
        let mut sums = run.schedule.lineup.is_by_sample.then(|| SumsWriter::create(&step)).transpose()?;
        let mut blocks = if sums.is_some() { step.blocks() } else { step.restore(&mut tally) }?;
        let flow = recount(&run.schedule, (&mut blocks, &step.tables), run.machine.threads, &mut |chunks| {
            for chunk in chunks {
                sums.iter_mut().try_for_each(|sums| sums.add(&chunk))?;
                tally.add(&chunk);
            }
            Ok(watch(tally.samples() * run.schedule.span()))
        })?;
        let results = Results::new(&run.schedule, &run.settings, &tally);
        if flow.is_break() && !results.complete {
            return Ok(results);
        }
        let mut results = store.reconcile(&store.last_results(), results)?;
        if !results.complete
            && !run.allows_changed
            && store.audit_watched(run, false, &mut || watch(results.deals))?.is_break()
        {
            return Ok(results);
        }
        if !results.complete || stored.header.settings.deals > run.settings.deals {
            store.outdate()?;
            if stored.header.settings.deals != run.settings.deals {
                store.header.write(&self.dir)?;
            }
        }
        let mut counted = blocks.mark;
        if !results.complete {
            if sums.is_none() {
                drop(std::fs::remove_file(&step.sums));
            }
            tables.cut(blocks.mark)?;
            let played = run.play_on(&mut tally, Some(&mut (&mut tables, &mut sums)), &mut watch);
            let flushed = tables.flush();
            results = played?;
            flushed?;
            counted = tables.mark;
        }
        // A recount that was broken off may have read blocks that it did not count.
        if flow.is_continue() {
            step.save(&tally, counted);
        }
        sums.iter_mut().try_for_each(SumsWriter::flush)?;
        store.publish(&results)?;
        Ok(results)
    }

    /// The results of what has been played, and a self-contained HTML page of them with plots.
    pub fn report(&self) -> Result<(Results, String), StoreError> {
        let results = self.results()?;
        let page = results.page();
        Ok((results, page))
    }

    /// Those results alone.
    pub fn results(&self) -> Result<Results, StoreError> {
        let (last, store) = (self.last_results(), self.reopen()?);
        Self { header: store.header, game: store.game, ..self.clone() }.recounted(&last)
    }

    /// The results of its tables, which must agree with the `last` ones.
    pub(super) fn recounted(&self, last: &Value) -> Result<Results, StoreError> {
        let anchor = self.anchor.clone().or_else(|| self.header.settings.anchor.clone());
        let settings = &Settings { anchor, ..self.header.settings.clone() };
        with_game!(self.game, |G, variant| {
            let mut schedule = self.schedule::<G>(variant)?;
            schedule.adjusts |= self.adjusts;
            let mut tally = Tally::new(&schedule, settings);
            let blocks = match &self.steps(&schedule)[..] {
                [only] => Box::new(only.restore(&mut tally)?),
                _ => self.blocks(&schedule)?,
            };
            self.count_into(&schedule, blocks, &mut tally)?;
            self.check_length(last, tally.samples() * schedule.span())?;
            self.reconcile(last, Results::new(&schedule, settings, &tally))
        })
    }

    /// Adds some of its `blocks` to `tally`.
    pub(super) fn count_into<G: Counted>(
        &self,
        schedule: &Schedule<G>,
        mut blocks: BlockStream,
        tally: &mut Tally,
    ) -> Result<(), StoreError> {
        let blocks = (&mut blocks as _, &*self.dir.join(TABLES));
        recount(schedule, blocks, Machine::default().threads, &mut |chunks| {
            chunks.iter().for_each(|chunk| tally.add(chunk));
            Ok(ControlFlow::Continue(()))
        })
        .map(drop)
    }

    /// Checks that `run` continues the stored one, and gives the store as it is to be.
    fn admit<G: Counted>(&self, run: &Run<G>) -> Result<Self, StoreError> {
        let (stored, settings) = (&self.header.settings, &run.settings);
        let alike = Settings {
            deals: stored.deals,
            sprt_knows_scale: stored.sprt_knows_scale,
            ..settings.as_when(stored.entered())
        };
        if let Some(difference) = stored.difference(&alike) {
            return Err(StoreError::Different(difference));
        } else if settings.shard != stored.shard {
            return Err(StoreError::Different("the shards differ".to_owned()));
        } else if stored.bots.len() == 1 && settings.bots.len() > 1 {
            return Err(StoreError::Different("one is self-play, and the other a tournament".to_owned()));
        } else if settings.deals != stored.deals && stored.shard.is_some() {
            return Err(StoreError::ShardExtended);
        } else if settings.deals < stored.deals {
            let first = self.steps(&run.schedule).remove(0);
            let played = first.end()?.div_ceil(first.schedule.lineup.width()) * run.schedule.span();
            if settings.deals < played {
                return Err(StoreError::Shortened(played));
            }
        }
        let mut store = self.clone();
        store.header.settings.deals = settings.deals;
        if settings.bots.len() > stored.bots.len() {
            store.header.grow(settings, timing_of(&self.last_results()));
        }
        Ok(store)
    }
}

/// The tables, and the sums of a league.
impl Keeper for (&mut Appender, &mut Option<SumsWriter>) {
    fn keep(&mut self, chunk: Option<&Chunk>) -> Result<(), RunError> {
        self.0.keep(chunk)?;
        Ok(self.1.as_mut().zip(chunk).map_or(Ok(()), |(sums, chunk)| sums.add(chunk))?)
    }
}
