//! The order in which a run's tables are played.
//!
//! A *slot* is one sample at one table, and is the smallest piece of work. Slots are numbered by sample
//! and then by table, so any stretch of a run is a range of them.

use std::ops::Range;

use oudler_engine::{Scores, Series, Streams};

use super::lineup::{Lineup, Seating};
use super::luck::Luck;
use super::{BY_SEAT, Book, Counted, DealSource, Draft, Entry, Ledger, Open, Settings, WIN};

/// What the measured seats of one table made of one deal. A sample's wins, in parts of a [`WIN`], go with its last.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outcome {
    pub(super) points: i32,
    /// Those of the lone seat. Its luck is 0 unless the run adjusts for that.
    pub(super) luck: i32,
    pub(super) situation: u8,
    pub(super) wins: u8,
    pub(super) possible: u8,
}

impl Outcome {
    pub(crate) fn numbers(self) -> [i64; 3] {
        [self.points, self.luck, i32::from_le_bytes([self.situation, self.wins, self.possible, 0])]
            .map(i64::from)
    }

    #[inline]
    pub(crate) fn from_numbers([points, luck, bytes]: [i64; 3]) -> Self {
        let [situation, wins, possible, ..] = bytes.to_le_bytes();
        Self { points: points as i32, luck: luck as i32, situation, wins, possible }
    }
}

/// Some slots in a row, played and counted.
#[derive(Debug, Default)]
pub(crate) struct Chunk {
    pub(crate) slots: Range<u64>,
    /// By slot and deal.
    pub(crate) outcomes: Vec<Outcome>,
    /// The entries of its samples if it closed them, and otherwise those of its part of one.
    pub(crate) ledger: Option<Ledger>,
    pub(crate) open: Vec<Open>,
    /// The code of each action, if the run is being kept.
    pub(crate) codes: Vec<u8>,
}

/// Where in a run one deal at one table is.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) sample: u64,
    /// The deal's number in the run, from 0.
    pub(crate) deal: u64,
    pub(crate) seating: &'a Seating,
    pub(crate) streams: Streams,
}

impl Place<'_> {
    /// The same table at the current deal of `series`.
    #[inline]
    pub(crate) fn at<G: Counted>(self, series: &Series<G>) -> Self {
        Self { deal: series.number(), streams: series.streams(), ..self }
    }
}

/// A run's deals and tables.
#[derive(Clone, Debug)]
pub(crate) struct Schedule<G: Counted> {
    pub(crate) deals: DealSource<G>,
    pub(crate) lineup: Lineup,
    /// Whether each table's luck is counted.
    pub(crate) adjusts: bool,
}

impl<G: Counted> Schedule<G> {
    pub(crate) fn new(deals: DealSource<G>, bots: usize, pairs: Vec<(usize, usize)>) -> Self {
        Self { lineup: Lineup::new(bots, deals.seeded.game().seats(), pairs), deals, adjusts: false }
    }

    /// That of a run with these `settings`.
    pub(crate) fn of(deals: DealSource<G>, settings: &Settings) -> Self {
        Self { adjusts: settings.adjusts, ..Self::new(deals, settings.bots.len(), settings.pairs()) }
    }

    /// The slots that a run with these `settings` is to play.
    pub(crate) fn slots(&self, settings: &Settings) -> Range<u64> {
        let samples = settings.samples(self.span());
        samples.start * self.lineup.width()..samples.end * self.lineup.width()
    }

    /// The deals in a sample.
    pub(crate) fn span(&self) -> u64 {
        self.deals.span()
    }

    /// About the most that one decision swings the edge of a sample, in points a deal.
    pub(crate) fn swing(&self) -> f64 {
        self.deals.seeded.swing() / (self.lineup.seats as u64 * self.span()) as f64
    }

    pub(crate) fn draft(&self) -> Draft {
        Draft::new(self.lineup.bots, G::CELLS)
    }

    /// Hands `visit` each of these slots, with its first deal ready to play.
    #[inline]
    pub(crate) fn open<'a, E>(
        &'a self,
        slots: Range<u64>,
        mut visit: impl FnMut(Place<'a>, &Series<G>) -> Result<(), E>,
    ) -> Result<(), E> {
        let width = self.lineup.width();
        for sample in slots.start / width..slots.end.div_ceil(width) {
            let (series, first) = (self.deals.series(sample), sample * width);
            let tables = slots.start.saturating_sub(first)..(slots.end - first).min(width);
            for seating in &self.lineup.seatings[tables.start as usize..tables.end as usize] {
                visit(Place { sample, deal: series.number(), seating, streams: series.streams() }, &series)?;
            }
        }
        Ok(())
    }

