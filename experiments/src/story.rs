//! A deal told as a card magazine would: the hands, what was said, each trick, and the score line by line.
#![doc(alias = "display")]

use oudler_records::display::Displayed;
pub use oudler_records::display::{tell, tell_in};

use crate::record::Recorded;

/// A game whose deals can be shown to a person. Every game is one.
#[doc(alias = "display")]
pub trait Told: Displayed + Recorded {}

impl<G: Displayed + Recorded> Told for G {}
