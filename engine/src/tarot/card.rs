//! The 78 cards and what they are worth.

use std::fmt;
use std::str::FromStr;

use crate::{Element, ParseError, Set, Suit};

const RANKS: [&str; 14] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "C", "Q", "K"];
/// The lowest card of each suit.
const ACES: u128 = 0x0001_0001_0001_0001;

/// A Tarot card. Its index is 16 × suit + rank − 1 for a plain card, 63 + number for a trump, and 85
/// for the Excuse.
///
/// ```
/// use oudler_engine::tarot::Card;
///
/// let king: Card = "HK".parse()?;
/// assert_eq!((king.rank(), king.half_points()), (Card::KING, 9));
/// # Ok::<(), oudler_engine::ParseError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub(super) u8);

/// A set of Tarot cards.
pub type CardSet = Set<Card>;

impl Card {
    /// The trump 1.
    pub const PETIT: Self = Self(64);
    /// The trump 21.
    pub const TWENTY_ONE: Self = Self(84);
    /// The Excuse, which is no trump.
    pub const EXCUSE: Self = Self(85);
    /// The [rank](Card::rank) of a jack.
    pub const JACK: u8 = 11;
    /// The rank of a knight.
    pub const KNIGHT: u8 = 12;
    /// The rank of a queen.
    pub const QUEEN: u8 = 13;
    /// The rank of a king.
    pub const KING: u8 = 14;

    /// The plain card of `rank`, from 1 to 14.
    pub const fn plain(suit: Suit, rank: u8) -> Option<Self> {
        if matches!(rank, 1..=14) { Some(Self(suit.base() + rank - 1)) } else { None }
    }

    /// The trump of `number`, from 1 to 21.
    pub const fn trump(number: u8) -> Option<Self> {
        if matches!(number, 1..=21) { Some(Self(63 + number)) } else { None }
    }

    /// Its suit, if it is a plain card.
    #[inline]
    pub const fn suit(self) -> Option<Suit> {
        if self.0 < 64 { Some(Suit::of_index(self.0)) } else { None }
    }

    /// 1 to 14 for a plain card, a trump's number, and 0 for the Excuse.
    #[inline]
    pub const fn rank(self) -> u8 {
        match self.0 {
            ..64 => self.0 % 16 + 1,
            85 => 0,
            _ => self.0 - 63,
        }
    }

    /// Whether it is one of the 21 trumps.
    #[inline]
    pub const fn is_trump(self) -> bool {
        matches!(self.0, 64..=84)
    }

    /// Twice its points, so that sums stay whole.
    #[inline]
    pub fn half_points(self) -> i32 {
        CardSet::from(self).half_points()
    }
}

impl CardSet {
    /// The 56 cards of the four suits.
    pub const PLAIN: Self = Self::raw(ACES * 0x3FFF);
    /// The 21 trumps.
    pub const TRUMPS: Self = Self::raw(0x1F_FFFF << 64);
    /// The Excuse alone.
    pub const EXCUSE: Self = Self::raw(1 << 85);
    /// The petit, the 21 and the Excuse.
    pub const OUDLERS: Self = Self::raw(1 << 64 | 1 << 84 | 1 << 85);
    /// The four kings.
    pub const KINGS: Self = Self::of_rank(Card::KING);
    /// All 78 cards.
    pub const DECK: Self = Self::raw(Card::VALID);

    /// The 14 cards of a suit.
    #[inline]
    pub const fn of_suit(suit: Suit) -> Self {
        Self::raw(0x3FFF << suit.base())
    }

    /// The four plain cards of a rank from 1 to 14.
    #[inline]
    pub const fn of_rank(rank: u8) -> Self {
        Self::raw(if matches!(rank, 1..=14) { ACES << (rank - 1) } else { 0 })
    }

    /// Twice the points of these cards.
    #[inline]
    pub fn half_points(self) -> i32 {
        let count = |cards: Self| (self & cards).len() as i32;
        let court = |rank| count(Self::of_rank(rank));
        self.len() as i32
            + 2 * court(Card::JACK)
            + 4 * court(Card::KNIGHT)
            + 6 * court(Card::QUEEN)
            + 8 * count(Self::KINGS | Self::OUDLERS)
    }

    /// The trumps and the Excuse as one word: the petit is bit 0.
    #[inline]
    pub(super) const fn trump_word(self) -> u32 {
        (self.bits() >> 64) as u32
    }

    #[inline]
    pub(super) const fn from_trump_word(word: u32) -> Self {
        Self::from_bits((word as u128) << 64)
    }
}

impl Element for Card {
    const VALID: u128 = (ACES * 0x3FFF) | (0x3F_FFFF << 64);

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
        match (self.suit(), self.rank()) {
            (Some(suit), rank) => f.pad(&format!("{suit}{}", RANKS[usize::from(rank) - 1])),
            (None, 0) => f.pad("EX"),
            (None, number) => f.pad(&format!("T{number}")),
        }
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
        let card = text.split_at_checked(1).and_then(|parts| match parts {
            ("E", "X") => Some(Self::EXCUSE),
            ("T", number) if !number.starts_with(['+', '0']) => Self::trump(number.parse().ok()?),
            (suit, rank) => Self::plain(suit.parse().ok()?, RANKS.iter().position(|&r| r == rank)? as u8 + 1),
        });
        card.ok_or_else(|| ParseError::new(text, "a Tarot card"))
    }
}
