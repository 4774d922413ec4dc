//! The rules of French Tarot and Barbu on bitboards, with no I/O and no threads.
//!
//! A deal is a [`Game`]: a plain `Copy` value that knows its legal actions and its scores. A seat is
//! handed a [`View`], a [`Sampler`] draws the deals that agree with a view, and a [`Kernel`] plays many
//! deals out at once on vector [`lanes`]. A [`Series`] is several deals in a row, and an [`AnyDeal`] is a
//! deal of a game that is chosen at run time.
//!
//! ```
//! use oudler_engine::tarot::{Setup, Tarot, Variant};
//! use oudler_engine::{Dice, Game, Seat};
//!
//! let mut dice = Dice::new(1);
//! let mut deal = Tarot::deal(Setup::new(Variant::FOUR, Seat::new(0))?, &mut dice);
//! while let Some(action) = deal.legal().choose(&mut dice) {
//!     deal.play(action)?;
//! }
//! assert_eq!(deal.scores().unwrap().iter().sum::<i32>(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod any_deal;
mod any_game;
pub mod barbu;
mod bits;
mod dealing;
mod dice;
mod error;
mod game;
pub mod lanes;
mod log;
mod named;
pub mod observation;
mod placings;
mod sampler;
mod scoring;
mod seat;
mod series;
mod set;
mod stage;
mod suit;
pub mod tarot;
mod unknown;

pub use action::{Action, ActionSet};
pub use any_deal::{AnyAction, AnyDeal};
pub use any_game::AnyGame;
pub use dice::{Dice, Streams};
pub use error::{DealError, Illegal, ParseError};
pub use game::{Game, OwnedView, Scores, View};
pub use lanes::Kernel;
#[doc(hidden)]
pub use sampler::Piles;
pub use sampler::{Sampler, Worlds};
#[doc(hidden)]
pub use scoring::TarotPoints;
pub use scoring::{Scoring, ScoringError};
pub use seat::{BySeat, Seat};
pub use series::Series;
pub use set::{Element, Set, SetIter};
pub use stage::Stage;
pub use suit::Suit;
pub use unknown::Unknown;
