//! What is counted and told of Barbu.

pub(crate) mod counted;
pub(crate) mod told;
