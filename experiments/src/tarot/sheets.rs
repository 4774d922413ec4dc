//! Tarot's bid statistics, read from the ledger.

use oudler_engine::tarot::Contract;

use super::grids::{BAND, BANDS, BY_COUNT, BY_OUDLERS, CONTRACTS, ENDINGS, FEATS, ROLES, SECOND_BAND};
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
        let hands = (0..4).map(|held| ledger.row(bot, BY_OUDLERS, held).times).sum();
        Contract::ALL.iter().map(move |&contract| {
            let taken = (0..4).map(|held| ledger.get(bot, BY_OUDLERS.at(held, contract as usize))).sum();
            takings(row.clone().with("contract", Figure::text(contract)), hands, taken)
        })
    };
    let sorted = |key, title, sorting: &Sorting| {
        Sheet::by_bot(key, title, names, |bot, row| sorting.rows(ledger, bot, row, 0..CONTRACTS))
    };
    let split = |key, title, sorting: &Sorting| {
        let rows = |bot, row: Row| {
            Contract::ALL.iter().enumerate().flat_map(move |(column, contract)| {
                sorting.rows(
                    ledger,
                    bot,
                    row.clone().with("contract", Figure::text(contract)),
                    column..column + 1,
                )
            })
        };
        Sheet::by_bot(key, title, names, rows).detail()
    };
    let listed = |key, title, grid: Grid, column, labels: &'static [&str]| {
        Sheet::by_bot(key, title, names, |bot, row| {
            let cells = labels.iter().enumerate().map(move |(n, label)| (label, ledger.row(bot, grid, n)));
            cells.filter(|(_, cell)| cell.times > 0).map(move |(label, cell)| {
                (row.clone().with(column, Figure::text(label)))
                    .with("deals", Figure::Count(cell.times))
                    .with("won", Figure::Count(cell.wins))
                    .with("win_rate", Figure::share(cell.wins, cell.times))
                    .with("mean_score", Figure::mean(cell.points, cell.times))
            })
        })
    };
    vec![
        Sheet::by_bot("bids", "Contracts, over every seat", names, bids)
            .plot("Contracts taken, as a share of hands", "contract", "take_rate")
            .plot("Contracts made, as a share of those taken", "contract", "made_rate"),
        sorted("oudlers", "Takes by oudlers dealt", oudlers),
        sorted("counts", "Takes by reference hand count", count)
            .plot("Hands that took, by hand count", "count", "take_rate")
            .plot("Success by hand count", "count", "made_rate"),
        split("bids_by_oudlers", "Each contract by oudlers dealt", oudlers),
        split("bids_by_count", "Each contract by reference hand count", count),
        listed("roles", "By role", ROLES, "role", Role::ALL),
        listed("feats", "Poignées, petits au bout and chelems", FEATS, "feat", Feat::ALL),
        endings(ledger),
    ]
}

impl Sorting {
    /// For each kind of hand that the bot held, how it did in the contracts of these columns.
    fn rows(&self, ledger: &Ledger, bot: usize, row: Row, columns: std::ops::Range<usize>) -> Vec<Row> {
        let rows = self.labels.iter().enumerate().filter_map(|(n, label)| {
            let hands = ledger.row(bot, self.grid, n).times;
            let taken = columns.clone().map(|column| ledger.get(bot, self.grid.at(n, column))).sum();
            let row = row.clone().with(self.key, label.clone()).with("hands", Figure::Count(hands));
            (hands > 0).then(|| takings(row, hands, taken))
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

fn takings(row: Row, hands: i64, taken: Cell) -> Row {
    row.with("taken", Figure::Count(taken.times))
        .with("take_rate", Figure::share(taken.times, hands))
        .with("made", Figure::Count(taken.wins))
        .with("made_rate", Figure::share(taken.wins, taken.times))
        .with("mean_score", Figure::mean(taken.points, taken.times))
        .with("mean_margin", Figure::mean(taken.extra, taken.times))
}

fn endings(ledger: &Ledger) -> Sheet {
    let tables = |n| ledger.total(ENDINGS.at(n, 0)).times;
    let all = (0..Ending::ALL.len()).map(tables).sum();
    let rows = Ending::ALL.iter().enumerate().map(|(n, ending)| {
        (Row::default().with("ending", Figure::text(ending)))
            .with("tables", Figure::Count(tables(n)))
            .with("share", Figure::share(tables(n), all))
    });
    Sheet::new("endings", "Played, passed-out and void deals", rows)
}
