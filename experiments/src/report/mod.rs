//! What a run found: as data, as JSON, as text for a terminal and as a page with plots.

mod html;
mod results;
mod sheet;
mod summary;
mod text;

pub use results::{BotResults, Pair, Results, Timing};
pub(crate) use sheet::{Figure, Row, Sheet};
pub(crate) use {results::by_key, summary::plural};
