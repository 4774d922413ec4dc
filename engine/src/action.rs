//! Actions as bytes, and the set of those open at one turn.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;
use std::str::FromStr;

use crate::bits::{nth_bit, single};
use crate::{Dice, ParseError};

/// One thing that a seat does, spelled as in records.
pub trait Action:
    Copy + Eq + Hash + Send + Sync + fmt::Debug + fmt::Display + FromStr<Err = ParseError> + 'static
{
    /// The action as a byte. Stored runs hold these, so a code never changes its meaning.
    /// Actions that can be legal together have the same top bit.
    fn code(self) -> u8;

    /// The action with this code.
    fn from_code(code: u8) -> Option<Self>;

    /// Every action of the game, in order of code.
    fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).filter_map(Self::from_code)
    }
}

/// Some of the actions open at one turn, in order of their codes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ActionSet<A> {
    /// Bit `i` stands for the code `page + i`.
    bits: u128,
    page: u8,
    action: PhantomData<A>,
}

impl<A: Action> ActionSet<A> {
    /// No actions, as when a deal is over.
    pub const EMPTY: Self = Self::new(0, 0);

    #[inline]
    pub(crate) const fn new(page: u8, bits: u128) -> Self {
        Self { bits, page, action: PhantomData }
    }

    #[inline]
    pub(crate) const fn bits(self) -> u128 {
        self.bits
    }

    /// Just `action`.
    #[inline]
    pub fn only(action: A) -> Self {
        Self::new(action.code() & 128, single(action.code()))
    }

    /// How many there are.
    #[inline]
    pub const fn len(self) -> usize {
        self.bits.count_ones() as usize
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.bits == 0
    }

    /// Whether `action` is one of them.
    #[inline]
    pub fn contains(self, action: A) -> bool {
        action.code() & 128 == self.page && self.bits & single(action.code()) != 0
    }

    /// The first of them.
    #[inline]
    pub fn first(self) -> Option<A> {
        self.at((!self.is_empty()).then_some(self.bits.trailing_zeros() as u8)?)
    }

    /// The action, if there is exactly one.
    #[inline]
    pub fn forced(self) -> Option<A> {
        if self.bits & self.bits.wrapping_sub(1) == 0 { self.first() } else { None }
    }

    /// One of them, drawn uniformly.
    #[inline(always)]
    pub fn choose(self, dice: &mut Dice) -> Option<A> {
        if self.is_empty() { None } else { self.at(nth_bit(self.bits, dice.below(self.bits.count_ones()))) }
    }

    /// These less `action`.
    #[inline]
    pub fn without(self, action: A) -> Self {
        Self::new(
            self.page,
            if self.contains(action) { self.bits ^ single(action.code()) } else { self.bits },
        )
    }

    /// Those that `keep` accepts.
    #[inline]
    pub fn filter(self, mut keep: impl FnMut(A) -> bool) -> Self {
        self.iter().filter(|&action| !keep(action)).fold(self, Self::without)
    }

    /// Each of them, in order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = A> + Clone {
        std::iter::from_fn(move || {
            let next = self.first()?;
            self.bits &= self.bits - 1;
            Some(next)
        })
    }

    #[inline]
    fn at(self, bit: u8) -> Option<A> {
        A::from_code(self.page | bit)
    }
}

impl<A: Action> fmt::Debug for ActionSet<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(|action| action.to_string())).finish()
    }
}
