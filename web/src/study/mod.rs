//! Questions about a hand or a record. Each carries all that it needs, so that the page can keep it in an address.

mod deal;
mod hand;
mod method;

pub(crate) use deal::{decision, position, records, scenes, text};
pub(crate) use hand::{cards, hand};
pub(crate) use method::{MODELS, MOST_WORLDS, labels};
