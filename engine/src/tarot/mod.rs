//! French Tarot for three, four and five players, by the rules of the Fédération Française de Tarot.

mod action;
mod card;
mod contract;
mod ending;
mod facts;
mod kernel;
mod legal;
mod moment;
mod observation;
mod poignee;
mod public;
mod score;
mod setup;
mod sight;
mod sights;
mod state;
mod trick;
mod world;

pub use crate::lanes::Cards;
pub use action::Action;
pub use card::{Card, CardSet};
pub use contract::Contract;
#[doc(hidden)]
pub use ending::{Ending, Position};
pub use facts::Facts;
#[doc(hidden)]
pub use moment::Moment;
pub use poignee::Poignee;
pub use public::{Phase, Public};
pub use score::Outcome;
pub use setup::{Rules, Setup, Variant};
pub use sight::{Judge, Policy, Sight};
pub use state::Tarot;
pub use trick::Trick;
