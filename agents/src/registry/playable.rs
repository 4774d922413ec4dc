//! What the registry needs to know of a game.

use std::fmt::Debug;

use oudler_engine::Game;

use super::bots::Roster;

/// A game that the built-in bots play. Only this crate implements it.
pub trait Playable: Game {
    /// What a bot is built for: the number of players, say, or the deck.
    type Variant: Copy + Eq + Debug + Send + Sync;

    /// The variant of a deal with this setup.
    fn variant_of(setup: Self::Setup) -> Self::Variant;

    /// Its bots. A game that says nothing has only `random`.
    #[doc(hidden)]
    fn roster(_: &Self::Variant) -> Roster<'_, Self> {
        Roster::default()
    }
}
