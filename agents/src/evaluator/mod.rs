//! What a search asks for: a [`Policy`], a [`Value`] and a [`Belief`]. Each works on a batch at a time,
//! and an [`Evaluator`] is one of each.
//!
//! For a run to be repeatable, each answer must depend on its own inputs alone: not on the rest of its
//! batch, nor on earlier decisions.
//!
//! ```
//! use oudler_agents::Spec;
//! use oudler_agents::evaluator::Uniform;
//! use oudler_agents::search::{Ismcts, Search};
//! use oudler_engine::tarot::{Setup, Tarot, Variant};
//! use oudler_engine::{Dice, Game, Kernel, Seat};
//!
//! // The built-in policy and rollouts, with another belief.
//! let mut evaluator = Spec::<Tarot>::parse(Variant::FOUR, "ismcts")?.evaluator(Kernel::best());
//! evaluator.belief = Box::new(Uniform);
//! let mut search = Ismcts::new(evaluator).iterations(400).all_phases(true);
//!
//! let deal = Tarot::deal(Setup::new(Variant::FOUR, Seat::new(0))?, &mut Dice::new(1));
//! for bid in search.search(&deal.view().unwrap(), 7)?.actions {
//!     println!("{}: {:?} over {} visits", bid.action, bid.value, bid.visits);
//! }
//! # Ok::<(), oudler_agents::AgentError>(())
//! ```

mod belief;
mod bundle;
mod candidates;
mod policy;
mod value;

pub use belief::{Belief, Uniform};
pub(crate) use bundle::BATCH;
pub use bundle::Evaluator;
pub(crate) use candidates::MOST;
pub use candidates::{Candidate, Candidates};
pub use policy::{Greedy, Policy};
pub use value::{Rollouts, Value};
