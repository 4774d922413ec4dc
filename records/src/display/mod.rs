//! A deal as a person reads it.

mod compare;
mod displayed;
pub mod layout;
mod tell;
pub mod turns;

pub use compare::{compare, shared_actions};
pub use displayed::Displayed;
pub use tell::{heading, house, tell, tell_in};
