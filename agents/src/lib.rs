//! Whatever chooses an action: the [`Agent`] trait, and the built-in bots behind [`Spec`]. The two
//! [searches](search) take any [evaluator], so a policy, a value or a belief of your own can drive them.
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
pub mod belief;
pub mod evaluator;
mod file;
mod heuristic;
mod mix;
mod neural;
mod param;
mod registry;
pub mod search;
#[doc(hidden)]
pub mod syntax;
pub mod tarot;
mod turn;
mod weights;

pub use agent::{Agent, AgentError};
#[doc(hidden)]
pub use file::is_hash;
#[doc(hidden)]
pub use mix::Mix;
pub use oudler_engine::Unknown;
pub use param::{Kind, Param, SpecError};
#[doc(hidden)]
pub use registry::Pace;
pub use registry::{Playable, Simulator, Spec};
pub use search::Solver;
pub use turn::{decide, play_turn, play_turns};

/// Makes the files of `weights/`, for the trainer and the examples that maintainers run. It is not a stable API.
#[doc(hidden)]
pub mod train {
    pub use crate::heuristic::barbu::refit as barbu;
    pub use crate::heuristic::tarot::{refit as tarot, with_bidding as tarot_bids};
    pub use crate::neural::{Inputs, Networks, Part, Samples, SelfPlay, Settings, Task, VERSIONS};
    pub use crate::registry::self_play;
}
