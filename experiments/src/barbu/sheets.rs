//! Barbu's statistics, read from the ledger.

use oudler_engine::barbu::{SEATS, Variant};

use super::grids::{ALL_CONTRACTS, ALL_SEATS, ALL_TURNS, BETS, Bet, CHANCES, PICKS, POINTS, TURNS};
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
        let at = |column| ledger.get(bot, POINTS.at(contract, column));
        let row = (row.with("distinct_deals", Figure::Count(at(ALL_SEATS).deals)))
            .with("deals", Figure::Count(at(ALL_SEATS).times()))
            .with("mean_score", Figure::points(at(ALL_SEATS).points()));
        let place = |row: Row, turn: usize| row.with(PLACES[turn], Figure::points(at(turn).points()));
        Vec::from_iter((at(ALL_SEATS).times() > 0).then(|| (0..SEATS).fold(row, place)))
    };
    let picks = |bot, contract, row: Row| {
        let at = |turn| ledger.get(bot, PICKS.at(contract, turn));
        let row = (row.with("mean_turn", Figure::Mean(at(ALL_TURNS).wins().plain_mean())))
            .with("picked_first", Figure::rate(at(0).among(at(ALL_TURNS))))
            .with("left_to_last", Figure::rate(at(TURNS - 1).among(at(ALL_TURNS))));
        Vec::from_iter(yields(row, at(ALL_TURNS)))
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
    let all_bets = |bot, row: Row| bets_in(bot, ALL_CONTRACTS, row);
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

/// The mean scores of the sheet of `contracts`, with a row for each contract and a column for each bot.
pub(super) fn overview(contracts: &Sheet, names: &[&str]) -> Sheet {
    let each = contracts.rows.len() / names.len();
    let row = |(n, first): (usize, &Row)| {
        let start = Row(first
            .0
            .iter()
            .filter(|(key, _)| key == "contract" || key == "distinct_deals")
            .cloned()
            .collect());
        let scores = contracts.rows[n..].iter().step_by(each).filter_map(|row| row.get("mean_score"));
        names.iter().zip(scores).fold(start, |row, (&name, score)| row.with(name.to_owned(), score.clone()))
    };
    Sheet::new("contracts", "Mean score by contract", contracts.rows[..each].iter().enumerate().map(row))
}

fn yields(row: Row, picks: &Cell) -> Option<Row> {
    (picks.times() > 0).then(|| {
        row.with("deals", Figure::Count(picks.deals))
            .with("taken", Figure::Count(picks.times()))
            .with("mean_score", Figure::points(picks.points()))
            .with("before_doubles", Figure::points(picks.extra()))
    })
}

/// A row for each kind of bet that there was a chance of, from its chances and the bets made.
fn bets<'a>(row: &Row, cells: impl Fn(usize) -> [&'a Cell; 2]) -> Vec<Row> {
    let kinds = Bet::NAMES.iter().enumerate().map(|(bet, name)| (name, cells(bet)));
    let rows = kinds.filter(|(_, [chances, _])| chances.times() > 0).map(|(name, [chances, made])| {
        (row.clone().with("bet", Figure::text(name)))
            .with("chances", Figure::Count(chances.times()))
            .with("deals", Figure::Count(made.deals))
            .with("made", Figure::Count(made.times()))
            .with("rate", Figure::rate(made.among(chances)))
            .with("gained", Figure::rate(made.wins()))
            .with("mean_gain", Figure::points(made.points()))
    });
    rows.collect()
}
