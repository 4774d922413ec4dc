//! Where each of Barbu's counters lies in the ledger.

use oudler_engine::barbu::{Contract, SEATS, Variant};

use crate::schedule::{BY_SEAT, Grid};

pub(super) const CONTRACTS: usize = Contract::ALL.len();
/// The deals that a classic declarer has in a row.
pub(super) const TURNS: usize = Variant::Classic.contracts().len();

/// Deals by contract and by place after the dealer.
pub(super) const POINTS: Grid = BY_SEAT.then(CONTRACTS, SEATS);
/// A declarer's deals by contract and turn. `extra` is the score before doubles.
pub(super) const PICKS: Grid = POINTS.then(CONTRACTS, TURNS);
/// The chances to bet, by kind of bet and contract.
pub(super) const CHANCES: Grid = PICKS.then(Bet::NAMES.len(), CONTRACTS);
/// The bets made. `points` is what they gained, and `wins` how many gained anything.
pub(super) const BETS: Grid = CHANCES.then(Bet::NAMES.len(), CONTRACTS);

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
