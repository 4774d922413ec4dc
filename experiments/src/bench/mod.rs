//! The speed of the engine and the searches, on a fixed workload.
//!
//! ```
//! use std::time::Duration;
//!
//! use oudler::bench::Bench;
//! use oudler::engine::Kernel;
//!
//! let speeds = Bench::new(&["barbu".parse()?], Kernel::best()).measure(Duration::ZERO, |_| ());
//! assert_eq!(speeds.rows[0].name, "barbu/playout");
//! # Ok::<(), oudler::agents::Unknown>(())
//! ```

mod decisions;
mod endings;
mod positions;
mod rows;
mod work;

use std::fmt;
use std::time::Duration;

pub use decisions::{Decisions, TrickTime};
use oudler_agents::Spec;
use oudler_engine::{AnyGame, Kernel, with_game};
use serde::Serialize;
pub use work::Row;
use work::{Digest, Work};

/// The workloads of some games, ready to run.
pub struct Bench {
    kernel: Kernel,
    games: Vec<AnyGame>,
    work: Vec<Work>,
}

/// What a [`Bench`] measured. It displays as a table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Speeds {
    /// The kernel's name.
    pub kernel: &'static str,
    /// A hash of everything that the workload decided. A pure speed-up leaves it as it is.
    pub signature: String,
    /// Each row, on one thread.
    pub rows: Vec<Row>,
    /// One game's rollouts on every thread at once.
    pub all_threads: Option<Row>,
}

impl Bench {
    /// Deals the positions for each of `games`.
    pub fn new(games: &[AnyGame], kernel: Kernel) -> Self {
        let has_rule =
            |game: &AnyGame| with_game!(*game, |G, variant| Spec::<G>::parse(variant, "rule").is_ok());
        let (games, mut work): (Vec<_>, _) = (games.iter().copied().filter(has_rule).collect(), Vec::new());
        for &game in &games {
            work.extend(with_game!(game, |G, variant| rows::all::<G>(variant, kernel)));
            work.extend(endings::row(game, kernel));
        }
        Self { kernel, games, work }
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.work.len()
    }

    /// Runs each workload once, untimed, and hashes all that it decided.
    pub fn signature(&mut self) -> String {
        let mut digest = Digest::default();
        self.work.iter_mut().for_each(|work| work.digest(&mut digest));
        digest.to_string()
    }

    /// Times each row for about `each`, and shows it to `watch` when it is done.
    pub fn measure(&mut self, each: Duration, mut watch: impl FnMut(&Row)) -> Speeds {
        // This warms the caches and the searches' arenas too.
        let signature = self.signature();
        let rows = self.work.iter_mut().map(|work| work.time(each)).inspect(|row| watch(row)).collect();
        Speeds { kernel: self.kernel.name(), signature, rows, all_threads: self.on_all_threads(each) }
    }

    fn on_all_threads(&self, each: Duration) -> Option<Row> {
        let game = *self.games.iter().find(|game| game.seats() == 4).or(self.games.first())?;
        let (kernel, start) = (self.kernel, std::sync::Barrier::new(rayon::current_num_threads()));
        let rows = rayon::broadcast(|_| {
            let mut work = with_game!(game, |G, variant| rows::rollout::<G>(variant, kernel));
            start.wait();
            work.time(each)
        });
        rows.into_iter().reduce(|sum, row| Row {
            per_second: sum.per_second + row.per_second,
            cards_per_second: sum.cards_per_second.zip(row.cards_per_second).map(|(a, b)| a + b),
            threads: sum.threads + 1,
            ..sum
        })
    }
}

/// Three figures and a prefix: `4.21 M`.
fn scaled(value: f64) -> String {
    let (factor, prefix) = [(1e9, "G"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|&(factor, _)| value >= factor)
        .unwrap_or((1.0, " "));
    let value = value / factor;
    format!("{value:.*} {prefix}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

impl fmt::Display for Speeds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{:30} {:>7} {:>10}  {:10} {:>9} {:>9}",
            "row", "threads", "per second", "", "ns each", "cards/s"
        )?;
        for Row { name, unit, per_second, cards_per_second, threads } in
            self.rows.iter().chain(&self.all_threads)
        {
            let (rate, cards) = (scaled(*per_second), cards_per_second.map(scaled).unwrap_or_default());
            let line =
                format!("{name:30} {threads:7} {rate:>10}  {unit:10} {:9.0} {cards:>9}", 1e9 / per_second);
            writeln!(f, "{}", line.trim_end())?;
        }
        writeln!(f, "\nkernel {}, signature {}", self.kernel, self.signature)
    }
}
