//! Score sheets: a deal in plain text, as clubs write one and as `replay` tells one.

mod entries;
mod lines;
mod play;
mod remarks;
mod seats;
mod tricks;

pub(crate) use lines::Sheet;
