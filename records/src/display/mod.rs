//! A deal as a person reads it.

mod displayed;
pub mod faces;
pub mod layout;
mod tell;
pub mod turns;

pub use displayed::Displayed;
pub use tell::{heading, tell};
