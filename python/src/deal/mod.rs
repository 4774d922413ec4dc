//! A deal, and what each seat sees of it.

mod types;
mod view;
mod whole;

pub(crate) use types::{Deal, View, with_view};
