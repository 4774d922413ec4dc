//! The contracts, and what a trick costs in each.

use super::{Card, CardSet, Rank, Variant};
use crate::named::named_enum;
use crate::scoring::BarbuPoints;
use crate::{Element, Scoring, Suit};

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

    /// What its tricks are worth under the usual scoring: nothing, if it has rows.
    #[inline]
    pub const fn stakes(self, variant: Variant) -> Stakes {
        self.stakes_at(variant, &Scoring::USUAL.barbu[variant as usize])
    }

    #[inline]
    pub(super) const fn stakes_at(self, variant: Variant, points: &BarbuPoints) -> Stakes {
        let none =
            Stakes { trick: 0, heart: 0, ace_of_hearts: 0, queen: 0, barbu: 0, last_but_one: 0, last: 0 };
        let is_classic = matches!(variant, Variant::Classic);
        let all = Stakes {
            trick: points.trick as i32,
            heart: points.heart as i32,
            ace_of_hearts: if is_classic { (points.ace_of_hearts - points.heart) as i32 } else { 0 },
            queen: points.queen as i32,
            barbu: points.barbu as i32,
            last_but_one: points.last_two[0] as i32,
            last: points.last_two[1] as i32,
        };
        match self {
            Self::NoTricks => Stakes { trick: all.trick, ..none },
            Self::NoHearts => Stakes { heart: all.heart, ace_of_hearts: all.ace_of_hearts, ..none },
            Self::NoQueens => Stakes { queen: all.queen, ..none },
            Self::Barbu => Stakes { barbu: all.barbu, ..none },
            Self::LastTwo => Stakes { last_but_one: all.last_but_one, last: all.last, ..none },
            Self::Salad => all,
            Self::Trumps => Stakes { trick: points.trumps as i32, ..none },
            Self::Suite | Self::Dominoes => none,
        }
    }

    /// How many seats go out before a deal with rows ends.
    #[inline]
    pub(super) const fn seats_to_go_out(self) -> usize {
        if matches!(self, Self::Suite) { 2 } else { 3 }
    }
}

impl Stakes {
    /// The points of all the tricks of a deal.
    #[inline]
    pub fn of_deal(&self, variant: Variant) -> i32 {
        self.of_trick(variant.deck(), 1) + self.last_but_one + self.trick * (variant.hand_size() as i32 - 1)
    }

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
