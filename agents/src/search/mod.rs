//! The searches. They name no game, and all that they know of good play is their
//! [`Evaluator`](crate::evaluator::Evaluator).

mod flat;
mod ismcts;
mod pimc;
mod priors;
mod root;
mod solver;
mod tree;
mod walk;

pub use ismcts::Ismcts;
pub use pimc::Pimc;
pub use root::{ActionValue, Search, SearchResult};
pub use solver::Solver;
pub(crate) use solver::shares;
