//! Barbu's statistics, read from the ledger.

use oudler_engine::barbu::{SEATS, Variant};

use super::grids::{BETS, Bet, CHANCES, PICKS, POINTS, TURNS};
use crate::schedule::{Cell, Ledger};
use crate::sheet::{Figure, Row, Sheet};

const PLACES: [&str; SEATS] = ["seat_1", "seat_2", "seat_3", "seat_4"];

/// The sheets of bids and bets have no rows in the short game.
pub(super) fn all(variant: Variant, ledger: &Ledger, names: &[&str]) -> Vec<Sheet> {
    // A sheet with the rows that `rows` gives for each bot and contract.
    let sheet = |key, title, rows: &dyn Fn(usize, usize, Row) -> Vec<Row>| {
        Sheet::by_bot(key, title, names, |bot, row| {
            variant.contracts().iter().flat_map(move |&contract| {
                rows(bot, contract as usize, row.clone().with("contract", Figure::text(contract)))
            })
        })
    };
    let points = |bot, contract, row: Row| {
        let all = ledger.row(bot, POINTS, contract);
        let row = row.with("deals", Figure::Count(all.times)).with("mean_score", mean(all));
        let place =
            |row: Row, turn: usize| row.with(PLACES[turn], mean(ledger.get(bot, POINTS.at(contract, turn))));
        Vec::from_iter((all.times > 0).then(|| (0..SEATS).fold(row, place)))
    };
    let picks = |bot, contract, row: Row| {
        let (all, at) = (ledger.row(bot, PICKS, contract), |turn| ledger.get(bot, PICKS.at(contract, turn)));
        let turns: i64 = (0..TURNS).map(|turn| (turn as i64 + 1) * at(turn).times).sum();
        let row = (row.with("mean_turn", Figure::Plain(turns as f64 / all.times as f64)))
            .with("picked_first", Figure::share(at(0).times, all.times))
            .with("left_to_last", Figure::share(at(TURNS - 1).times, all.times));
        Vec::from_iter(yields(row, all))
    };
    let turns = |bot, contract, row: Row| {
        let turn = |turn: usize| {
            let row = row.clone().with("turn", Figure::Count(turn as i64 + 1));
            yields(row, ledger.get(bot, PICKS.at(contract, turn)))
        };
        (0..TURNS).filter_map(turn).collect()
    };
    let bets_in = |bot, contract, row: Row| {
        bets(&row, |bet| [CHANCES, BETS].map(|grid| ledger.get(bot, grid.at(bet, contract))))
    };
    let all_bets = |bot, row: Row| bets(&row, |bet| [CHANCES, BETS].map(|grid| ledger.row(bot, grid, bet)));
    vec![
        sheet("contracts", "Points by contract, and by seat from the dealer's next", &points).plot(
            "Points by contract",
            "contract",
            "mean_score",
        ),
        sheet("bids", "Contracts picked as declarer, over its seven turns", &picks)
            .plot("The turn at which a contract is picked", "contract", "mean_turn")
            .plot("What a contract yields its declarer", "contract", "mean_score"),
        sheet("bids_by_turn", "Each contract by the turn at which it was picked", &turns).detail(),
        Sheet::by_bot("doubles", "Doubles and redoubles", names, all_bets)
            .plot("Chances to bet that were taken", "bet", "rate")
            .plot("What a bet gains", "bet", "mean_gain"),
        sheet("doubles_by_contract", "Doubles and redoubles in each contract", &bets_in).detail(),
    ]
}

fn mean(cell: Cell) -> Figure {
    Figure::mean(cell.points, cell.times)
}

fn yields(row: Row, picks: Cell) -> Option<Row> {
    (picks.times > 0).then(|| {
        row.with("taken", Figure::Count(picks.times))
            .with("mean_score", mean(picks))
            .with("before_doubles", Figure::mean(picks.extra, picks.times))
    })
}

/// A row for each kind of bet that there was a chance of, from its chances and the bets made.
fn bets(row: &Row, cells: impl Fn(usize) -> [Cell; 2]) -> Vec<Row> {
    let kinds = Bet::NAMES.iter().enumerate().map(|(bet, name)| (name, cells(bet)));
    let rows = kinds.filter(|(_, [chances, _])| chances.times > 0).map(|(name, [chances, made])| {
        (row.clone().with("bet", Figure::text(name)))
            .with("chances", Figure::Count(chances.times))
            .with("made", Figure::Count(made.times))
            .with("rate", Figure::share(made.times, chances.times))
            .with("gained", Figure::share(made.wins, made.times))
            .with("mean_gain", mean(made))
    });
    rows.collect()
}