    /// Hands each deal of these slots to `finish`, which must take it as far as its cards if another follows.
    #[inline]
    pub(crate) fn walk<'a, E>(
        &'a self,
        slots: Range<u64>,
        mut finish: impl FnMut(Place<'a>, &mut G) -> Result<(), E>,
    ) -> Result<(), E> {
        self.open(slots, |place, &(mut series)| {
            loop {
                finish(place.at(&series), series.deal_mut())?;
                if !series.skip() {
                    return Ok(());
                }
            }
        })
    }

    /// A counter for the deals of these slots, which also keeps their actions if `keeps_codes` is set.
    pub(crate) fn counter(&self, slots: Range<u64>, keeps_codes: bool) -> Counter<'_, G> {
        let totals = Scores::filled(self.lineup.seats, 0);
        let luck = self.adjusts.then(|| Luck::new(self.deals.variant())).flatten();
        Counter {
            schedule: self,
            luck,
            left: slots,
            keeps_codes,
            totals,
            draft: self.draft(),
            chunks: Vec::new(),
        }
    }

    /// Counts the sample that ended with the deal `last`.
    #[inline]
    fn close(&self, place: Place<'_>, last: &G, totals: &Scores, book: &mut Book<'_>, outcome: &mut Outcome) {
        let (seats, dealer, wins) = (self.lineup.seats, self.deals.dealer(place.sample), last.wins(totals));
        for turn in 0..seats {
            let seat = dealer.after(turn + 1, seats);
            let (won, played) = wins.map_or((0, 0), |wins| (wins[seat], 1));
            book.enter(seat, BY_SEAT.at(turn, 0), Entry::once(0, totals[seat], 0));
            if wins.is_some() {
                book.enter(seat, BY_SEAT.at(turn, 1), Entry::once(won, 0, 0));
            }
            if place.seating.lone.is_none_or(|lone| lone == seat) {
                outcome.wins += won;
                outcome.possible += played * WIN;
            }
        }
    }
}

/// Counts deals, in order, into the chunks that a [`Tally`](super::Tally) takes.
pub(crate) struct Counter<'a, G: Counted> {
    schedule: &'a Schedule<G>,
    /// The slots that are not yet counted in full.
    left: Range<u64>,
    keeps_codes: bool,
    /// The scores of the sample so far.
    totals: Scores,
    draft: Draft,
    luck: Option<Luck<G>>,
    pub(crate) chunks: Vec<Chunk>,
}

impl<G: Counted> Counter<'_, G> {
    /// Counts the next `deal`, which began as `dealt`.
    #[inline]
    pub(crate) fn add(&mut self, place: Place<'_>, dealt: &G, deal: &G) {
        let schedule = self.schedule;
        if self.chunks.last().is_none_or(|chunk| chunk.slots.end == self.left.start) {
            let slots = self.left.start..schedule.lineup.cut(self.left.clone());
            let outcomes = Vec::with_capacity(((slots.end - slots.start) * schedule.span()) as usize);
            let closes = !schedule.lineup.is_by_sample && slots.end - slots.start >= schedule.lineup.width();
            self.chunks.push(Chunk {
                slots,
                outcomes,
                ledger: closes.then(|| self.draft.ledger()),
                ..Chunk::default()
            });
        }
        let chunk = self.chunks.last_mut().expect("a chunk is open");
        let scores = deal.scores().expect("the deal was played to its end");
        let step = place.deal - place.sample * schedule.span();
        let mut book = Book { draft: &mut self.draft, bots: place.seating.bots, step };
        deal.count(dealt, &scores, &mut book);
        if self.keeps_codes {
            deal.append_codes(dealt.ply(), &mut chunk.codes);
        }
        let mut outcome = match place.seating.lone {
            Some(seat) => {
                Outcome { points: scores[seat], situation: deal.situation(seat), ..Outcome::default() }
            }
            None => Outcome { points: scores.iter().sum(), ..Outcome::default() },
        };
        if let Some((luck, seat)) = self.luck.as_mut().zip(place.seating.lone) {
            if (place.seating.number, step) == (1, 0) {
                luck.end_sample();
            }
            outcome.luck = luck.of(seat, (place.deal, place.streams), dealt, deal);
        }
        self.totals.iter_mut().zip(scores.iter()).for_each(|(total, score)| *total += score);
        if step + 1 == schedule.span() {
            schedule.close(place, deal, &self.totals, &mut book, &mut outcome);
            self.totals.fill(0);
            self.left.start += 1;
            match &mut chunk.ledger {
                Some(ledger) if place.seating.number as u64 == schedule.lineup.width() => {
                    self.draft.close(ledger)
                }
                None if self.left.start == chunk.slots.end => chunk.open.extend(self.draft.drain()),
                _ => {}
            }
        }
        chunk.outcomes.push(outcome);
    }
}
