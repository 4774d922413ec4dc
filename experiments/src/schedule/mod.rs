//! Which deals a run plays, at which tables and in what order, and what it counts of them.

mod counted;
mod deals;
mod duel;
mod ledger;
mod lineup;
mod luck;
mod settings;
mod slots;
mod source;
mod tally;

pub use counted::Counted;
pub(crate) use counted::Stats;
pub use deals::Deals;
pub(crate) use duel::Duel;
pub(crate) use ledger::{BY_SEAT, Book, Cell, Draft, Entry, Grid, Ledger, Open, WIN};
pub use settings::Shard;
pub(crate) use settings::{OWN_AGENT, Role, Settings};
pub(crate) use slots::{Chunk, Outcome, Place, Schedule};
pub use source::DealSource;
pub(crate) use tally::Tally;
