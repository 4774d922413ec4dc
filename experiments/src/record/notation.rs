//! What records and requests need to know of a game.

use oudler_agents::Playable;
use oudler_engine::{Seat, Set};
use serde_json::Value;

use crate::AnyGame;

/// A game whose deals can be written down and read back. Every game is one.
pub trait Recorded: Notation {}

impl<G: Notation> Recorded for G {}

/// The half of [`Recorded`] that only this crate calls.
pub trait Notation: Playable {
    fn setup_of(public: &Self::Public) -> Self::Setup;

    fn game_of(setup: Self::Setup) -> AnyGame;

    fn dealer_of(setup: Self::Setup) -> Seat;

    fn deck_of(setup: Self::Setup) -> Set<Self::Card>;

    /// The chien, once every seat has seen it.
    fn shown_chien(_: &Self::Public) -> Set<Self::Card> {
        Set::EMPTY
    }

    /// Adds the keys that, with the game and the dealer, settle `setup`.
    fn write_setup(setup: Self::Setup, object: &mut Value);
}
