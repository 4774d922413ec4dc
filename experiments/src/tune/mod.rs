//! Fitting a bot's numbers, and measuring the result on deals that the fit never saw.
//!
//! ```
//! use oudler::agents::Spec;
//! use oudler::engine::tarot::{Tarot, Variant};
//! use oudler::run::Deals;
//! use oudler::tune::Tuning;
//!
//! let timid = Spec::parse(Variant::FOUR, "rule:petite=99,garde=99,garde-sans=99,garde-contre=99")?;
//! let tuned = Tuning::new(Deals::<Tarot>::new(Variant::FOUR, 1), timid).budget(2000).run()?;
//! assert!(tuned.holdout().unwrap().low > Some(0.0));
//! println!("{}", tuned.bot_file());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod duel;
mod error;
mod method;
mod page;
mod run;
mod save;
mod span;
mod spsa;
mod training;
mod tuned;
mod tuning;

pub use error::TuneError;
pub use method::Tunable;
pub(crate) use method::{Chart, Curve, DefaultMethod, Fit, Handover, Method, Point};
pub use span::Span;
pub(crate) use spsa::Spsa;
pub(crate) use training::Training;
pub use tuned::Tuned;
pub use tuning::Tuning;
