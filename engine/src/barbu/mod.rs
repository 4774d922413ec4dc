//! Barbu: the short game of 32 cards and eight set deals, and the classic one of 52 cards, in which a
//! declarer picks the contract and the others double.

mod action;
mod card;
mod contract;
mod doubles;
mod kernel;
mod legal;
mod moment;
mod observation;
mod public;
mod rows;
mod setup;
mod sight;
mod state;
mod trick;
mod variant;
mod world;

pub use action::Action;
pub use card::{Card, CardSet, Rank};
pub use contract::{Contract, Stakes};
pub use doubles::Doubles;
#[doc(hidden)]
pub use moment::{RowMoment, TrickMoment};
pub use public::{Phase, Public};
pub use rows::Rows;
pub use setup::Setup;
pub use sight::{Facts, Policy, RowSight, TrickSight};
pub use state::Barbu;
pub use trick::Trick;
pub use variant::{SEATS, Variant};
