//! Showing a handful of trumps.

use super::Variant;
use crate::Scoring;
use crate::named::named_enum;

named_enum! {
    /// A size of poignée.
    pub enum Poignee as "a size of poignée" {
        Simple = "simple",
        Double = "double",
        Triple = "triple",
    }
}

impl Poignee {
    /// How many cards it shows.
    #[inline]
    pub const fn size(self, variant: Variant) -> usize {
        [[13, 15, 18], [10, 13, 15], [8, 10, 13]][variant.seats() - 3][self as usize]
    }

    /// What it is worth to the side that wins the deal, under the usual scoring.
    #[inline]
    pub const fn bonus(self) -> i32 {
        Scoring::USUAL.tarot.poignees[self as usize] as i32
    }
}
