//! Deals as text: JSON records and score sheets, the notations that people type, files of house scoring, and a deal
//! [told](display) card by card.
//!
//! This crate is a part of `oudler`, which re-exports what is meant for other programs. The rest may change.

mod barbu;
pub mod display;
mod error;
pub mod faces;
mod fields;
mod hands;
mod json;
mod lang;
mod notation;
mod read;
mod recall;
pub mod scoring;
mod sheet;
mod spelling;
mod split;
mod tarot;
mod text;
mod write;

pub use error::{Fault, RecordError};
pub use fields::{Fields, choice};
pub use hands::{cards_under, distinct, whole_pile};
pub use lang::Lang;
pub use notation::Notation;
pub use read::{Record, Records};
pub use recall::{Recalled, recall_seat};
pub use spelling::{Dialect, read_action, read_cards, read_contract, typed_actions};
pub use split::LONGEST;
pub use text::{Decoded, decode, excerpt};
pub use write::{words, write, write_setup};
