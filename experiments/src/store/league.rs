//! Playing a run that bots were added to. Its steps are played in turn, and the last is counted together with the sums
//! of the others.

use std::fs;
use std::ops::ControlFlow;
use std::time::Instant;

use serde_json::Value;

use super::blocks::{Appender, Mark};
use super::folder::{RESULTS, Store, TABLES};
use super::replay::recount;
use super::steps::{Step, owners};
use super::sums::{Sums, SumsWriter};
use crate::error::{RunError, StoreError};
use crate::report::Results;
use crate::run::{Keeper, Run};
use crate::schedule::{Chunk, Counted, Outcome, Tally};
use crate::workers::{Halt, Meter};

type Watch<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

impl Store {
    /// Takes out the bots that were added last, with their tables, and gives the results of the rest. It plays nothing.
    pub fn undo_add(&self) -> Result<Results, StoreError> {
        let _lock = Appender::lock(&self.dir.join(TABLES), 0)?;
        let mut store = self.reopen()?;
        let files = store.files(store.header.earlier.len());
        let earlier = store
            .header
            .shrink()
            .ok_or_else(|| StoreError::Request("no bot was added to this run".to_owned()))?;
        let results = store.recounted(&Value::Null)?.timed(earlier.timing);
        store.outdate()?;
        store.header.write(&store.dir)?;
        files.iter().for_each(|file| drop(fs::remove_file(file)));
        store.publish(&results).map(|()| results)
    }

    /// Plays what the steps of `run` lack. `lock` is the right to write the first, and `stored` has the settings that
    /// are on the disk.
    pub(super) fn play_steps<G: Counted>(
        &self,
        stored: &Self,
        run: &Run<G>,
        mut lock: Appender,
        watch: Watch<'_>,
    ) -> Result<Results, RunError> {
        let (start, steps, mut meters) = (Instant::now(), self.steps(&run.schedule), run.meters());
        let (is_adding, last_results) =
            (self.header.earlier.len() > stored.header.earlier.len(), stored.last_results());
        // Only an addition goes by the sums alone, so a plain resume still checks every table.
        let is_summed = |step: &Step<G>| is_adding && Sums::are_whole(step);
        let (last, earlier) = steps.split_last().expect("a run has a step");
        let unsummed: Vec<_> = earlier.iter().filter(|step| !is_summed(step)).collect();
        let mut is_complete = !is_adding;
        for step in unsummed.iter().copied().chain((!is_adding).then_some(last)) {
            is_complete &= step.end()? == step.slots.end;
        }
        if !is_complete {
            if !run.allows_changed && stored.audit_watched(run, is_adding, &mut || watch(0))?.is_break() {
                return Ok(Results::new(
                    &run.schedule,
                    &run.settings,
                    &Tally::new(&run.schedule, &run.settings),
                ));
            }
            self.outdate()?;
        }
        if is_adding {
            Self::keep_files(&self.dir, &run.entrants, &run.schedule.deals)?;
            Appender::lock(&last.tables, last.tag)?.cut(Mark::default())?;
        }
        self.header.write(&self.dir)?;

        let mut flow = ControlFlow::Continue(());
        for step in unsummed {
            let mut own = (step.tables != steps[0].tables)
                .then(|| Appender::lock(&step.tables, step.tag))
                .transpose()?;
            flow = complete(step, own.as_mut().unwrap_or(&mut lock), run, &mut meters, &mut drop, watch)?;
            if flow.is_break() {
                break;
            }
        }
        let mut join = Join::new(run, &steps);
        if flow.is_continue() {
            let mut appender = Appender::lock(&last.tables, last.tag)?;
            _ = complete(last, &mut appender, run, &mut meters, &mut |chunk| join.add(chunk), watch)?;
        } else {
            join.add_sums(last);
        }
        let results = Results::new(&run.schedule, &run.settings, &join.tally);
        let results = match is_complete {
            true => self.reconcile(&last_results, results)?,
            false => results.timed(Some(
                run.timing(start, meters).or(self.header.earlier.last().and_then(|it| it.timing.as_ref())),
            )),
        };
        // A recount that was broken off says nothing new of a run that was whole.
        if results.complete || !self.dir.join(RESULTS).exists() {
            self.publish(&results)?;
        }
        Ok(results)
    }
}

