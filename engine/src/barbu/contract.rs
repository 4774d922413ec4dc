//! The contracts, and what a trick costs in each.

use super::{Card, CardSet, Rank, Variant};
use crate::named::named_enum;
use crate::{Element, Suit};

named_enum! {
    /// What a deal is played for.
    #[non_exhaustive]
    pub enum Contract as "a Barbu contract" {
        NoTricks = "no-tricks",
        NoHearts = "no-hearts",
        NoQueens = "no-queens",
        /// The king of hearts, whose trick ends the deal.
        Barbu = "barbu",
        LastTwo = "last-two",
        /// The five above at once, in the short game.
        Salad = "salad",
        /// Rows, in the short game.
        Suite = "suite",
        /// Tricks that score, with a trump suit, in the classic game.
        Trumps = "trumps",
        /// Rows, in the classic game.
        Dominoes = "dominoes",
    }
}

impl Variant {
    /// Its contracts, in the short game's order of play.
    pub const fn contracts(self) -> &'static [Contract] {
        use Contract::*;
        match self {
            Self::Short => &[NoTricks, NoHearts, NoQueens, Barbu, LastTwo, Salad, Suite],
            Self::Classic => &[NoTricks, NoHearts, NoQueens, Barbu, LastTwo, Trumps, Dominoes],
        }
    }
}

impl Element for Contract {
    const VALID: u128 = (1 << Self::ALL.len()) - 1;

    #[inline]
    fn index(self) -> u8 {
        self as u8
    }

    #[inline]
    fn from_index(index: u8) -> Self {
        Self::ALL[usize::from(index)]
    }
}

/// The points that a trick's winner scores for each thing in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stakes {
    /// The trick itself.
    pub trick: i32,
    /// Each heart.
    pub heart: i32,
    /// The ace of hearts, beyond being a heart.
    pub ace_of_hearts: i32,
    /// Each queen.
    pub queen: i32,
    /// The king of hearts, beyond being a heart.
    pub barbu: i32,
    /// Being the last trick but one.
    pub last_but_one: i32,
    /// Being the last trick.
    pub last: i32,
}

impl Contract {
    /// Whether cards are laid in rows, not played to tricks.
    #[inline]
    pub const fn has_rows(self) -> bool {
        matches!(self, Self::Suite | Self::Dominoes)
    }

    /// Whether the scores are gains, so that only the declarer may be doubled.
    #[inline]
    pub const fn is_positive(self) -> bool {
        self.has_rows() || matches!(self, Self::Trumps)
    }

    /// Whether a heart may be led only from a hand of nothing else.
    #[inline]
    pub(super) const fn guards_hearts(self, variant: Variant) -> bool {
        matches!((variant, self), (Variant::Classic, Self::NoHearts | Self::Barbu))
    }

    /// What its tricks are worth: nothing, if it has rows.
    #[inline]
    pub const fn stakes(self, variant: Variant) -> Stakes {
        let none =
            Stakes { trick: 0, heart: 0, ace_of_hearts: 0, queen: 0, barbu: 0, last_but_one: 0, last: 0 };
        let all = match variant {
            Variant::Short => Stakes {
                trick: -10,
                heart: -10,
                queen: -20,
                barbu: -80,
                last_but_one: -30,
                last: -50,
                ..none
            },
            Variant::Classic => Stakes {
                trick: -2,
                heart: -2,
                ace_of_hearts: -4,
                queen: -6,
                barbu: -20,
                last_but_one: -10,
                last: -20,
            },
        };
        match self {
            Self::NoTricks => Stakes { trick: all.trick, ..none },
            Self::NoHearts => Stakes { heart: all.heart, ace_of_hearts: all.ace_of_hearts, ..none },
            Self::NoQueens => Stakes { queen: all.queen, ..none },
            Self::Barbu => Stakes { barbu: all.barbu, ..none },
            Self::LastTwo => Stakes { last_but_one: all.last_but_one, last: all.last, ..none },
            Self::Salad => all,
            Self::Trumps => Stakes { trick: 5, ..none },
            Self::Suite | Self::Dominoes => none,
        }
    }

    /// The points for going out, in order; the deal ends with the last seat that must go out for them.
    #[doc(hidden)]
    #[inline]
    pub const fn prizes(self) -> ([i32; 4], usize) {
        if matches!(self, Self::Suite) { ([300, 100, 0, 0], 2) } else { ([45, 20, 5, -5], 3) }
    }
}

impl Stakes {
    /// What winning `cards` scores, with `tricks_left` still to finish, this one included.
    #[inline]
    pub fn of_trick(&self, cards: CardSet, tricks_left: usize) -> i32 {
        let count = |of: CardSet| (cards & of).len() as i32;
        self.trick
            + self.heart * count(CardSet::of_suit(Suit::Hearts))
            + self.ace_of_hearts * count(Card::new(Suit::Hearts, Rank::Ace).into())
            + self.queen * count(CardSet::of_rank(Rank::Queen))
            + self.barbu * count(Card::BARBU.into())
            + self.last_but_one * i32::from(tricks_left == 2)
            + self.last * i32::from(tricks_left == 1)
    }
}
