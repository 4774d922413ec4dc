//! Whether a belief's predictions come true.
//!
//! Some bot plays deals against itself. At three points of each, the belief is asked where the key cards lie and what
//! the seat will score, and its answers are held against the deal.
//!
//! ```
//! use oudler::agents::Spec;
//! use oudler::calibration::Calibration;
//! use oudler::engine::Kernel;
//! use oudler::engine::tarot::{Tarot, Variant};
//! use oudler::run::{Deals, Entrant};
//!
//! let (bot, players) = (Spec::<Tarot>::parse(Variant::FOUR, "rule")?, Entrant::parse(Variant::FOUR, "rule")?);
//! let check = Calibration::new(Deals::new(Variant::FOUR, 1), 40, players, move || bot.evaluator(Kernel::best()))?;
//! let findings = check.worlds(64).run()?;
//! assert!(findings.rows.iter().any(|row| row.log_loss < row.uniform_log_loss));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod findings;
mod tally;

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::time::Duration;

pub use findings::{Bin, Findings, Reliability, Row};
use oudler_agents::evaluator::Evaluator;
use oudler_analysis::Analysed;
use oudler_engine::{BySeat, Dice, Kernel, Seat, Streams};
use tally::{ROLES, STAGES, Tally};

use crate::error::{RunError, SetupError};
use crate::run::{Counted, Deals, Entrant, Run};
use crate::workers::{Halt, Machine, Players, WorkerPool};

/// A check that is ready to run.
pub struct Calibration<G: Counted> {
    deals: Deals<G>,
    count: u64,
    players: Entrant<G>,
    evaluator: Box<dyn Fn() -> Evaluator<G> + Send + Sync>,
    worlds: usize,
    machine: Machine,
}

type Tallies = [[Tally; ROLES]; STAGES.len()];

impl<G: Counted + Analysed> Calibration<G> {
    /// How many worlds each prediction rests on, unless [`worlds`](Self::worlds) says otherwise.
    pub const WORLDS: usize = 512;

    /// A check of the belief and the value that `evaluator` makes, on `count` of `deals` with `players` in every seat.
    pub fn new(
        deals: Deals<G>,
        count: u64,
        players: Entrant<G>,
        evaluator: impl Fn() -> Evaluator<G> + Send + Sync + 'static,
    ) -> Result<Self, SetupError> {
        let count = Run::new(deals, count, [players.clone()])?.deals();
        Ok(Self {
            deals,
            count,
            players,
            evaluator: Box::new(evaluator),
            worlds: Self::WORLDS,
            machine: Machine::default(),
        })
    }

    /// Rests each prediction on this many worlds, from 1 to a million. With few, their luck counts as error.
    #[must_use]
    pub fn worlds(self, worlds: usize) -> Self {
        Self { worlds: worlds.clamp(1, 1_000_000), ..self }
    }

    /// Works on this many threads, and not on all. The findings do not change.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { machine: Machine { threads, ..self.machine }, ..self }
    }

    /// Has built-in players use this kernel.
    #[must_use]
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { machine: Machine { kernel, ..self.machine }, ..self }
    }

    /// Gives outside players this long for each answer.
    #[must_use]
    pub fn bot_timeout(self, bot_timeout: Duration) -> Self {
        Self { machine: Machine { bot_timeout, ..self.machine }, ..self }
    }

    /// Plays the deals, and checks the predictions.
    pub fn run(&self) -> Result<Findings, RunError> {
        self.run_watched(|_| ControlFlow::Continue(()))
    }

    /// The same, with `watch` told of the deals so far. If it breaks, the findings are of those.
    pub fn run_watched(&self, mut watch: impl FnMut(u64) -> ControlFlow<()>) -> Result<Findings, RunError> {
        let (span, entrants) = (self.deals.span(), [self.players.clone()]);
        let samples = self.count / span;
        let (mut tallies, mut done) = (Tallies::default(), 0);
        let job =
            |players: &mut Players<G>, samples: Range<u64>| Ok((samples.end, self.play(players, samples)?));
        let played =
            WorkerPool::new(self.machine, samples, span)?.play(&entrants, 0..samples, &job, &mut |part| {
                if let Some((end, part)) = part {
                    tallies
                        .as_flattened_mut()
                        .iter_mut()
                        .zip(part.as_flattened())
                        .for_each(|(all, part)| all.merge(part));
                    done = end * span;
                }
                if watch(done).is_break() { Err(Halt::Interrupted) } else { Ok(()) }
            });
        if let Err(Halt::Failed(error)) = played {
            return Err(error);
        }
        let stages = STAGES.into_iter().zip(&tallies);
        let rows = stages.flat_map(|(stage, tallies)| {
            G::ROLES
                .into_iter()
                .zip(tallies)
                .filter_map(move |(seat, tally)| tally.row(stage, seat, self.worlds))
        });
        Ok(Findings {
            game: self.deals.game().name(),
            seed: self.deals.seed(),
            players: self.players.name().to_owned(),
            deals: done,
            worlds: self.worlds,
            rows: rows.collect(),
            declarer: G::ROLES[0],
        })
    }

    fn play(&self, players: &mut Players<G>, samples: Range<u64>) -> Result<Tallies, Halt> {
        let (mut tallies, mut evaluator) = (Tallies::default(), (self.evaluator)());
        for sample in samples {
            let mut series = self.deals.series(sample);
            while !series.is_over() {
                let (number, streams, seats) = (series.number(), series.streams(), series.deal().seats());
                players.finish(series.deal_mut(), (streams, number), BySeat::filled(seats, 0))?;
                let failure =
                    |source| RunError::Bot { name: "the evaluator".to_owned(), deal: number + 1, source };
                self.check(series.deal(), streams, &mut evaluator, &mut tallies)
                    .map_err(|error| Halt::Failed(failure(error)))?;
                series.advance();
            }
        }
        Ok(tallies)
    }

    /// Each stage is the first position that meets a public condition, and each seat is picked by lot, so that
    /// nothing which is picked depends on what is yet to come.
    fn check(
        &self,
        ended: &G,
        streams: Streams,
        evaluator: &mut Evaluator<G>,
        tallies: &mut Tallies,
    ) -> Result<(), oudler_agents::AgentError> {
        let (mut deal, mut stage, seats) = (ended.start(), 0, ended.seats());
        let held = |deal: &G| Seat::all(seats).map(|seat| deal.hand(seat).len()).sum::<usize>();
        let (dealt, scores) = (held(&deal), ended.scores().unwrap_or_default());
        for (_, action) in ended.history() {
            let in_play = deal.view().is_some_and(|view| view.is_card_play());
            let reached = if in_play { 1 + usize::from(2 * held(&deal) <= dealt) } else { 0 };
            if let Some(declarer) = deal.declarer().filter(|_| reached >= stage) {
                // No seat decides at a ply this high, so the stream is the check's own.
                let mut dice = Dice::new(streams.decision(declarer, 1000 + reached));
                let other = declarer.after(1 + dice.below(seats as u32 - 1) as usize, seats);
                for (role, seat) in [declarer, other].into_iter().enumerate() {
                    let tally = Tally::of(&deal, seat, scores[seat], evaluator, self.worlds, &mut dice)?;
                    tallies[reached][role].merge(&tally);
                    if seat == other && deal.is_high_stakes() {
                        tallies[reached][2].merge(&tally);
                    }
                }
                stage = reached + 1;
            }
            deal.play_unchecked(action);
        }
        Ok(())
    }
}
