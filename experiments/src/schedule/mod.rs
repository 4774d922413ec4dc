//! Which deals a run plays, at which tables and in what order, and what it counts of them.

mod counted;
mod deals;
mod ledger;
mod lineup;
mod settings;
mod slots;
mod tally;

pub use counted::Counted;
pub(crate) use counted::Stats;
pub use deals::Deals;
pub(crate) use ledger::{BY_SEAT, Book, Cell, Entry, Grid, Ledger, WIN};
pub use settings::Shard;
pub(crate) use settings::{OWN_AGENT, Settings};
pub(crate) use slots::{Chunk, Place, Schedule};
pub(crate) use tally::Tally;
