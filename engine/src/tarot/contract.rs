//! The four contracts.

use crate::Scoring;
use crate::named::named_enum;

named_enum! {
    /// What a taker undertakes, lowest first.
    pub enum Contract as "a Tarot contract" {
        Petite = "petite",
        Garde = "garde",
        /// The chien stays unseen and counts for the attack.
        GardeSans = "garde-sans",
        /// The chien stays unseen and counts for the defence.
        GardeContre = "garde-contre",
    }
}

impl Contract {
    /// What it multiplies the score by, under the usual scoring.
    #[inline]
    pub const fn multiplier(self) -> i32 {
        Scoring::USUAL.tarot.multipliers[self as usize] as i32
    }

    /// Whether the chien is shown and taken.
    #[inline]
    pub const fn takes_chien(self) -> bool {
        matches!(self, Self::Petite | Self::Garde)
    }
}
