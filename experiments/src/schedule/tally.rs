//! The sums of a run so far.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::duel::GROUPS;
use super::lineup::checkpoint;
use super::{Chunk, Counted, Draft, Duel, Ledger, Outcome, Schedule, Settings};
use crate::stats::{Caution, Ratio, Sprt, SprtState, Verdict, Whole};

/// The trail goes back to this share of the samples. The intervals before that would flatten the rest of its plot.
const TRAIL: u64 = 30;

/// One bot's sums, with one term for each sample.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub(crate) score: Ratio,
    pub(crate) wins: Ratio,
    /// Its mean edge over all the bots, itself included, if it meets them all.
    pub(crate) lead: Ratio,
}

/// What [`Tally::snapshot`] gives.
pub(crate) type Snapshot = (u64, Vec<Standing>, Vec<Duel>, Vec<u64>, Ledger, Vec<(u64, Vec<Whole>)>, bool);

/// Everything that has been counted of a run's first samples. Chunks must arrive in order.
#[derive(Debug)]
pub(crate) struct Tally {
    pairs: Vec<(usize, usize)>,
    /// The slots of a sample, and the deals of each.
    width: u64,
    span: u64,
    seats: usize,
    part: fn([u8; 2]) -> usize,
    sprt: Option<(Sprt, Caution)>,
    /// The slots that the run is to play.
    goal: Range<u64>,
    next: u64,
    /// The start of a sample whose other tables are yet to come.
    pending: Vec<Outcome>,
    draft: Draft,
    pub(crate) standings: Vec<Standing>,
    pub(crate) duels: Vec<Duel>,
    /// The samples in each of a duel's groups.
    pub(crate) group_sizes: Vec<u64>,
    pub(crate) ledger: Ledger,
    /// At each of the later checkpoints, the samples and the numerator of each edge.
    trail: Vec<(u64, Vec<Whole>)>,
    /// Whether the test has ended the run.
    is_ended: bool,
}

impl Tally {
    pub(crate) fn new<G: Counted>(schedule: &Schedule<G>, settings: &Settings) -> Self {
        let (lineup, goal, draft) = (&schedule.lineup, schedule.slots(settings), schedule.draft());
        let caution =
            if settings.sprt_knows_scale { Caution::BySwing(schedule.swing()) } else { Caution::ByGap };
        Self {
            pairs: lineup.pairs.clone(),
            width: lineup.width(),
            span: schedule.span(),
            seats: lineup.seats,
            part: G::part,
            sprt: settings.sprt.map(|test| (test, caution)),
            next: goal.start,
            goal,
            pending: Vec::new(),
            standings: vec![Standing::default(); lineup.bots],
            duels: vec![Duel::new(schedule.adjusts); lineup.pairs.len()],
            group_sizes: vec![0; GROUPS],
            ledger: draft.ledger(),
            draft,
            trail: Vec::new(),
            is_ended: false,
        }
    }

    /// The samples counted in full.
    pub(crate) fn samples(&self) -> u64 {
        (self.next - self.goal.start) / self.width
    }

    /// The slots still to play.
    pub(crate) fn left(&self) -> Range<u64> {
        self.next..if self.is_ended { self.next } else { self.goal.end }
    }

    /// Where the test stands. Between checkpoints it gives no verdict.
    pub(crate) fn sprt(&self) -> Option<SprtState> {
        let (test, caution) = self.sprt?;
        let state = test.judge(&self.duels.first()?.edge, caution);
        Some(if self.is_ended {
            state
        } else {
            SprtState { verdict: Verdict::Undecided, indistinguishable: false, ..state }
        })
    }

    /// Its sums, unless it is part of the way through a sample.
    pub(crate) fn snapshot(&self) -> Option<impl Serialize> {
        let Self { next, standings, duels, group_sizes, ledger, trail, is_ended, .. } = self;
        self.pending.is_empty().then_some((next, standings, duels, group_sizes, ledger, trail, is_ended))
    }

