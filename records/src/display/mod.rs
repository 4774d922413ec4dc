//! A deal as a person reads it.

mod compare;
mod displayed;
pub mod faces;
pub mod layout;
mod tell;
pub mod turns;

pub use compare::{compare, shared_actions};
pub use displayed::Displayed;
pub use tell::{heading, tell};
