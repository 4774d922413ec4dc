//! What is counted and told of Tarot.

pub(crate) mod counted;
pub(crate) mod told;
