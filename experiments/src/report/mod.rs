//! What a run found: as data, as JSON, as text for a terminal and as a page with plots.

mod html;
mod results;
mod summary;
mod text;

pub use results::{BotResults, Pair, Results, Timing};
