//! The time that each bot takes over its moves.

use std::ops::AddAssign;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use oudler_agents::{Agent, AgentError, Spec, play_turn};
use oudler_engine::{Game, Kernel, View};

use crate::schedule::{Counted, DealSource};

/// A bot's thinking time, and its moves, forced ones included.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meter {
    pub(super) nanoseconds: u64,
    pub(super) moves: u64,
}

impl Meter {
    pub(crate) fn seconds_per_move(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.nanoseconds as f64 / 1e9 / self.moves as f64)
    }

    /// Times `bot` over some whole deals in every seat. It is for the bots whose moves are quicker than a look at the
    /// clock.
    pub(crate) fn of_self_play<G: Counted>(bot: &Spec<G>, deals: &DealSource<G>, kernel: Kernel) -> Self {
        const DEALS: u64 = 32;
        let (mut agent, mut moves, start) = (bot.build(kernel), 0, processor_time());
        for sample in 0..DEALS.div_ceil(deals.span()) {
            let mut series = deals.series(sample % deals.count().unwrap_or(DEALS));
            kernel.accelerate(
                #[inline(always)]
                || {
                    while series.deal().to_move().is_some() || series.advance() {
                        let streams = series.streams();
                        play_turn(series.deal_mut(), streams, &mut *agent)
                            .expect("a built-in bot never fails");
                        moves += 1;
                    }
                },
            );
        }
        Self { nanoseconds: (processor_time() - start).as_nanos() as u64, moves }
    }
}

impl AddAssign for Meter {
    fn add_assign(&mut self, other: Self) {
        self.nanoseconds += other.nanoseconds;
        self.moves += other.moves;
    }
}

/// The nanoseconds that one bot has thought on one thread.
#[derive(Clone, Default)]
pub(super) struct Spent(Arc<AtomicU64>);

impl Spent {
    pub(super) fn add(&self, nanoseconds: u64) {
        self.0.fetch_add(nanoseconds, Relaxed);
    }

    pub(super) fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub(super) fn take(&self) -> u64 {
        self.0.swap(0, Relaxed)
    }

    /// Adds the time of `work`, by this `clock`.
    pub(super) fn time<T>(&self, clock: Clock, work: impl FnOnce() -> T) -> T {
        let (start, outcome) = (clock(), work());
        self.add((clock() - start).as_nanos() as u64);
        outcome
    }
}

pub(super) type Clock = fn() -> Duration;

pub(super) fn wall_time() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// The time that this thread has had a processor, where the system tells it.
pub(super) fn processor_time() -> Duration {
    #[cfg(unix)]
    return rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default();
    #[cfg(not(unix))]
    wall_time()
}

/// An agent whose every answer is timed.
pub(super) struct Timed<G> {
    pub(super) agent: Box<dyn Agent<G>>,
    pub(super) clock: Clock,
    pub(super) spent: Spent,
}

impl<G: Game> Agent<G> for Timed<G> {
    fn act(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, AgentError> {
        self.spent.time(self.clock, || self.agent.act(view, seed))
    }

    fn act_batch(
        &mut self,
        views: &[View<'_, G>],
        seeds: &[u64],
        actions: &mut Vec<G::Action>,
    ) -> Result<(), AgentError> {
        self.spent.time(self.clock, || self.agent.act_batch(views, seeds, actions))
    }

    fn batch_size(&self) -> usize {
        self.agent.batch_size()
    }
}