/// Counts what `step` has and plays the rest. It writes the step's sums, and hands each chunk to `gather`.
fn complete<G: Counted>(
    step: &Step<G>,
    tables: &mut Appender,
    run: &Run<G>,
    meters: &mut [Meter],
    gather: &mut dyn FnMut(Chunk),
    watch: Watch<'_>,
) -> Result<ControlFlow<()>, RunError> {
    let (mut blocks, mut sums, mut next) = (step.blocks()?, SumsWriter::create(step)?, step.slots.start);
    let mut watch =
        |next: u64| watch((next - step.slots.start) / step.schedule.lineup.width() * step.schedule.span());
    let mut take = |chunk: Chunk, next: &mut u64| {
        *next = chunk.slots.end;
        sums.add(&chunk).map(|()| gather(chunk))
    };
    let flow = recount(&step.schedule, (&mut blocks, &step.tables), run.machine.threads, &mut |chunks| {
        chunks.into_iter().try_for_each(|chunk| take(chunk, &mut next)).map(|()| watch(next))
    })?;
    if flow.is_continue() && next < step.slots.end {
        tables.cut(blocks.mark)?;
        let played =
            run.play_slots(&step.schedule, &step.bots, next..step.slots.end, true, meters, &mut |chunk| {
                if chunk.is_none() && watch(next).is_break() {
                    return Err(Halt::Interrupted);
                }
                tables.keep(chunk.as_ref()).map_err(Halt::Failed)?;
                chunk
                    .map_or(Ok(()), |chunk| take(chunk, &mut next))
                    .map_err(|error| Halt::Failed(error.into()))
            });
        let flushed = tables.flush();
        played.and(flushed.map_err(RunError::from))?;
    }
    sums.flush()?;
    Ok(if next == step.slots.end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
}

/// Puts each sample of the last step together with the same sample of the others, and counts the whole.
struct Join {
    tally: Tally,
    /// Each step's sums, and its outcomes of the sample at hand.
    earlier: Vec<(Sums, Vec<Outcome>)>,
    owners: Vec<usize>,
    /// The slots of a sample, in the last step and in the whole.
    widths: [u64; 2],
    /// The outcomes of one pair's tables.
    each: usize,
    /// The sample at hand: the last step's outcomes, and the entries.
    own: Vec<Outcome>,
    chunk: Chunk,
}

impl Join {
    fn new<G: Counted>(run: &Run<G>, steps: &[Step<G>]) -> Self {
        let (whole, last) = (&run.schedule, steps.len() - 1);
        Self {
            tally: Tally::new(whole, &run.settings),
            earlier: steps[..last].iter().map(|step| (Sums::open(step), Vec::new())).collect(),
            owners: owners(whole, steps),
            widths: [steps[last].schedule.lineup.width(), whole.lineup.width()],
            each: (whole.lineup.tables_of_a_pair() * whole.span()) as usize,
            own: Vec::new(),
            chunk: Chunk::default(),
        }
    }

    fn add(&mut self, chunk: Chunk) {
        self.own.extend(chunk.outcomes);
        self.chunk.open.extend(chunk.open);
        if chunk.slots.end.is_multiple_of(self.widths[0]) {
            self.close();
        }
    }

    /// Takes the samples of the `last` step from its sums.
    fn add_sums<G: Counted>(&mut self, last: &Step<G>) {
        let mut sums = Sums::open(last);
        while sums.read(&mut self.own, &mut self.chunk.open).and_then(|()| self.close()).is_some() {}
    }

    /// Counts the sample at hand, unless a step lacks it.
    fn close(&mut self) -> Option<()> {
        let counted = self.count();
        self.own.clear();
        self.chunk.open.clear();
        counted
    }

    fn count(&mut self) -> Option<()> {
        let Self { tally, earlier, own, chunk, .. } = self;
        for (sums, outcomes) in earlier.iter_mut() {
            outcomes.clear();
            sums.read(outcomes, &mut chunk.open)?;
        }
        let by_step = earlier.iter().map(|(_, outcomes)| outcomes).chain([&*own]);
        let mut pairs: Vec<_> = by_step.map(|outcomes| outcomes.chunks_exact(self.each)).collect();
        chunk.outcomes.clear();
        for &owner in &self.owners {
            chunk.outcomes.extend_from_slice(pairs[owner].next()?);
        }
        let start = tally.left().start;
        chunk.slots = start..start + self.widths[1];
        tally.add(chunk);
        Some(())
    }
}
