//! The 52 cards.

use std::fmt;
use std::str::FromStr;

use crate::named::named_enum;
use crate::{Element, ParseError, Set, Suit};

/// The lowest card of each suit.
const TWOS: u128 = 0x0001_0001_0001_0001;

named_enum! {
    /// A rank, lowest first. The short deck starts at seven.
    pub enum Rank as "a rank" {
        Two = "2",
        Three = "3",
        Four = "4",
        Five = "5",
        Six = "6",
        Seven = "7",
        Eight = "8",
        Nine = "9",
        Ten = "10",
        Jack = "J",
        Queen = "Q",
        King = "K",
        Ace = "A",
    }
}

/// A Barbu card. Its index is 16 × suit + rank, from 0 for a two.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub(super) u8);

/// A set of Barbu cards.
pub type CardSet = Set<Card>;

impl Card {
    /// The king of hearts.
    pub const BARBU: Self = Self::new(Suit::Hearts, Rank::King);

    /// The card of this suit and rank.
    #[inline]
    pub const fn new(suit: Suit, rank: Rank) -> Self {
        Self(suit.base() + rank as u8)
    }

    /// Its suit.
    #[inline]
    pub const fn suit(self) -> Suit {
        Suit::of_index(self.0)
    }

    /// Its rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.0 as usize % 16]
    }
}

impl CardSet {
    /// The 13 cards of a suit.
    #[inline]
    pub const fn of_suit(suit: Suit) -> Self {
        Self::raw((0x1FFFu64 << suit.base()) as u128)
    }

    /// The four cards of a rank.
    #[inline]
    pub const fn of_rank(rank: Rank) -> Self {
        Self::raw(((TWOS as u64) << rank as u8) as u128)
    }

    /// The cards of `rank` and above.
    #[inline]
    pub const fn from_rank(rank: Rank) -> Self {
        Self::raw(TWOS * (0x1FFF & 0x1FFF << rank as u8))
    }
}

impl Element for Card {
    const VALID: u128 = TWOS * 0x1FFF;

    #[inline]
    fn index(self) -> u8 {
        self.0
    }

    #[inline]
    fn from_index(index: u8) -> Self {
        Self(index)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.suit(), self.rank()))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Card {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let card = text
            .split_at_checked(1)
            .and_then(|(suit, rank)| Some(Self::new(suit.parse().ok()?, rank.parse().ok()?)));
        card.ok_or_else(|| ParseError::new(text, "a Barbu card"))
    }
}
