//! The bots of a run or a tuning, and the threads that they play on.

mod entrant;
mod memo;
mod meter;
mod players;
mod pool;
mod programs;
mod side_by_side;

pub use entrant::Entrant;
pub(crate) use entrant::{BOT_TIMEOUT, Machine};
pub(crate) use meter::Meter;
pub(crate) use players::{Halt, Players};
pub(crate) use pool::{TICK, WorkerPool};
