//! A deal as it is remembered. What was left out is worked out where the actions settle it, and is otherwise made up
//! in some way that fits them.

mod matching;
mod recalled;
mod settle;
mod walk;

pub use recalled::Recalled;
pub use settle::recall_seat;
pub(crate) use walk::{Place, Walk};
