//! A person at a table of bots: the [`Table`], which does no I/O, and a [`Sitting`], which drives one from
//! lines of text.

mod command;
mod sitting;

pub use oudler_analysis::{Refusal, Table, Turn};
pub use sitting::{Console, PlayError, Sitting};
