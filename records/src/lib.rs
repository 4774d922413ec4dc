//! Deals as text: JSON records, the notations that people type, and a deal [told](display) card by card.
//!
//! This crate is a part of `oudler`, which re-exports what is meant for other programs. The rest may change.

mod barbu;
pub mod display;
mod error;
mod fields;
mod hands;
mod notation;
mod read;
mod spelling;
mod split;
mod tarot;
mod text;
mod write;

pub use error::{Fault, RecordError};
pub use fields::{Fields, choice};
pub use hands::{cards_under, distinct};
pub use notation::Notation;
pub use read::{Record, Records};
pub use spelling::{read_action, read_actions, read_cards, typed_actions};
pub use split::LONGEST;
pub use text::{Decoded, decode, excerpt};
pub use write::{words, write};
