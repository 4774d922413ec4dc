//! Whatever chooses an action: the [`Agent`] trait, and the built-in bots behind [`Spec`].
//!
//! ```
//! use oudler_agents::Spec;
//! use oudler_engine::tarot::{Setup, Tarot, Variant};
//! use oudler_engine::{Dice, Game, Kernel, Seat};
//!
//! let mut bot = Spec::<Tarot>::parse(Variant::FOUR, "pimc:worlds=16")?.build(Kernel::best());
//! let mut deal = Tarot::deal(Setup::new(Variant::FOUR, Seat::new(0))?, &mut Dice::new(1));
//! while let Some(view) = deal.view() {
//!     let action = bot.act(&view, 7)?;
//!     deal.play(action)?;
//! }
//! # Ok::<(), oudler_agents::AgentError>(())
//! ```

mod agent;
mod ballot;
mod barbu;
mod bots;
mod param;
mod playable;
mod random;
mod rule;
mod search;
mod spec;
pub mod tarot;
#[doc(hidden)]
pub mod train;

pub use agent::{Agent, AgentError};
pub use oudler_engine::Unknown;
pub use param::{Kind, Param};
pub use playable::Playable;
pub use search::{Simulator, Solver};
pub use spec::{Spec, SpecError};
