//! The bots of a run or a tuning, and the threads that they play on.

mod entrant;
mod memo;
mod players;
mod pool;
mod side_by_side;

pub(crate) use entrant::BOT_TIMEOUT;
pub use entrant::Entrant;
pub(crate) use players::{Halt, Players};
pub(crate) use pool::{Machine, TICK, WorkerPool};
