//! The counters behind the bid statistics. Each game lays out its own with [`Grid`]s.

use std::iter::Sum;
use std::ops::AddAssign;

use oudler_engine::{BySeat, Seat};

/// A whole win, in parts that any tie among four divides.
pub(crate) const WIN: u8 = 12;

/// Samples by place after the dealer: `wins` in parts of a [`WIN`], `extra` those that were played.
pub(crate) const BY_SEAT: Grid = Grid { start: 0, rows: Seat::MAX, columns: 1 };

/// Sums over the times that something happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(crate) times: i64,
    pub(crate) wins: i64,
    pub(crate) points: i64,
    /// One more sum, whose meaning the grid gives.
    pub(crate) extra: i64,
}

impl Cell {
    pub(crate) const ONCE: Self = Self { times: 1, wins: 0, points: 0, extra: 0 };

    #[inline]
    pub(crate) fn once(wins: impl Into<i64>, points: i32, extra: i32) -> Self {
        Self { times: 1, wins: wins.into(), points: points.into(), extra: extra.into() }
    }
}

impl AddAssign for Cell {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.times += other.times;
        self.wins += other.wins;
        self.points += other.points;
        self.extra += other.extra;
    }
}

impl Sum for Cell {
    fn sum<I: Iterator<Item = Self>>(cells: I) -> Self {
        let mut total = Self::default();
        cells.for_each(|cell| total += cell);
        total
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

/// Every bot's cells.
#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    cells: Vec<Cell>,
    stride: usize,
}

impl Ledger {
    pub(super) fn new(bots: usize, cells: usize) -> Self {
        Self { cells: vec![Cell::default(); bots * cells], stride: cells }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.cells.iter_mut().zip(&other.cells).for_each(|(cell, &other)| *cell += other);
    }

    pub(crate) fn get(&self, bot: usize, at: usize) -> Cell {
        self.cells[bot * self.stride + at]
    }

    /// The sum of one row of a bot's grid.
    pub(crate) fn row(&self, bot: usize, grid: Grid, row: usize) -> Cell {
        (0..grid.columns).map(|column| self.get(bot, grid.at(row, column))).sum()
    }

    /// The sum of one cell over all the bots.
    pub(crate) fn total(&self, at: usize) -> Cell {
        self.cells.iter().skip(at).step_by(self.stride).copied().sum()
    }
}

/// The ledger as one table sees it: by seat.
pub(crate) struct Book<'a> {
    pub(super) ledger: &'a mut Ledger,
    pub(super) bots: BySeat<usize>,
}

impl Book<'_> {
    /// Adds `cell` to the account of the bot in `seat`.
    #[inline]
    pub(crate) fn enter(&mut self, seat: Seat, at: usize, cell: Cell) {
        self.ledger.cells[self.bots[seat] * self.ledger.stride + at] += cell;
    }
}
