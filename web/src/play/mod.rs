//! A person's tables. Each question reads its table from a file and writes it back, so nothing is lost by a restart.

mod folder;
mod questions;
mod sitting;

pub(crate) use questions::{bot, bots, go_on, hint, leave, list, record, sit};
