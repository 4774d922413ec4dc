//! Cards and actions as people write them, in English or in French.

mod actions;
mod cards;
mod choice;
mod dialect;
mod grammar;
mod tokens;

pub use actions::{read_action, read_contract, typed_actions};
pub use cards::read_cards;
pub use dialect::Dialect;
pub(crate) use dialect::{group_named, has_trumps};
