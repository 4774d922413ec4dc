//! The searches. They name no game: all that they know of one comes through [`Playable`].

mod candidates;
pub(crate) mod ismcts;
pub(crate) mod pimc;
mod race;
mod simulator;
mod solver;

pub(crate) use candidates::{Candidate, Candidates};
pub use simulator::Simulator;
pub(crate) use simulator::{Rollout, Rollouts};
pub use solver::Solver;
pub(crate) use solver::TwoSided;

use crate::param::Params;
use crate::{Param, Playable};

/// Worlds and leaves go to the kernel this many at a time, whatever its width, so that no decision
/// depends on the processor.
const BATCH: usize = 16;

/// A search's `own` parameters, then those that every search has, then the game's.
fn params<G: Playable>(variant: G::Variant, own: impl IntoIterator<Item = Param>) -> Params {
    let common = [
        Param::choice("rollout", &["policy", "random"], "how the cards are played in a simulated deal"),
        Param::choice("phases", &["play", "all"], "search the card play alone, or the choices before it too"),
    ];
    Params(
        own.into_iter()
            .chain(common)
            .chain(G::search_params(variant))
            .chain(G::rule_params(variant))
            .collect(),
    )
}
