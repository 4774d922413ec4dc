//! The order in which a run's tables are played.
//!
//! A *sitting* is one game at one table, and is the smallest piece of work. Sittings are numbered by
//! game and then by table, so any stretch of a run is a range of them.

use std::ops::Range;

use oudler_engine::{BySeat, Scores, Seat, Streams};

use super::{BY_SEAT, Book, Cell, Counted, Deals, Ledger, WIN};

/// Who sits where at one table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Table {
    /// Counted from 1.
    pub(crate) number: usize,
    pub(crate) seating: BySeat<usize>,
    /// The bot whose score this table measures.
    pub(crate) bot: usize,
    /// The bot in the other seats.
    pub(crate) field: usize,
    /// The seat of `bot`, or `None` in self-play, where it has them all.
    pub(crate) lone: Option<Seat>,
}

/// The tables at which every game is played.
#[derive(Clone, Debug)]
pub(crate) struct Lineup {
    pub(crate) bots: usize,
    pub(crate) seats: usize,
    pub(crate) pairs: Vec<(usize, usize)>,
    pub(crate) tables: Vec<Table>,
}

impl Lineup {
    fn new(bots: usize, seats: usize) -> Self {
        let table = |bot, field, lone: Option<Seat>| {
            let seating = BySeat::from_fn(seats, |seat| if Some(seat) == lone { bot } else { field });
            Table { number: 1, seating, bot, field, lone }
        };
        let pairs: Vec<_> = (0..bots).flat_map(|a| (a + 1..bots).map(move |b| (a, b))).collect();
        let duplicate = (pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]))
            .flat_map(|(bot, field)| Seat::all(seats).map(move |seat| table(bot, field, Some(seat))));
        let duplicate = duplicate.zip(1..).map(|(table, number)| Table { number, ..table });
        let tables = if bots == 1 { vec![table(0, 0, None)] } else { duplicate.collect() };
        Self { bots, seats, pairs, tables }
    }

    /// The sittings of one game.
    pub(crate) fn width(&self) -> u64 {
        self.tables.len() as u64
    }

    /// The end of a chunk that starts with `wanted` and is no longer. A chunk ends with a game or lies
    /// within one, and never passes a [`checkpoint`].
    pub(crate) fn cut(&self, wanted: Range<u64>) -> u64 {
        let end = wanted.end.min(checkpoint(wanted.start / self.width()) * self.width());
        let whole = end - end % self.width();
        if whole > wanted.start { whole } else { end }
    }
}

/// The next count above `games` at which a run takes stock: every game at first, and then 32 times for
/// each doubling. These are fixed so that a test stops at the same deal however the work is split.
pub(crate) fn checkpoint(games: u64) -> u64 {
    (games | ((1 << games.max(1).ilog2().saturating_sub(5)) - 1)) + 1
}

/// What the measured seats of one sitting made. Wins are in parts of a [`WIN`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) points: i32,
    pub(crate) wins: u8,
    pub(crate) possible: u8,
}

/// Some sittings in a row, played and counted.
#[derive(Debug)]
pub(crate) struct Chunk {
    pub(crate) sittings: Range<u64>,
    pub(crate) outcomes: Vec<Outcome>,
    pub(crate) ledger: Ledger,
    /// The code of each action, if the run is being kept.
    pub(crate) codes: Vec<u8>,
}

/// Where in a run one deal at one table is.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) game: u64,
    /// The deal's number in the run, from 0.
    pub(crate) deal: u64,
    pub(crate) table: &'a Table,
    pub(crate) streams: Streams,
}

/// A run's deals and tables.
#[derive(Clone, Debug)]
pub(crate) struct Plan<G: Counted> {
    pub(crate) deals: Deals<G>,
    pub(crate) lineup: Lineup,
}

impl<G: Counted> Plan<G> {
    pub(crate) fn new(deals: Deals<G>, bots: usize) -> Self {
        Self { deals, lineup: Lineup::new(bots, deals.game().seats()) }
    }

    /// The deals in a game.
    pub(crate) fn span(&self) -> u64 {
        self.deals.span()
    }

    pub(crate) fn ledger(&self) -> Ledger {
        Ledger::new(self.lineup.bots, G::CELLS)
    }

