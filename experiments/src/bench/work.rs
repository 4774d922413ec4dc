//! A round of work, and how it is timed.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

use oudler_engine::Scores;
use serde::Serialize;

/// A row is the best of this many slices, which is the least disturbed one.
const SLICES: u32 = 5;

/// The speed of one kind of work.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// `GAME/WORK`.
    pub name: String,
    /// What it counts.
    pub unit: &'static str,
    /// How many of those a second, in the fastest of five slices of time.
    pub per_second: f64,
    /// The cards played a second, for work that plays whole deals.
    pub cards_per_second: Option<f64>,
    /// The threads that shared the work.
    pub threads: usize,
}

/// A running hash of results. Feeding it also keeps the optimiser from dropping the work.
#[derive(Clone, Copy, Default)]
pub(super) struct Digest(u64);

impl Digest {
    #[inline]
    pub(super) fn add(&mut self, value: u64) {
        self.0 = (self.0.rotate_left(23) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1);
    }

    #[inline]
    pub(super) fn add_scores(&mut self, scores: &Scores) {
        self.add(
            scores.iter().fold(0, |packed: u64, &score| packed.rotate_left(13) ^ u64::from(score as u32)),
        );
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Does the round of this number, feeds its results to the digest, and returns how many units it did.
type Round = Box<dyn FnMut(u64, &mut Digest) -> u64>;

pub(super) struct Work {
    name: String,
    unit: &'static str,
    /// The mean number of cards played in a unit.
    cards: Option<f64>,
    round: Round,
}

impl Work {
    pub(super) fn new(
        name: String,
        unit: &'static str,
        cards: Option<f64>,
        round: impl FnMut(u64, &mut Digest) -> u64 + 'static,
    ) -> Self {
        Self { name, unit, cards, round: Box::new(round) }
    }

    pub(super) fn digest(&mut self, digest: &mut Digest) {
        (self.round)(0, digest);
    }

    pub(super) fn time(&mut self, total: Duration) -> Row {
        let (mut digest, mut rounds, mut per_second) = (Digest::default(), 1.., 0.0f64);
        for _ in 0..SLICES {
            let (start, mut units) = (Instant::now(), 0);
            for round in rounds.by_ref() {
                units += (self.round)(round, &mut digest);
                if start.elapsed() >= total / SLICES {
                    break;
                }
            }
            per_second = per_second.max(units as f64 / start.elapsed().as_secs_f64());
        }
        black_box(digest);
        let cards_per_second = self.cards.map(|cards| cards * per_second);
        Row { name: self.name.clone(), unit: self.unit, per_second, cards_per_second, threads: 1 }
    }
}