    /// Takes up from the snapshot of a tally like itself.
    pub(crate) fn restore(&mut self, snapshot: Snapshot) {
        (self.next, self.standings, self.duels, self.group_sizes, self.ledger, self.trail, self.is_ended) =
            snapshot;
    }

    /// An edge, or a part of one, whose numerator over so many `samples` is this.
    pub(crate) fn edge(&self, numerator: Whole, samples: u64) -> Ratio {
        Ratio::even(numerator, samples, 2 * self.seats as i64 * self.span as i64)
    }

    /// The edge of pair number `pair` as it stood after so many deals, up to now.
    pub(crate) fn trail(&self, pair: usize) -> Vec<(u64, Ratio)> {
        let (now, least) = (self.samples(), (self.samples() / TRAIL).max(4));
        let earlier = self.trail.iter().filter(|(samples, _)| (least..now).contains(samples));
        let earlier = earlier.map(|(samples, edges)| (samples * self.span, self.edge(edges[pair], *samples)));
        earlier.chain([(now * self.span, self.duels[pair].edge)]).collect()
    }

    pub(crate) fn add(&mut self, chunk: &Chunk) {
        assert_eq!(chunk.slots.start, self.next, "chunks are counted in order");
        self.next = chunk.slots.end;
        chunk.open.iter().for_each(|&open| self.draft.enter(open));
        if !self.pending.is_empty() || !self.next.is_multiple_of(self.width) {
            self.pending.extend_from_slice(&chunk.outcomes);
            if !self.next.is_multiple_of(self.width) {
                return;
            }
        }
        chunk.ledger.iter().for_each(|ledger| self.ledger.merge(ledger));
        self.draft.close(&mut self.ledger);
        let pieced = std::mem::take(&mut self.pending);
        let outcomes = if pieced.is_empty() { &chunk.outcomes } else { &pieced };
        self.add_samples(chunk.slots.start / self.width, outcomes);
        let samples = self.next / self.width;
        if checkpoint(samples - 1) == samples {
            let counted = self.samples();
            self.trail.retain(|(samples, _)| *samples >= counted / TRAIL);
            self.trail.push((counted, self.duels.iter().map(|duel| duel.edge.part.own).collect()));
            let state = self.sprt.map(|(test, caution)| test.judge(&self.duels[0].edge, caution));
            self.is_ended =
                state.is_some_and(|state| state.verdict != Verdict::Undecided || state.indistinguishable);
        }
    }

    fn add_samples(&mut self, first: u64, outcomes: &[Outcome]) {
        #[derive(Clone, Copy, Default)]
        struct Sums {
            points: i64,
            /// The seats and deals that those are from.
            measured: i64,
            wins: i64,
            possible: i64,
            lead: i64,
        }
        let (span, bots) = (self.span as usize, self.standings.len());
        let (seat_deals, mut sums) = (self.seats * span, vec![Sums::default(); bots]);
        let enter = |sums: &mut Sums, outcomes: &[Outcome]| {
            sums.measured += seat_deals as i64;
            for outcome in outcomes {
                sums.points += i64::from(outcome.points);
                sums.wins += i64::from(outcome.wins);
                sums.possible += i64::from(outcome.possible);
            }
        };
        for (sample, outcomes) in (first..).zip(outcomes.chunks(self.width as usize * span)) {
            if self.pairs.is_empty() {
                enter(&mut sums[0], outcomes);
            }
            for ((&(a, b), duel), both) in
                self.pairs.iter().zip(&mut self.duels).zip(outcomes.chunks(2 * seat_deals))
            {
                enter(&mut sums[a], &both[..seat_deals]);
                enter(&mut sums[b], &both[seat_deals..]);
                let lead = duel.add(sample, span, both, self.part);
                sums[a].lead += lead;
                sums[b].lead -= lead;
            }
            for (standing, sums) in self.standings.iter_mut().zip(sums.iter_mut().map(std::mem::take)) {
                standing.score.add(sums.points, sums.measured);
                standing.wins.add(sums.wins, sums.possible);
                standing.lead.add(sums.lead, (2 * seat_deals * bots) as i64);
            }
            self.group_sizes[sample as usize % GROUPS] += 1;
        }
    }
}
