//! What the generic bots need to know of a game.

use std::fmt::Debug;

use oudler_engine::{Game, barbu, tarot};

use crate::param::Params;

/// A game that the built-in bots play.
pub trait Playable: Game {
    /// What a bot is built for: the number of players, say, or the deck.
    type Variant: Copy + Eq + Debug + Send + Sync;

    #[doc(hidden)]
    fn apply_presets(_: Self::Variant, _: &mut Params) {}
}

impl Playable for tarot::Tarot {
    type Variant = tarot::Variant;
}

impl Playable for barbu::Barbu {
    type Variant = barbu::Variant;
}
