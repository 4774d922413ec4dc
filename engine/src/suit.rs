//! The four suits.

use crate::named::named_enum;

named_enum! {
    /// A plain suit. Each takes 16 bits of a card set, in this order.
    pub enum Suit as "a suit" {
        Spades = "S",
        Hearts = "H",
        Diamonds = "D",
        Clubs = "C",
    }
}

impl Suit {
    /// The suit's sign: one of `♠♥♦♣`.
    pub const fn symbol(self) -> char {
        ['♠', '♥', '♦', '♣'][self as usize]
    }

    /// The suit of the plain card at `index`.
    #[inline]
    pub(crate) const fn of_index(index: u8) -> Self {
        Self::ALL[(index >> 4 & 3) as usize]
    }

    /// The index of the suit's lowest bit.
    #[inline]
    pub(crate) const fn base(self) -> u8 {
        16 * self as u8
    }
}
