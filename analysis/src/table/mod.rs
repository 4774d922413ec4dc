//! A person at a table of bots, with no I/O: a terminal or a page drives it.

mod machine;
pub mod screen;

pub use machine::{Refusal, Table, Turn};
