//! What records and requests need to know of a game.

use oudler_engine::{AnyGame, Game, Seat, Set};
use serde_json::Value;

use crate::{Fault, Fields};

/// A game whose deals can be written down and read back.
pub trait Notation: Game {
    /// Other names for a rank, folded, each with the engine's.
    const RANK_SYNONYMS: &[(&str, &str)];
    /// The same for cards and actions.
    const SYNONYMS: &[(&str, &str)];

    /// The game of a deal with this setup.
    fn game_of(setup: Self::Setup) -> AnyGame;

    /// Its dealer.
    fn dealer_of(setup: Self::Setup) -> Seat;

    /// Its deck.
    fn deck_of(setup: Self::Setup) -> Set<Self::Card>;

    /// The cards in each of its dealt hands.
    fn dealt_hand_size(setup: Self::Setup) -> usize;

    /// The chien, once every seat has seen it.
    fn shown_chien(_: &Self::Public) -> Set<Self::Card> {
        Set::EMPTY
    }

    /// Adds the keys that, with the game and the dealer, settle `setup`.
    fn write_setup(setup: Self::Setup, object: &mut Value);

    /// Reads what [`Notation::write_setup`] writes.
    fn read_setup(fields: &Fields) -> Result<Self::Setup, Fault>;

    /// An action that goes without saying when `next` follows it.
    fn implied(&self, _next: Self::Action) -> Option<Self::Action> {
        None
    }
}
