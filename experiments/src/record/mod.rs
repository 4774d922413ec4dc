//! Deals as JSON records: written one way, and read as people write them.

mod error;
mod fields;
mod hands;
mod notation;
mod read;
mod spelling;
mod split;
mod unicode;
mod write;

pub use error::{Fault, RecordError};
pub(crate) use fields::Fields;
pub(crate) use hands::distinct;
pub(crate) use notation::Notation;
pub use notation::Recorded;
pub use read::{Record, Records};
pub(crate) use spelling::{choice, read_actions, typed_actions};
pub use spelling::{read_action, read_cards};
pub(crate) use split::LONGEST;
pub(crate) use unicode::Utf8;
pub(crate) use write::words;
pub use write::write;

/// The start of some text from outside, fit to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 80;
    let mut chars = text.trim().chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let start: String = chars.by_ref().take(SHOWN).collect();
    if chars.next().is_some() { start + "…" } else { start }
}
