//! Tarot's bid statistics, read from the ledger.

use oudler_engine::tarot::Contract;

use super::grids::{
    BAND, BANDS, BY_COUNT, BY_OUDLERS, ENDINGS, FEATS, HANDS, HELD, ROLES, SECOND_BAND, TAKEN,
};
use super::grids::{Ending, Feat, Role};
use crate::schedule::{Cell, Grid, Ledger};
use crate::sheet::{Figure, Row, Sheet};

/// A way to sort hands: a grid with a label for each of its rows.
struct Sorting {
    grid: Grid,
    key: &'static str,
    labels: Vec<Figure>,
}

pub(super) fn all(ledger: &Ledger, names: &[&str]) -> Vec<Sheet> {
    let oudlers = &Sorting { grid: BY_OUDLERS, key: "oudlers", labels: (0..4).map(Figure::Count).collect() };
    let count = &Sorting { grid: BY_COUNT, key: "count", labels: (0..BANDS).map(band).collect() };

    let bids = |bot, row: Row| {
        Contract::ALL.iter().map(move |&contract| {
            let [held, taken] = [HELD, contract as usize].map(|column| ledger.get(bot, HANDS.at(0, column)));
            takings(row.clone().with("contract", Figure::text(contract)), held, taken)
        })
    };
    let sorted = |key, title, sorting: &Sorting| {
        Sheet::by_bot(key, title, names, |bot, row| sorting.rows(ledger, bot, row, TAKEN))
    };
    let split = |key, title, sorting: &Sorting| {
        let rows = |bot, row: Row| {
            Contract::ALL.iter().enumerate().flat_map(move |(column, contract)| {
                sorting.rows(ledger, bot, row.clone().with("contract", Figure::text(contract)), column)
            })
        };
        Sheet::by_bot(key, title, names, rows).detail()
    };
    let listed = |key, title, grid: Grid, column, labels: &'static [&str]| {
        Sheet::by_bot(key, title, names, |bot, row| {
            let cells =
                labels.iter().enumerate().map(move |(n, label)| (label, ledger.get(bot, grid.at(n, 0))));
            cells.filter(|(_, cell)| cell.times() > 0).map(move |(label, cell)| {
                (row.clone().with(column, Figure::text(label)))
                    .with("distinct_deals", Figure::Count(cell.deals))
                    .with("deals", Figure::Count(cell.times()))
                    .with("won", Figure::total(cell.wins()))
                    .with("win_rate", Figure::rate(cell.wins()))
                    .with("mean_score", Figure::points(cell.points()))
            })
        })
    };
    vec![
        Sheet::by_bot("bids", "Contracts, over every seat", names, bids)
            .plot("Contracts taken, as a share of hands", "contract", "take_rate")
            .plot("Contracts made, as a share of those taken", "contract", "made_rate"),
        sorted("oudlers", "Takes by oudlers dealt", oudlers),
        sorted("counts", "Takes by reference count", count)
            .plot("Hands that took, by reference count", "count", "take_rate")
            .plot("Success by reference count", "count", "made_rate"),
        split("bids_by_oudlers", "Each contract by oudlers dealt", oudlers),
        split("bids_by_count", "Each contract by reference count", count),
        listed("roles", "By role", ROLES, "role", Role::ALL),
        listed("feats", "Poignées, petits au bout and chelems", FEATS, "feat", Feat::ALL),
        endings(ledger),
    ]
}

impl Sorting {
    /// For each kind of hand that the bot held, how it did in the contracts of this column.
    fn rows(&self, ledger: &Ledger, bot: usize, row: Row, column: usize) -> Vec<Row> {
        let rows = self.labels.iter().enumerate().filter_map(|(n, label)| {
            let [held, taken] = [HELD, column].map(|column| ledger.get(bot, self.grid.at(n, column)));
            let row = row.clone().with(self.key, label.clone()).with("hands", Figure::Count(held.times()));
            (held.times() > 0).then(|| takings(row, held, taken))
        });
        rows.collect()
    }
}

fn band(n: usize) -> Figure {
    let end = SECOND_BAND + n * BAND;
    Figure::Text(match n {
        0 => format!("0-{}", end - 1),
        _ if n == BANDS - 1 => format!("{}+", end - BAND),
        _ => format!("{}-{}", end - BAND, end - 1),
    })
}

fn takings(row: Row, held: &Cell, taken: &Cell) -> Row {
    row.with("deals", Figure::Count(taken.deals))
        .with("taken", Figure::Count(taken.times()))
        .with("take_rate", Figure::rate(taken.among(held)))
        .with("made", Figure::total(taken.wins()))
        .with("made_rate", Figure::rate(taken.wins()))
        .with("mean_score", Figure::points(taken.points()))
        .with("mean_margin", Figure::points(taken.extra()))
}

fn endings(ledger: &Ledger) -> Sheet {
    let tables = |n| ledger.get(0, ENDINGS.at(n, 0));
    let rows = Ending::ALL.iter().enumerate().map(|(n, ending)| {
        (Row::default().with("ending", Figure::text(ending)))
            .with("deals", Figure::Count(tables(n).deals))
            .with("tables", Figure::Count(tables(n).times()))
            .with("share", Figure::rate(tables(n).among(tables(Ending::ALL.len()))))
    });
    Sheet::new("endings", "Played, passed-out and void deals", rows)
}
