//! What a run found: as data, as JSON, as text for a terminal and as a page with plots.

mod html;
mod pair;
mod plots;
mod results;
mod summary;
mod tables;
mod text;
mod timing;

pub use pair::{Pair, Part, Swing};
pub use results::{BotResults, Point, Results};
pub use timing::{BotTiming, Timing};

pub use crate::page::{Plot, save_plots};
