//! The one list of games.

use std::fmt;
use std::str::FromStr;

use crate::{Unknown, barbu, tarot};

/// A game chosen at run time. [`with_game!`](crate::with_game) turns it into a type.
///
/// ```
/// let game: oudler_engine::AnyGame = "tarot".parse()?;
/// assert_eq!((game.name(), game.seats()), ("tarot4", 4));
/// # Ok::<(), oudler_engine::Unknown>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnyGame {
    /// French Tarot.
    Tarot(tarot::Variant),
    /// Barbu.
    Barbu(barbu::Variant),
}

/// Runs `$body` with `$G` as the [`Game`](crate::Game) type of an [`AnyGame`], and `$variant`
/// as its variant.
///
/// ```
/// use oudler_engine::{Action, Game};
///
/// let game: oudler_engine::AnyGame = "barbu".parse()?;
/// let actions = oudler_engine::with_game!(game, |G, _variant| <G as Game>::Action::all().count());
/// assert!(actions > 52);
/// # Ok::<(), oudler_engine::Unknown>(())
/// ```
#[macro_export]
macro_rules! with_game {
    ($game:expr, |$G:ident, $variant:pat_param| $body:expr) => {
        match $game {
            $crate::AnyGame::Tarot($variant) => {
                type $G = $crate::tarot::Tarot;
                $body
            }
            $crate::AnyGame::Barbu($variant) => {
                type $G = $crate::barbu::Barbu;
                $body
            }
            #[allow(unreachable_patterns, reason = "the enum is only exhaustive inside its own crate")]
            _ => unreachable!("this macro lists every game"),
        }
    };
}

impl AnyGame {
    /// Every game, Tarot by its full rules.
    pub const ALL: &[Self] = &[
        Self::Tarot(tarot::Variant::THREE),
        Self::Tarot(tarot::Variant::FOUR),
        Self::Tarot(tarot::Variant::FIVE),
        Self::Barbu(barbu::Variant::Short),
        Self::Barbu(barbu::Variant::Classic),
    ];

    /// Its name on the command line and in records.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tarot(variant) => ["tarot3", "tarot4", "tarot5"][variant.seats() - 3],
            Self::Barbu(variant) => variant.name(),
        }
    }

    /// The number of players.
    pub const fn seats(self) -> usize {
        match self {
            Self::Tarot(variant) => variant.seats(),
            Self::Barbu(_) => barbu::SEATS,
        }
    }
}

impl From<tarot::Variant> for AnyGame {
    fn from(variant: tarot::Variant) -> Self {
        Self::Tarot(variant)
    }
}

impl From<barbu::Variant> for AnyGame {
    fn from(variant: barbu::Variant) -> Self {
        Self::Barbu(variant)
    }
}

impl fmt::Display for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for AnyGame {
    type Err = Unknown;

    fn from_str(text: &str) -> Result<Self, Unknown> {
        let name = if text.eq_ignore_ascii_case("tarot") { "tarot4" } else { text };
        let found = Self::ALL.iter().find(|game| game.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| Unknown::new("game", text, Self::ALL))
    }
}
