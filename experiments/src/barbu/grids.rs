//! Where each of Barbu's counters lies in the ledger.

use oudler_engine::barbu::{Contract, SEATS, Variant};

use crate::schedule::{BY_SEAT, Grid};

pub(super) const CONTRACTS: usize = Contract::ALL.len();
/// The deals that a classic declarer has in a row.
pub(super) const TURNS: usize = Variant::Classic.contracts().len();

/// The last column of each grid, which is all its others together.
pub(super) const ALL_SEATS: usize = SEATS;
pub(super) const ALL_TURNS: usize = TURNS;
pub(super) const ALL_CONTRACTS: usize = CONTRACTS;

/// Deals by contract and by place after the dealer.
pub(super) const POINTS: Grid = BY_SEAT.then(CONTRACTS, SEATS + 1);
/// A declarer's deals by contract and turn. `wins` is the turn from 1, and `extra` the score before doubles.
pub(super) const PICKS: Grid = POINTS.then(CONTRACTS, TURNS + 1);
/// The chances to bet, by kind of bet and contract.
pub(super) const CHANCES: Grid = PICKS.then(Bet::NAMES.len(), CONTRACTS + 1);
/// The bets made. `points` is what they gained, and `wins` how many gained anything.
pub(super) const BETS: Grid = CHANCES.then(Bet::NAMES.len(), CONTRACTS + 1);

#[derive(Clone, Copy)]
pub(super) enum Bet {
    Declarer,
    /// A double of the declarer that was owed, with no deal to spare.
    Forced,
    Other,
    Redouble,
}

impl Bet {
    pub(super) const NAMES: &[&str] = &["double-declarer", "double-forced", "double-other", "redouble"];
}