    /// Hands each deal of these sittings to `finish`, which must play it to its end if another follows.
    #[inline]
    pub(crate) fn walk<'a, E>(
        &'a self,
        sittings: Range<u64>,
        mut finish: impl FnMut(Place<'a>, &mut G) -> Result<(), E>,
    ) -> Result<(), E> {
        let (width, span) = (self.lineup.width(), self.span());
        for game in sittings.start / width..sittings.end.div_ceil(width) {
            let (opening, first) = (self.deals.open(game), game * width);
            let tables = sittings.start.saturating_sub(first)..(sittings.end - first).min(width);
            for table in &self.lineup.tables[tables.start as usize..tables.end as usize] {
                let (mut deal, mut streams) = opening;
                for step in 0..span {
                    if step > 0 {
                        (deal, streams) = self.deals.follow(game, step, &deal);
                    }
                    finish(Place { game, deal: game * span + step, table, streams }, &mut deal)?;
                }
            }
        }
        Ok(())
    }

    /// [`Plan::walk`]s these sittings, and counts them.
    #[inline]
    pub(crate) fn count<E>(
        &self,
        sittings: Range<u64>,
        mut finish: impl FnMut(Place<'_>, &mut G) -> Result<(), E>,
    ) -> Result<Chunk, E> {
        let mut counter = self.counter(sittings.clone());
        self.walk(sittings, |place, deal| {
            let dealt = *deal;
            finish(place, deal).map(|()| counter.add(place, &dealt, deal))
        })?;
        Ok(counter.chunk)
    }

    pub(crate) fn counter(&self, sittings: Range<u64>) -> Counter<'_, G> {
        let outcomes = Vec::with_capacity((sittings.end - sittings.start) as usize);
        let chunk = Chunk { sittings, outcomes, ledger: self.ledger(), codes: Vec::new() };
        Counter { plan: self, totals: Scores::filled(self.lineup.seats, 0), chunk }
    }

    /// Counts the game that ended with the deal `last`.
    #[inline]
    fn close(&self, place: Place<'_>, last: &G, totals: &Scores, book: &mut Book<'_>) -> Outcome {
        let (seats, dealer, wins) = (self.lineup.seats, self.deals.dealer(place.game), last.wins(totals));
        let mut outcome = Outcome::default();
        for turn in 0..seats {
            let seat = dealer.after(turn + 1, seats);
            let (won, played) = wins.map_or((0, 0), |wins| (wins[seat], 1));
            book.enter(seat, BY_SEAT.at(turn, 0), Cell::once(won, totals[seat], played.into()));
            if place.table.lone.is_none_or(|lone| lone == seat) {
                outcome.points += totals[seat];
                outcome.wins += won;
                outcome.possible += played * WIN;
            }
        }
        outcome
    }
}

/// A chunk being counted.
pub(crate) struct Counter<'a, G: Counted> {
    plan: &'a Plan<G>,
    /// The scores of the game so far.
    totals: Scores,
    pub(crate) chunk: Chunk,
}

impl<G: Counted> Counter<'_, G> {
    /// Counts the next `deal`, which began as `dealt`.
    #[inline]
    pub(crate) fn add(&mut self, place: Place<'_>, dealt: &G, deal: &G) {
        let scores = deal.scores().expect("the deal was played to its end");
        let mut book = Book { ledger: &mut self.chunk.ledger, seating: place.table.seating };
        deal.count(dealt, &scores, &mut book);
        self.totals.iter_mut().zip(scores.iter()).for_each(|(total, score)| *total += score);
        if place.deal + 1 == (place.game + 1) * self.plan.span() {
            self.chunk.outcomes.push(self.plan.close(place, deal, &self.totals, &mut book));
            self.totals.fill(0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checkpoints_thin_out_but_stay_close() {
        assert_eq!([0, 1, 63, 64, 65, 1000, 1008].map(checkpoint), [1, 2, 64, 66, 66, 1008, 1024]);
    }

    #[test]
    fn a_chunk_ends_with_a_game_or_lies_within_one() {
        let lineup = Lineup::new(2, 4);
        let ends = [3..5, 3..20, 8003..8030, 8003..9000].map(|wanted| lineup.cut(wanted));
        assert_eq!(ends, [5, 8, 8024, 8064]);
    }
}
