//! Seats, and one value for each of them.

use std::fmt;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use crate::DealError;

/// A place at the table, numbered from 0 in playing order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The most seats that any game has.
    pub const MAX: usize = 5;

    /// The seat with this number.
    ///
    /// # Panics
    /// If `index` is [`Seat::MAX`] or more; [`Seat::checked`] is for numbers from outside.
    #[inline]
    pub const fn new(index: usize) -> Self {
        assert!(index < Self::MAX, "no game has that many seats");
        Self(index as u8)
    }

    /// The seat with this number at a table of `seats`.
    pub fn checked(index: usize, seats: usize) -> Result<Self, DealError> {
        let last = seats.clamp(1, Self::MAX) - 1;
        if index > last {
            return Err(DealError::Setup(format!("there is no seat {index}: seats are 0 to {last}")));
        }
        Ok(Self(index as u8))
    }

    /// The seats of a table of `seats`, in order.
    #[inline]
    pub fn all(seats: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..seats.min(Self::MAX) as u8).map(Self)
    }

    /// The seat's number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The seat that plays `steps` later, for `steps` of at most `seats`.
    #[inline]
    pub const fn after(self, steps: usize, seats: usize) -> Self {
        let ahead = self.index() + steps;
        Self(if ahead >= seats { ahead - seats } else { ahead } as u8)
    }

    /// How many turns after `earlier` this seat plays.
    #[inline]
    pub const fn steps_from(self, earlier: Self, seats: usize) -> usize {
        self.after(seats - earlier.index(), seats).index()
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One value for each seat of a table, with no heap. It reads as a slice.
///
/// ```
/// use oudler_engine::{BySeat, Seat};
///
/// let mut tricks = BySeat::filled(4, 0);
/// tricks[Seat::new(2)] += 1;
/// assert_eq!(*tricks, [0, 0, 1, 0]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct BySeat<T> {
    values: [T; Seat::MAX],
    seats: u8,
}

impl<T: Copy + Default> BySeat<T> {
    /// The same value in each of `seats` seats.
    #[inline]
    pub fn filled(seats: usize, value: T) -> Self {
        Self::from_fn(seats, |_| value)
    }

    /// `value(seat)` in each of `seats` seats.
    #[inline]
    pub fn from_fn(seats: usize, mut value: impl FnMut(Seat) -> T) -> Self {
        let values = std::array::from_fn(|i| if i < seats { value(Seat::new(i)) } else { T::default() });
        Self { values, seats: seats.min(Seat::MAX) as u8 }
    }
}

impl<T: Copy> BySeat<T> {
    /// `change` of each seat's value.
    #[inline]
    pub fn map<U: Copy + Default>(self, mut change: impl FnMut(T) -> U) -> BySeat<U> {
        BySeat::from_fn(self.seats.into(), |seat| change(self[seat]))
    }
}

impl<T> Deref for BySeat<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.values[..self.seats as usize]
    }
}

impl<T> DerefMut for BySeat<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.values[..self.seats as usize]
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self.values[seat.index()]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.values[seat.index()]
    }
}

impl<T: fmt::Debug> fmt::Debug for BySeat<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
