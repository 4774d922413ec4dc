//! A deal of a game that is chosen at run time.

use std::fmt;

use crate::barbu::{self, Barbu};
use crate::tarot::{self, Tarot};
use crate::{AnyGame, Game, Illegal, ParseError, Scores, Seat};

/// A deal of any game. Its methods are those of [`Game`], and [`with_deal!`](crate::with_deal) gives the
/// deal inside it to code that is generic over the game.
///
/// ```
/// use oudler_engine::tarot::{Setup, Tarot, Variant};
/// use oudler_engine::{AnyDeal, Dice, Game, Seat, with_deal};
///
/// let mut deal = AnyDeal::from(Tarot::deal(Setup::new(Variant::FOUR, Seat::new(0))?, &mut Dice::new(1)));
/// deal.play(deal.parse_action("garde")?)?;
/// assert_eq!((deal.game().name(), deal.legal().len()), ("tarot4", 3));
/// assert_eq!(with_deal!(&deal, |deal| deal.hand(Seat::new(2)).len()), 18);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyDeal {
    /// A deal of French Tarot.
    Tarot(Tarot),
    /// A deal of Barbu.
    Barbu(Barbu),
}

/// An action in an [`AnyDeal`]. It displays as records spell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnyAction {
    /// An action of French Tarot.
    Tarot(tarot::Action),
    /// An action of Barbu.
    Barbu(barbu::Action),
}

/// Runs `$body` with `$deal` as the [`Game`] inside an [`AnyDeal`], or inside a reference to one.
#[macro_export]
macro_rules! with_deal {
    ($any:expr, |$deal:pat_param| $body:expr) => {
        match $any {
            $crate::AnyDeal::Tarot($deal) => $body,
            $crate::AnyDeal::Barbu($deal) => $body,
            #[allow(unreachable_patterns, reason = "the enum is only exhaustive inside its own crate")]
            _ => unreachable!("this macro lists every game"),
        }
    };
}

impl AnyDeal {
    /// Its game.
    pub fn game(&self) -> AnyGame {
        with_deal!(self, |deal| deal.setup().variant().into())
    }

    /// The seat to move, or `None` once the deal is over.
    pub fn to_move(&self) -> Option<Seat> {
        with_deal!(self, |deal| deal.to_move())
    }

    /// How many actions have been taken.
    pub fn ply(&self) -> usize {
        with_deal!(self, |deal| deal.ply())
    }

    /// The actions open to the seat to move.
    pub fn legal(&self) -> Vec<AnyAction> {
        with_deal!(self, |deal| deal.legal().iter().map(Into::into).collect())
    }

    /// The action of this deal's game that has the exact spelling `text`.
    pub fn parse_action(&self, text: &str) -> Result<AnyAction, ParseError> {
        match self {
            Self::Tarot(_) => text.parse().map(AnyAction::Tarot),
            Self::Barbu(_) => text.parse().map(AnyAction::Barbu),
        }
    }

    /// Takes an action, or names the rule that it breaks and changes nothing.
    pub fn play(&mut self, action: AnyAction) -> Result<(), Illegal> {
        with_deal!(self, |deal| deal.play(action.try_into()?))
    }

    /// The scores, once the deal is over.
    pub fn scores(&self) -> Option<Scores> {
        with_deal!(self, |deal| deal.scores())
    }

    /// Every action so far with its seat, hidden ones included.
    pub fn history(&self) -> Vec<(Seat, AnyAction)> {
        with_deal!(self, |deal| deal.history().map(|(seat, action)| (seat, action.into())).collect())
    }

    /// This deal as it was dealt, before any action.
    #[must_use]
    pub fn start(&self) -> Self {
        with_deal!(self, |deal| deal.start().into())
    }
}

impl fmt::Display for AnyAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tarot(action) => action.fmt(f),
            Self::Barbu(action) => action.fmt(f),
        }
    }
}

macro_rules! conversions {
    ($($game:ident),+) => {$(
        impl From<$game> for AnyDeal {
            fn from(deal: $game) -> Self {
                Self::$game(deal)
            }
        }

        impl From<<$game as Game>::Action> for AnyAction {
            fn from(action: <$game as Game>::Action) -> Self {
                Self::$game(action)
            }
        }

        impl TryFrom<AnyAction> for <$game as Game>::Action {
            type Error = Illegal;

            fn try_from(action: AnyAction) -> Result<Self, Illegal> {
                match action {
                    AnyAction::$game(action) => Ok(action),
                    _ => Err(Illegal::new("same-game", "the action belongs to another game")),
                }
            }
        }
    )+};
}

conversions!(Tarot, Barbu);
