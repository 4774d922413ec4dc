//! The built-in bots: their names and parameters, and how each is put together for a game.

mod barbu;
mod bots;
mod champions;
mod networks;
mod playable;
mod practice;
mod recipe;
mod simulator;
mod spec;
mod tarot;

pub use playable::Playable;
pub use practice::self_play;
pub use simulator::Simulator;
pub use spec::{Pace, Spec};
