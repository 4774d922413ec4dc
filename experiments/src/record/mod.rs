//! Deals as JSON records: written one way, and read as people write them.

mod notation;
mod write;

pub(crate) use notation::Notation;
pub use notation::Recorded;
pub(crate) use write::words;
pub use write::write;

/// The start of some text from outside, fit to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 80;
    let mut chars = text.trim().chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let start: String = chars.by_ref().take(LONGEST).collect();
    if chars.next().is_some() { start + "…" } else { start }
}
