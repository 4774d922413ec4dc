//! Duplicate tournaments and self-play. A [`Run`] is some [`Entrant`]s and the [`Deals`] that they play.
//!
//! ```
//! use oudler::engine::tarot::{Tarot, Variant};
//! use oudler::run::{Deals, Entrant, Run};
//!
//! let bots = [Entrant::parse(Variant::FOUR, "rule")?, Entrant::parse(Variant::FOUR, "random")?];
//! let results = Run::new(Deals::<Tarot>::new(Variant::FOUR, 1), 100, bots)?.play()?;
//! assert!(results.pairs[0].edge.low > Some(0.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use oudler_engine::Kernel;

pub use crate::error::{RunError, SetupError};
use crate::report::{Results, Timing};
use crate::schedule::{Chunk, Schedule, Settings, Tally};
pub use crate::schedule::{Counted, Deals, Shard};
use crate::stats::Sprt;
pub use crate::workers::Entrant;
use crate::workers::{Halt, Machine, Players, WorkerPool};

/// A duplicate tournament of every pair of its entrants or, with only one, self-play. Its results
/// depend on neither the threads nor the kernel.
#[derive(Clone, Debug)]
pub struct Run<G: Counted> {
    pub(crate) schedule: Schedule<G>,
    pub(crate) entrants: Vec<Entrant<G>>,
    pub(crate) settings: Settings,
    pub(crate) machine: Machine,
    pub(crate) allows_changed: bool,
    /// Whether a resume also checks the agents that have no spec.
    pub(crate) audits_own: bool,
}

impl<G: Counted> Run<G> {
    /// The most entrants in one run.
    const ENTRANTS: usize = 32;

    /// A run of the first `count` of `deals`, rounded up to whole games. Entrants that share a name are
    /// told apart as `rule`, `rule#2` and so on.
    pub fn new(
        deals: Deals<G>,
        count: u64,
        entrants: impl IntoIterator<Item = Entrant<G>>,
    ) -> Result<Self, SetupError> {
        let entrants: Vec<_> = entrants.into_iter().collect();
        if !(1..=Self::ENTRANTS).contains(&entrants.len()) {
            return Err(SetupError::Entrants { found: entrants.len(), most: Self::ENTRANTS });
        }
        if let Some(stranger) = entrants.iter().find(|entrant| !entrant.plays(deals.variant())) {
            return Err(SetupError::Variant(stranger.name().to_owned()));
        }
        let settings =
            Settings::new(&deals, count, entrants.iter().map(|entrant| (entrant.name(), entrant.spec())))?;
        let entrants: Vec<_> =
            entrants.into_iter().zip(&settings.bots).map(|(entrant, bot)| entrant.named(&bot.name)).collect();
        Ok(Self {
            schedule: Schedule::new(deals, entrants.len()),
            entrants,
            settings,
            machine: Machine::default(),
            allows_changed: false,
            audits_own: false,
        })
    }

    /// Plays on this many threads, in place of all.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { machine: Machine { threads, ..self.machine }, ..self }
    }

    /// Plays on this kernel, in place of the fastest.
    #[must_use]
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { machine: Machine { kernel, ..self.machine }, ..self }
    }

    /// Gives an outside bot this long for each answer, in place of 30 seconds.
    #[must_use]
    pub fn bot_timeout(self, bot_timeout: Duration) -> Self {
        Self { machine: Machine { bot_timeout, ..self.machine }, ..self }
    }

    /// Whether a stored run may go on with bots that no longer decide as they did in it.
    #[must_use]
    pub fn allow_changed_bots(self, allows_changed: bool) -> Self {
        Self { allows_changed, ..self }
    }

    /// Plays only one part of the deals.
    pub fn shard(mut self, shard: Shard) -> Result<Self, SetupError> {
        self.settings.shard = Some(shard);
        self.settings.check().map(|()| self)
    }

    /// Stops as soon as `test` has a verdict on the first entrant's edge over the second.
    pub fn sprt(mut self, test: Sprt) -> Result<Self, SetupError> {
        (self.settings.sprt, self.settings.sprt_knows_scale) = (Some(test), true);
        self.settings.check().map(|()| self)
    }

    /// Its entrants, under the names that the results give them.
    pub fn entrants(&self) -> &[Entrant<G>] {
        &self.entrants
    }

    /// How many deals it plays, unless it stops early.
    pub fn deals(&self) -> u64 {
        let samples = self.settings.samples(self.schedule.span());
        (samples.end - samples.start) * self.schedule.span()
    }

    /// Plays it to the end.
    pub fn play(&self) -> Result<Results, RunError> {
        self.play_watched(|_| ControlFlow::Continue(()))
    }

    /// Plays it, telling `watch` many times a second how many deals are done. If `watch` breaks, the
    /// results are those of the deals so far.
    pub fn play_watched(&self, mut watch: impl FnMut(u64) -> ControlFlow<()>) -> Result<Results, RunError> {
        self.play_on(Tally::new(&self.schedule, &self.settings), None, &mut watch)
    }

    /// Plays whatever `tally` lacks, and hands it to `keeper` in order.
    pub(crate) fn play_on(
        &self,
        mut tally: Tally,
        mut keeper: Option<&mut dyn Keeper>,
        watch: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Results, RunError> {
        let (start, schedule, left, keeps) = (Instant::now(), &self.schedule, tally.left(), keeper.is_some());
        let pool =
            WorkerPool::new(self.machine, left.end - left.start, schedule.lineup.width(), schedule.span())?
                .sharing(schedule.lineup.tables_of_a_pair());
        let job = |players: &mut Players<G>, slots: Range<u64>| {
            let mut counter = schedule.counter(slots.clone(), keeps);
            players.play(schedule, slots, &mut |place, dealt, deal| counter.add(place, dealt, deal))?;
            Ok(counter.chunks)
        };
        let mut keep = |chunk: Option<&Chunk>| {
            keeper.iter_mut().try_for_each(|keeper| keeper.keep(chunk)).map_err(Halt::Failed)
        };
        let mut gather = |chunks: Option<Vec<Chunk>>| {
            let Some(chunks) = chunks else {
                let wanted = watch(tally.samples() * schedule.span()).is_continue();
                return if wanted { keep(None) } else { Err(Halt::Interrupted) };
            };
            for chunk in chunks {
                keep(Some(&chunk))?;
                tally.add(chunk);
                // A sequential test may end the run here.
                if tally.left().is_empty() {
                    return Err(Halt::Interrupted);
                }
            }
            Ok(())
        };
        if let Err(Halt::Failed(error)) = pool.play(&self.entrants, left, &job, &mut gather) {
            return Err(error);
        }
        let timing = Timing::new(start.elapsed(), self.machine.threads, self.machine.kernel);
        Ok(Results { timing: Some(timing), ..Results::new(&self.schedule, &self.settings, &tally) })
    }
}

/// Something that keeps the tables of a run.
pub(crate) trait Keeper {
    /// Takes the next tables. It is also called with none, now and then, so that it can flush by the clock.
    fn keep(&mut self, chunk: Option<&Chunk>) -> Result<(), RunError>;
}
