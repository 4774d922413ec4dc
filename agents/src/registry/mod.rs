//! The built-in bots: their names and parameters, and how each is put together for a game.

mod barbu;
mod bots;
mod playable;
mod recipe;
mod simulator;
mod spec;
mod tarot;

pub use playable::Playable;
pub use simulator::Simulator;
pub use spec::Spec;
