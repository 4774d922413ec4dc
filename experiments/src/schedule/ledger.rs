//! The counters behind the bid statistics. Each game lays out its own with [`Grid`]s.
//!
//! The tables of one sample share their cards, so a cell first adds up what they enter, and only that sum
//! counts as an observation. Every row of a report therefore has a cell of its own.

use std::ops::AddAssign;

use oudler_engine::{BySeat, Seat};
use serde::{Deserialize, Serialize};

use crate::stats::{Part, Ratio, Whole};

/// A whole win, in parts that any tie among four divides.
pub(crate) const WIN: u8 = 12;

/// Samples by place after the dealer. Column 0 has the points of all of them, and column 1 the `wins` of
/// those that were played, in parts of a [`WIN`].
pub(crate) const BY_SEAT: Grid = Grid { start: 0, rows: Seat::MAX, columns: 2 };

/// Something that happened, or the sum of several such.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry {
    times: i64,
    wins: i64,
    points: i64,
    /// One more number, whose meaning the grid gives.
    extra: i64,
}

impl Entry {
    pub(crate) const ONCE: Self = Self { times: 1, wins: 0, points: 0, extra: 0 };

    #[inline]
    pub(crate) fn once(wins: impl Into<i64>, points: i32, extra: i32) -> Self {
        Self { times: 1, wins: wins.into(), points: points.into(), extra: extra.into() }
    }
}

/// A block of cells in each bot's part of the ledger.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    start: usize,
    rows: usize,
    columns: usize,
}

impl Grid {
    /// The grid that comes after this one.
    pub(crate) const fn then(self, rows: usize, columns: usize) -> Self {
        Self { start: self.end(), rows, columns }
    }

    pub(crate) const fn end(self) -> usize {
        self.start + self.rows * self.columns
    }

    #[inline]
    pub(crate) const fn at(self, row: usize, column: usize) -> usize {
        debug_assert!(row < self.rows && column < self.columns);
        self.start + row * self.columns + column
    }
}

/// What one cell has had over the finished samples.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cell {
    /// The distinct deals with an entry.
    pub(crate) deals: i64,
    /// Its entries, against those of the cell that counts their chances.
    times: Part,
    wins: Part,
    points: Part,
    extra: Part,
}

impl Cell {
    pub(crate) fn times(&self) -> i64 {
        self.times.own.sum
    }

    /// Its entries as a share of their `chances`.
    pub(crate) fn among(&self, chances: &Self) -> Ratio {
        Ratio { part: self.times, whole: chances.whole() }
    }

    /// The wins of an entry.
    pub(crate) fn wins(&self) -> Ratio {
        Ratio { part: self.wins, whole: self.whole() }
    }

    pub(crate) fn points(&self) -> Ratio {
        Ratio { part: self.points, whole: self.whole() }
    }

    pub(crate) fn extra(&self) -> Ratio {
        Ratio { part: self.extra, whole: self.whole() }
    }

    fn whole(&self) -> Whole {
        self.times.own
    }
}

impl AddAssign for Cell {
    fn add_assign(&mut self, other: Self) {
        self.deals += other.deals;
        self.times += other.times;
        self.wins += other.wins;
        self.points += other.points;
        self.extra += other.extra;
    }
}

/// Every bot's cells.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ledger {
    cells: Vec<Cell>,
    stride: usize,
}

impl Ledger {
    pub(super) fn merge(&mut self, other: &Self) {
        self.cells.iter_mut().zip(&other.cells).for_each(|(cell, &other)| *cell += other);
    }

    pub(crate) fn get(&self, bot: usize, at: usize) -> &Cell {
        &self.cells[bot * self.stride + at]
    }
}

/// What one cell has had in the sample at hand.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Open {
    /// The cell, and the one that counts its chances.
    pub(crate) at: usize,
    pub(crate) chances: usize,
    sum: Entry,
    /// A bit for each deal of the sample that has an entry.
    deals: u64,
}

impl Open {
    /// Itself as numbers, most of them small.
    pub(crate) fn numbers(self) -> [i64; 7] {
        let Self { at, chances, sum: Entry { times, wins, points, extra }, deals } = self;
        [at as i64, chances as i64 - at as i64, times, wins, points, extra, deals as i64]
    }

    #[inline]
    pub(crate) fn from_numbers([at, chances, times, wins, points, extra, deals]: [i64; 7]) -> Self {
        let sum = Entry { times, wins, points, extra };
        Self { at: at as usize, chances: at.wrapping_add(chances) as usize, sum, deals: deals as u64 }
    }
}

/// The entries of the sample at hand.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    open: Vec<Open>,
    /// The cells that have an entry.
    touched: Vec<usize>,
    stride: usize,
}

impl Draft {
    pub(super) fn new(bots: usize, stride: usize) -> Self {
        Self { open: vec![Open::default(); bots * stride], touched: Vec::new(), stride }
    }

    /// An empty ledger with the same cells.
    pub(super) fn ledger(&self) -> Ledger {
        Ledger { cells: vec![Cell::default(); self.open.len()], stride: self.stride }
    }

    #[inline]
    pub(crate) fn enter(&mut self, Open { at, chances, sum, deals }: Open) {
        let open = &mut self.open[at];
        if open.deals == 0 {
            self.touched.push(at);
        }
        open.sum.times += sum.times;
        open.sum.wins += sum.wins;
        open.sum.points += sum.points;
        open.sum.extra += sum.extra;
        (open.at, open.chances, open.deals) = (at, chances, open.deals | deals);
    }

    /// Takes its entries out, for another draft to go on with.
    pub(crate) fn drain(&mut self) -> impl Iterator<Item = Open> {
        self.touched.drain(..).map(|at| std::mem::take(&mut self.open[at]))
    }

    /// Ends the sample, and adds it to `ledger`.
    pub(super) fn close(&mut self, ledger: &mut Ledger) {
        for &at in &self.touched {
            let (cell, Open { sum, deals, chances, .. }) = (&mut ledger.cells[at], self.open[at]);
            cell.deals += if deals == 1 { 1 } else { deals.count_ones().into() };
            cell.times.add(sum.times, self.open[chances].sum.times);
            for (part, value) in
                [(&mut cell.wins, sum.wins), (&mut cell.points, sum.points), (&mut cell.extra, sum.extra)]
            {
                part.add(value, sum.times);
            }
        }
        self.drain().for_each(drop);
    }
}

/// The draft as one deal at one table sees it: by seat.
pub(crate) struct Book<'a> {
    pub(super) draft: &'a mut Draft,
    pub(super) bots: BySeat<usize>,
    /// The deal's place in its sample.
    pub(super) step: u64,
}

impl Book<'_> {
    /// Adds `entry` to the account of the bot in `seat`.
    #[inline]
    pub(crate) fn enter(&mut self, seat: Seat, at: usize, entry: Entry) {
        self.enter_among(seat, [at, at], entry);
    }

    /// The same for something whose every chance is entered in the cell `chances`.
    #[inline]
    pub(crate) fn enter_among(&mut self, seat: Seat, cells: [usize; 2], entry: Entry) {
        self.enter_for(self.bots[seat], cells, entry);
    }

    /// The same in the account of any bot. What belongs to no bot goes to the first.
    #[inline]
    pub(crate) fn enter_for(&mut self, bot: usize, [at, chances]: [usize; 2], sum: Entry) {
        let first = bot * self.draft.stride;
        self.draft.enter(Open { at: first + at, sum, deals: 1 << self.step, chances: first + chances });
    }
}
