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

mod counted;
mod deals;
mod entrant;
mod error;
mod ledger;
mod plan;
mod players;
mod pool;
mod settings;
mod table;
mod tally;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use oudler_engine::Kernel;

pub use counted::Counted;
pub(crate) use counted::{Counting, WIN};
pub use deals::Deals;
pub use entrant::Entrant;
pub(crate) use entrant::{BOT_TIMEOUT, split_name};
pub use error::{RunError, SetupError};
pub(crate) use ledger::{BY_SEAT, Book, Cell, Grid, Ledger};
pub(crate) use plan::{Chunk, Lineup, Place, Plan};
pub(crate) use players::Players;
pub(crate) use settings::Settings;
pub use settings::Shard;
pub(crate) use table::{Halt, play_table};
pub(crate) use tally::Tally;

use crate::report::{Results, Timing};
use crate::stats::Sprt;

/// A duplicate tournament of every pair of its entrants or, with only one, self-play. Its results
/// depend on neither the threads nor the kernel.
#[derive(Clone, Debug)]
pub struct Run<G: Counted> {
    pub(crate) plan: Plan<G>,
    pub(crate) entrants: Vec<Entrant<G>>,
    pub(crate) settings: Settings,
    threads: NonZeroUsize,
    pub(crate) kernel: Kernel,
    pub(crate) bot_timeout: Duration,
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
        let settings = Settings::new(&deals, count, &entrants)?;
        let threads = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Ok(Self {
            plan: Plan::new(deals, entrants.len()),
            entrants,
            settings,
            threads,
            kernel: Kernel::best(),
            bot_timeout: entrant::BOT_TIMEOUT,
        })
    }

    /// Plays on this many threads, in place of all.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Plays on this kernel, in place of the fastest.
    #[must_use]
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Gives an outside bot this long for each answer, in place of 30 seconds.
    #[must_use]
    pub fn bot_timeout(self, bot_timeout: Duration) -> Self {
        Self { bot_timeout, ..self }
    }

    /// Plays only one part of the deals.
    pub fn shard(mut self, shard: Shard) -> Result<Self, SetupError> {
        self.settings.shard = Some(shard);
        self.settings.check().map(|()| self)
    }

    /// Stops as soon as `test` has a verdict on the first entrant's edge over the second.
    pub fn sprt(mut self, test: Sprt) -> Result<Self, SetupError> {
        self.settings.sprt = Some(test);
        self.settings.check().map(|()| self)
    }

    /// How many deals it plays, unless it stops early.
    pub fn deals(&self) -> u64 {
        let games = self.settings.games(self.plan.span());
        (games.end - games.start) * self.plan.span()
    }

    /// Plays it to the end.
    pub fn play(&self) -> Result<Results, RunError> {
        self.play_watched(|_| ControlFlow::Continue(()))
    }

    /// Plays it, telling `watch` many times a second how many deals are done. If `watch` breaks, the
    /// results are those of the deals so far.
    pub fn play_watched(&self, watch: impl FnMut(u64) -> ControlFlow<()>) -> Result<Results, RunError> {
        self.play_on(Tally::new(&self.plan, &self.settings), None, watch)
    }

    /// Plays whatever `tally` lacks, and hands it to `keeper` in order.
    pub(crate) fn play_on(
        &self,
        mut tally: Tally,
        keeper: Option<&mut dyn Keeper>,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Results, RunError> {
        let start = Instant::now();
        pool::play(self, &mut tally, keeper, &mut watch)?;
        let timing = Timing::new(start.elapsed(), self.threads, self.kernel);
        Ok(Results { timing: Some(timing), ..Results::new(&self.plan, &self.settings, &tally) })
    }
}

/// Something that keeps the tables of a run.
pub(crate) trait Keeper {
    /// Takes the next tables. It is also called with none, now and then, so that it can flush by the clock.
    fn keep(&mut self, chunk: Option<&Chunk>) -> Result<(), RunError>;
}
