//! What is settled before the cards are dealt.

use crate::named::named_enum;
use crate::{DealError, Scoring, Seat, TarotPoints};

named_enum! {
    /// A set of rules.
    #[non_exhaustive]
    pub enum Rules as "a set of Tarot rules" {
        /// The full rules.
        Fft = "fft",
        /// As beginners learn it: no petit sec, chelem, poignée or petit au bout, no limit on the first
        /// lead, and an Excuse that always stays with its side.
        Basic = "basic",
    }
}

/// The number of players and the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    seats: u8,
    rules: Rules,
}

impl Variant {
    /// `tarot3`, by the full rules.
    pub const THREE: Self = Self { seats: 3, rules: Rules::Fft };
    /// `tarot4`, by the full rules.
    pub const FOUR: Self = Self { seats: 4, rules: Rules::Fft };
    /// `tarot5`, by the full rules.
    pub const FIVE: Self = Self { seats: 5, rules: Rules::Fft };

    /// The same table under other rules.
    pub const fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The number of players.
    #[inline]
    pub const fn seats(self) -> usize {
        self.seats as usize
    }

    /// The rules.
    #[inline]
    pub const fn rules(self) -> Rules {
        self.rules
    }

    /// The cards in a dealt hand, and so the tricks in a deal.
    #[inline]
    pub const fn hand_size(self) -> usize {
        [24, 18, 15][self.seats() - 3]
    }

    /// The cards in the chien.
    #[inline]
    pub const fn chien_size(self) -> usize {
        if self.seats == 5 { 3 } else { 6 }
    }

    #[inline]
    pub(super) const fn is_fft(self) -> bool {
        matches!(self.rules, Rules::Fft)
    }
}

/// A variant, a dealer and the scoring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    variant: Variant,
    dealer: Seat,
    pub(super) points: TarotPoints,
}

impl Setup {
    /// With the usual scoring. It fails if the table has no such seat.
    pub fn new(variant: Variant, dealer: Seat) -> Result<Self, DealError> {
        let dealer = Seat::checked(dealer.index(), variant.seats())?;
        Ok(Self { variant, dealer, points: Scoring::USUAL.tarot })
    }

    /// The number of players and the rules.
    #[inline]
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// The dealer.
    #[inline]
    pub const fn dealer(self) -> Seat {
        self.dealer
    }

    /// The seat after the dealer, which bids first and leads.
    #[inline]
    pub const fn first(self) -> Seat {
        self.dealer.after(1, self.variant.seats())
    }

    /// The same table once the deal has passed to the next seat.
    pub(super) const fn next(self) -> Self {
        Self { dealer: self.first(), ..self }
    }
}
