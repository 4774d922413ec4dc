//! What records and requests need to know of a game.

use oudler_agents::Playable;
use oudler_engine::{Seat, Set};
use serde_json::Value;

use super::{Fault, Fields};
use crate::AnyGame;

/// A game whose deals can be written down and read back. Every game is one.
pub trait Recorded: Notation {}

impl<G: Notation> Recorded for G {}

/// The half of [`Recorded`] that only this crate calls.
pub trait Notation: Playable<Variant: Into<AnyGame>> {
    /// Other names for a rank, folded, each with the engine's.
    const RANK_SYNONYMS: &[(&str, &str)];
    /// The same for cards and actions.
    const SYNONYMS: &[(&str, &str)];

    fn variant_of(setup: Self::Setup) -> Self::Variant;

    fn setup_of(public: &Self::Public) -> Self::Setup;

    fn game_of(setup: Self::Setup) -> AnyGame {
        Self::variant_of(setup).into()
    }

    fn dealer_of(setup: Self::Setup) -> Seat;

    fn deck_of(setup: Self::Setup) -> Set<Self::Card>;

    /// The chien, once every seat has seen it.
    fn shown_chien(_: &Self::Public) -> Set<Self::Card> {
        Set::EMPTY
    }

    /// Adds the keys that, with the game and the dealer, settle `setup`.
    fn write_setup(setup: Self::Setup, object: &mut Value);

    /// Reads what [`Notation::write_setup`] writes.
    fn read_setup(fields: &Fields) -> Result<Self::Setup, Fault>;

    fn dealt_hand_size(setup: Self::Setup) -> usize;

    /// An action that goes without saying when `next` follows it.
    fn implied(&self, _next: Self::Action) -> Option<Self::Action> {
        None
    }
}
