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
use crate::schedule::{Chunk, Role, Schedule, Settings, Tally};
pub use crate::schedule::{Counted, DealSource, Deals, Shard};
use crate::stats::Sprt;
pub use crate::sweep::Axis;
use crate::sweep::points;
pub use crate::workers::Entrant;
use crate::workers::{Halt, Machine, Meter, Players, WorkerPool};

/// A duplicate tournament of every pair of its entrants, or of each [against](Run::against) some rivals; or with only
/// one, self-play. Its results depend on neither the threads nor the kernel.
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
    /// A run of the first `count` of `deals`, rounded up to whole games. Entrants that share a name are
    /// told apart as `rule`, `rule#2` and so on.
    pub fn new(
        deals: Deals<G>,
        count: u64,
        entrants: impl IntoIterator<Item = Entrant<G>>,
    ) -> Result<Self, SetupError> {
        Self::from_source(deals.into(), count, entrants)
    }

    /// The same with deals that may come from a file.
    pub fn from_source(
        deals: DealSource<G>,
        count: u64,
        entrants: impl IntoIterator<Item = Entrant<G>>,
    ) -> Result<Self, SetupError> {
        let mut run = Self::empty(deals, count)?;
        entrants.into_iter().try_for_each(|entrant| run.enter(entrant, Role::Entered).map(drop))?;
        run.lined_up()
    }

    /// A sweep: a copy of the built-in `bot` for each combination of values on the `axes`, each against `rival`.
    ///
    /// ```
    /// use oudler::engine::tarot::{Tarot, Variant};
    /// use oudler::run::{Deals, Entrant, Run};
    ///
    /// let (deals, rule) = (Deals::<Tarot>::new(Variant::FOUR, 1), Entrant::parse(Variant::FOUR, "rule")?);
    /// let results = Run::sweep(deals.into(), 100, &rule, &["garde=40..60+10".parse()?], rule.clone())?.play()?;
    /// assert_eq!(results.points[2].parameters["garde"], 60);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sweep(
        deals: DealSource<G>,
        count: u64,
        bot: &Entrant<G>,
        axes: &[Axis],
        rival: Entrant<G>,
    ) -> Result<Self, SetupError> {
        let mut run = Self::empty(deals, count)?;
        for (entrant, point) in points(bot, axes)? {
            let place = run.enter(entrant, Role::Entered)?;
            run.settings.bots[place].point = Some(point);
        }
        run.enter(rival, Role::Rival)?;
        run.lined_up()
    }

    fn empty(deals: DealSource<G>, count: u64) -> Result<Self, SetupError> {
        Ok(Self {
            settings: Settings::new(&deals, count)?,
            schedule: Schedule::new(deals, 1, Vec::new()),
            entrants: Vec::new(),
            machine: Machine::default(),
            allows_changed: false,
            audits_own: false,
        })
    }

    fn enter(&mut self, entrant: Entrant<G>, role: Role) -> Result<usize, SetupError> {
        if !entrant.plays(self.schedule.deals.variant()) {
            return Err(SetupError::Variant(entrant.name().to_owned()));
        }
        let place = self.settings.enter(entrant.name(), entrant.spec(), role)?;
        self.entrants.insert(place, entrant.named(&self.settings.bots[place].name));
        Ok(place)
    }

    /// Itself with the tables that its settings call for.
    pub(crate) fn lined_up(self) -> Result<Self, SetupError> {
        self.settings.check()?;
        Ok(Self { schedule: Schedule::of(self.schedule.deals, &self.settings), ..self })
    }

    /// Has each entrant meet only these `rivals`. One of them that is already among several entrants, under the same
    /// name, is not entered again.
    pub fn against(mut self, rivals: impl IntoIterator<Item = Entrant<G>>) -> Result<Self, SetupError> {
        let entered = self.settings.entered();
        for rival in rivals {
            match self.entrants.iter().position(|it| it.name() == rival.name() && it.spec() == rival.spec()) {
                Some(place) if place >= entered => {}
                Some(place) if entered > 1 => self.settings.bots[place].role = Role::EnteredRival,
                _ => _ = self.enter(rival, Role::Rival)?,
            }
        }
        self.lined_up()
    }

    /// The same run as if these had been entered too. A [stored](crate::store::Store::play) one then plays only their
    /// pairs.
    pub fn joined_by(mut self, entrants: impl IntoIterator<Item = Entrant<G>>) -> Result<Self, SetupError> {
        for entrant in entrants {
            if self.entrants.len() == 1 {
                return Err(SetupError::Request(
                    "self-play has no pairs to add to: begin a tournament".to_owned(),
                ));
            } else if self.entrant(entrant.name()).is_some() {
                let fault = format!(
                    "the run already has a bot named `{}`: to add another, name it with NAME=",
                    entrant.name()
                );
                return Err(SetupError::Request(fault));
            }
            self.enter(entrant, Role::Entered)?;
        }
        self.lined_up()
    }

    /// Gives the ratings relative to the entrant of this name.
    pub fn anchor(mut self, name: &str) -> Result<Self, SetupError> {
        self.settings.place_of(name)?;
        self.settings.anchor = Some(name.to_owned());
        Ok(self)
    }

    /// Gives each edge a second time, less the luck of the cards that had not been looked at where a bid differed. That
    /// has the same mean, and often a narrower interval.
    pub fn adjusted(mut self) -> Result<Self, SetupError> {
        self.settings.adjusts = true;
        self.lined_up()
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

    /// The entrant of this name.
    pub fn entrant(&self, name: &str) -> Option<&Entrant<G>> {
        self.entrants.iter().find(|entrant| entrant.name() == name)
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
        self.play_on(&mut Tally::new(&self.schedule, &self.settings), None, &mut watch)
    }

    /// Plays whatever `tally` lacks, and hands it to `keeper` in order.
    pub(crate) fn play_on(
        &self,
        tally: &mut Tally,
        mut keeper: Option<&mut dyn Keeper>,
        watch: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Results, RunError> {
        let (start, mut meters, bots) =
            (Instant::now(), self.meters(), Vec::from_iter(0..self.entrants.len()));
        let (slots, keeps) = (tally.left(), keeper.is_some());
        self.play_slots(&self.schedule, &bots, slots, keeps, &mut meters, &mut |chunk| {
            if chunk.is_none() && watch(tally.samples() * self.schedule.span()).is_break() {
                return Err(Halt::Interrupted);
            }
            keeper.iter_mut().try_for_each(|keeper| keeper.keep(chunk.as_ref())).map_err(Halt::Failed)?;
            chunk.iter().for_each(|chunk| tally.add(chunk));
            // A sequential test may end the run here.
            if tally.left().is_empty() { Err(Halt::Interrupted) } else { Ok(()) }
        })?;
        Ok(Results::new(&self.schedule, &self.settings, tally).timed(Some(self.timing(start, meters))))
    }

    /// Plays these `slots` of a `schedule` whose bots are the entrants at the places `bots`, and adds to their `meters`.
    /// `gather` gets each chunk in order, and `None` many times a second. Its error stops the play.
    pub(crate) fn play_slots(
        &self,
        schedule: &Schedule<G>,
        bots: &[usize],
        slots: Range<u64>,
        keeps_codes: bool,
        meters: &mut [Meter],
        gather: &mut dyn FnMut(Option<Chunk>) -> Result<(), Halt>,
    ) -> Result<(), RunError> {
        let pool = WorkerPool::new(self.machine, slots.end - slots.start, schedule.span())?;
        let entrants: Vec<_> = bots.iter().map(|&bot| self.entrants[bot].clone()).collect();
        let job = |players: &mut Players<G>, slots: Range<u64>| {
            let mut counter = schedule.counter(slots.clone(), keeps_codes);
            players.play(schedule, slots, &mut |place, dealt, deal| counter.add(place, dealt, deal))?;
            Ok((counter.chunks, players.take_meters()))
        };
        let played =
            pool.for_a_run(schedule.lineup.tables_of_a_pair()).play(&entrants, slots, &job, &mut |played| {
                let Some((chunks, spent)) = played else { return gather(None) };
                bots.iter().zip(spent).for_each(|(&bot, meter)| meters[bot] += meter);
                chunks.into_iter().try_for_each(|chunk| gather(Some(chunk)))
            });
        if let Err(Halt::Failed(error)) = played { Err(error) } else { Ok(()) }
    }

    /// A meter at zero for each entrant.
    pub(crate) fn meters(&self) -> Vec<Meter> {
        vec![Meter::default(); self.entrants.len()]
    }

    /// The timing of the play since `start`, in which the entrants ran up these `meters`.
    pub(crate) fn timing(&self, start: Instant, meters: Vec<Meter>) -> Timing {
        let Machine { threads, kernel, .. } = self.machine;
        let timing = Timing::new(start.elapsed(), threads, kernel);
        timing.with_bots(self.entrants.iter().zip(meters).map(|(entrant, meter)| {
            let quick = entrant.built_in().filter(|_| entrant.is_quick());
            let meter = quick.map_or(meter, |spec| Meter::of_self_play(spec, &self.schedule.deals, kernel));
            (entrant.name(), meter.seconds_per_move())
        }))
    }
}

/// Something that keeps the tables of a run.
pub(crate) trait Keeper {
    /// Takes the next tables. It is also called with none, now and then, so that it can flush by the clock.
    fn keep(&mut self, chunk: Option<&Chunk>) -> Result<(), RunError>;
}
