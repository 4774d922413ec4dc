//! Bitboards: sets of cards, or of anything else with a small index.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};
use std::str::FromStr;

use crate::bits::{nth_bit, single};
use crate::{Dice, ParseError};

/// A member of a [`Set`].
pub trait Element:
    Copy + Ord + Hash + Send + Sync + fmt::Debug + fmt::Display + FromStr<Err = ParseError> + 'static
{
    /// The indices that name a value, as bits.
    const VALID: u128;

    /// Its bit in a set, below 128.
    fn index(self) -> u8;

    /// The value with this index, which must be one of [`Element::VALID`].
    fn from_index(index: u8) -> Self;
}

/// A set in one 128-bit word, ordered by index.
///
/// ```
/// use oudler_engine::tarot::{Card, CardSet};
///
/// let hand: CardSet = "T21 EX HK S3".parse()?;
/// assert_eq!((hand & CardSet::OUDLERS).len(), 2);
/// assert_eq!(hand.without(Card::EXCUSE).to_string(), "S3 HK T21");
/// # Ok::<(), oudler_engine::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set<T>(u128, PhantomData<T>);

impl<T: Element> Set<T> {
    /// The set with no members.
    pub const EMPTY: Self = Self::raw(0);

    #[inline]
    pub(crate) const fn raw(bits: u128) -> Self {
        Self(bits, PhantomData)
    }

    /// The set of these indices, less any that name nothing.
    #[inline]
    pub const fn from_bits(bits: u128) -> Self {
        Self::raw(bits & T::VALID)
    }

    /// The members' indices, as bits.
    #[inline]
    pub const fn bits(self) -> u128 {
        self.0
    }

    /// How many members it has.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `value` is a member.
    #[inline]
    pub fn contains(self, value: T) -> bool {
        self.intersects(value.into())
    }

    /// Whether the two sets share a member.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether every member of `other` is in this set.
    #[inline]
    pub const fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    /// This set and `value`.
    #[inline]
    pub fn with(self, value: T) -> Self {
        self | value.into()
    }

    /// This set less `value`.
    #[inline]
    pub fn without(self, value: T) -> Self {
        self - value.into()
    }

    /// This set, or `other` if it is empty: the shape of most rules of play.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        std::hint::select_unpredictable(self.is_empty(), other, self)
    }

    /// The member with the lowest index.
    #[inline]
    pub fn lowest(self) -> Option<T> {
        (!self.is_empty()).then(|| T::from_index(self.0.trailing_zeros() as u8))
    }

    /// The member with the highest index.
    #[inline]
    pub fn highest(self) -> Option<T> {
        self.0.checked_ilog2().map(|index| T::from_index(index as u8))
    }

    /// The members with a higher index than `value`.
    #[inline]
    pub fn above(self, value: T) -> Self {
        Self::raw(self.0 & !1 << value.index())
    }

    /// A member drawn uniformly.
    #[inline]
    pub fn choose(self, dice: &mut Dice) -> Option<T> {
        (!self.is_empty()).then(|| T::from_index(nth_bit(self.0, dice.below(self.0.count_ones()))))
    }

    /// The members, lowest first.
    #[inline]
    pub fn iter(self) -> SetIter<T> {
        SetIter(self)
    }
}

/// The members of a [`Set`], lowest first.
#[derive(Clone, Debug)]
pub struct SetIter<T: Element>(Set<T>);

impl<T: Element> Iterator for SetIter<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let next = self.0.lowest()?;
        self.0.0 &= self.0.0 - 1;
        Some(next)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl<T: Element> DoubleEndedIterator for SetIter<T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        let last = self.0.highest()?;
        self.0 = self.0.without(last);
        Some(last)
    }
}

impl<T: Element> ExactSizeIterator for SetIter<T> {}

impl<T: Element> IntoIterator for Set<T> {
    type Item = T;
    type IntoIter = SetIter<T>;

    #[inline]
    fn into_iter(self) -> SetIter<T> {
        self.iter()
    }
}

impl<T: Element> Default for Set<T> {
    #[inline]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Element> From<T> for Set<T> {
    #[inline]
    fn from(value: T) -> Self {
        Self::raw(single(value.index()))
    }
}

impl<T: Element> FromIterator<T> for Set<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        values.into_iter().fold(Self::EMPTY, Self::with)
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Element> $trait for Set<T> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self::raw($bits)
            }
        }

        impl<T: Element> $assign_trait for Set<T> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

/// The members with spaces between them.
impl<T: Element> fmt::Display for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" "))
    }
}

impl<T: Element> fmt::Debug for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}

impl<T: Element> FromStr for Set<T> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.split_whitespace().map(str::parse::<T>).collect()
    }
}
