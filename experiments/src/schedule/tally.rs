//! The sums of a run so far.

use std::ops::Range;

use super::lineup::{Lineup, checkpoint};
use super::slots::SlotResult;
use super::{Chunk, Counted, Ledger, Schedule, Settings};
use crate::stats::{Caution, Ratio, Sprt, SprtState, Verdict};

/// One bot's sums, with one term for each sample.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Standing {
    pub(crate) score: Ratio,
    pub(crate) wins: Ratio,
    /// Its mean edge over all the bots, itself included.
    pub(crate) lead: Ratio,
}

/// Everything that has been counted of a run's first samples. Chunks must arrive in order.
#[derive(Debug)]
pub(crate) struct Tally {
    lineup: Lineup,
    sprt: Option<(Sprt, Caution)>,
    /// The slots that the run is to play.
    goal: Range<u64>,
    next: u64,
    /// The start of a sample whose other tables are yet to come.
    pending: Option<Chunk>,
    /// The deals in a sample.
    span: i64,
    pub(crate) standings: Vec<Standing>,
    pub(crate) edges: Vec<Ratio>,
    pub(crate) ledger: Ledger,
    /// The edges as they stood at each checkpoint.
    pub(crate) trail: Vec<Vec<Ratio>>,
    /// The test as it stood when it ended the run.
    ended: Option<SprtState>,
}

impl Tally {
    pub(crate) fn new<G: Counted>(schedule: &Schedule<G>, settings: &Settings) -> Self {
        let (lineup, samples) = (schedule.lineup.clone(), settings.samples(schedule.span()));
        let caution =
            if settings.sprt_knows_scale { Caution::BySwing(schedule.swing()) } else { Caution::ByGap };
        Self {
            sprt: settings.sprt.map(|test| (test, caution)),
            goal: samples.start * lineup.width()..samples.end * lineup.width(),
            next: samples.start * lineup.width(),
            pending: None,
            span: schedule.span() as i64,
            standings: vec![Standing::default(); lineup.bots],
            edges: vec![Ratio::default(); lineup.pairs.len()],
            ledger: schedule.ledger(),
            trail: Vec::new(),
            ended: None,
            lineup,
        }
    }

    /// The samples counted in full.
    pub(crate) fn samples(&self) -> u64 {
        (self.next - self.goal.start) / self.lineup.width()
    }

    /// The slots still to play.
    pub(crate) fn left(&self) -> Range<u64> {
        self.next..if self.ended.is_none() { self.goal.end } else { self.next }
    }

    /// Where the test stands. Between checkpoints it gives no verdict.
    pub(crate) fn sprt(&self) -> Option<SprtState> {
        let (test, caution) = self.sprt?;
        let running = SprtState {
            verdict: Verdict::Undecided,
            indistinguishable: false,
            ..test.judge(self.edges.first()?, caution)
        };
        Some(self.ended.unwrap_or(running))
    }

    pub(crate) fn add(&mut self, mut chunk: Chunk) {
        assert_eq!(chunk.slots.start, self.next, "chunks are counted in order");
        self.next = chunk.slots.end;
        if let Some(start) = self.pending.take() {
            chunk.outcomes.splice(..0, start.outcomes);
            chunk.ledger.merge(&start.ledger);
        }
        if !self.next.is_multiple_of(self.lineup.width()) {
            self.pending = Some(chunk);
            return;
        }
        self.ledger.merge(&chunk.ledger);
        self.ledger.close();
        self.add_samples(&chunk.outcomes);
        let samples = self.next / self.lineup.width();
        if checkpoint(samples - 1) == samples {
            self.trail.push(self.edges.clone());
            let state = self.sprt.map(|(test, caution)| test.judge(&self.edges[0], caution));
            self.ended = state.filter(|state| state.verdict != Verdict::Undecided || state.indistinguishable);
        }
    }

    fn add_samples(&mut self, outcomes: &[SlotResult]) {
        #[derive(Clone, Copy, Default)]
        struct Sums {
            points: i64,
            wins: i64,
            possible: i64,
            lead: i64,
        }
        let Lineup { bots, seats, pairs, seatings: tables } = &self.lineup;
        let points = |side: &[SlotResult]| side.iter().map(|outcome| i64::from(outcome.points)).sum::<i64>();
        let seat_deals = *seats as i64 * self.span;
        let mut sums = vec![Sums::default(); *bots];
        for sample in outcomes.chunks(tables.len()) {
            for (table, outcome) in tables.iter().zip(sample) {
                sums[table.bot].points += i64::from(outcome.points);
                sums[table.bot].wins += i64::from(outcome.wins);
                sums[table.bot].possible += i64::from(outcome.possible);
            }
            for ((&(a, b), edge), both) in pairs.iter().zip(&mut self.edges).zip(sample.chunks(2 * seats)) {
                let difference = points(&both[..*seats]) - points(&both[*seats..]);
                edge.add(difference, 2 * seat_deals);
                sums[a].lead += difference;
                sums[b].lead -= difference;
            }
            for (standing, sums) in self.standings.iter_mut().zip(sums.iter_mut().map(std::mem::take)) {
                standing.score.add(sums.points, seat_deals * (*bots as i64 - 1).max(1));
                standing.wins.add(sums.wins, sums.possible);
                standing.lead.add(sums.lead, 2 * seat_deals * *bots as i64);
            }
        }
    }
}
