//! Runs kept in a folder, so that they can be resumed, merged, reported and exported.
//!
//! Only settings and actions are needed. The cards come from the seed or a list, and every figure from a replay.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use oudler::engine::tarot::{Tarot, Variant};
//! use oudler::run::{Deals, Entrant, Run};
//! use oudler::store::Store;
//!
//! # let dir = tempfile::tempdir()?;
//! let bot = Entrant::parse(Variant::FOUR, "rule")?;
//! let run = Run::new(Deals::<Tarot>::new(Variant::FOUR, 1), 100, [bot])?;
//! Store::create(&dir, &run)?.play(&run, |_| ControlFlow::Continue(()))?;
//! let (results, _page) = Store::open(&dir)?.report()?;
//! assert_eq!(results.deals, 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod blocks;
mod compare;
mod deals;
mod export;
mod folder;
mod header;
mod league;
mod merge;
mod replay;
mod resume;
mod snapshot;
mod steps;
mod sums;

pub use compare::Comparison;
pub use deals::StoredDeal;
pub use export::Format;
#[cfg(feature = "cli")]
pub(crate) use folder::REPORT;
pub use folder::Store;

pub use crate::error::StoreError;
pub use crate::file::write_whole;
