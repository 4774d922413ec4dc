//! A view as an array of bytes, for bots that learn.
//!
//! An observation holds all that a seat knows, but for the order in which cards were discarded or shown and
//! doubles were named. Seats are counted from the observer, who is 0. A [`Layout`] lists the fields.
//!
//! ```
//! use oudler_engine::observation::Layout;
//! use oudler_engine::tarot::{Setup, Tarot, Variant};
//! use oudler_engine::{Dice, Game, Seat};
//!
//! let setup = Setup::new(Variant::FOUR, Seat::new(0))?;
//! let (layout, deal) = (Layout::<Tarot>::new(setup), Tarot::deal(setup, &mut Dice::new(1)));
//! let mut observation = vec![0; layout.size()];
//! layout.observe(&deal.view().unwrap(), &mut observation);
//! let hand = layout.fields().iter().find(|field| field.name == "hand").unwrap();
//! assert_eq!(observation[hand.range.clone()].iter().sum::<u8>(), 18);
//! # Ok::<(), oudler_engine::DealError>(())
//! ```

mod layout;
mod sink;

pub(crate) use layout::Described;
#[doc(hidden)]
pub use layout::Reading;
pub use layout::{Layout, Observed};
pub use sink::Field;
pub(crate) use sink::{Deck, Sink};

/// The version of every game's layout. It goes up whenever a field or an action's index changes.
pub const VERSION: u32 = 1;
