//! Bidding by a hand count: the highest contract whose threshold the count reaches.

use std::fmt;
use std::ops::RangeInclusive;

use oudler_engine::tarot::{Action, Contract, Tarot, Variant};
use oudler_engine::{Seat, View};

use super::count::{Count, Strength};

const NEVER: i32 = Thresholds::NEVER;

/// The parameter of each [`Spot`] but the first.
const SHIFTS: [(&str, &str); Spot::COUNT - 1] = [
    ("place-2", "added to the thresholds in second place, after a pass"),
    ("place-3", "added to them in third place, after passes"),
    ("place-4", "added to them in fourth place, after passes"),
    ("place-5", "added to them in fifth place, after passes"),
    ("over-petite", "added to them over a petite"),
    ("over-garde", "added to them over a garde"),
    ("over-garde-sans", "added to them over a garde sans"),
];

/// Where a seat stands in the auction: its place after nothing but passes, or the bid to beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot(usize);

impl Spot {
    /// First to speak.
    pub const FIRST: Self = Self(0);
    const COUNT: usize = Seat::MAX + 3;

    /// Every spot in which a seat of `variant` has a choice.
    pub fn all(variant: Variant) -> impl Iterator<Item = Self> {
        (0..variant.seats()).chain(Seat::MAX..Self::COUNT).map(Self)
    }

    /// The spot of a seat that is to bid, unless all it can do is pass.
    #[inline]
    pub fn of(view: &View<'_, Tarot>) -> Option<Self> {
        let place = view.seat().steps_from(view.setup().first(), view.seats());
        let index = view.bid().map_or(place, |(_, contract)| Seat::MAX + contract as usize);
        (index < Self::COUNT).then_some(Self(index))
    }

    /// The name and the meaning of the parameter that shifts its thresholds. The first to speak has none.
    pub(super) fn parameter(self) -> (&'static str, &'static str) {
        SHIFTS[self.0 - 1]
    }

    /// The bid to beat.
    #[inline]
    pub fn to_beat(self) -> Option<Contract> {
        Some(Contract::ALL[self.0.checked_sub(Seat::MAX)?])
    }

    /// Whether `contract` may be bid here.
    #[inline]
    pub fn allows(self, contract: Contract) -> bool {
        Some(contract) > self.to_beat()
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_beat() {
            Some(contract) => write!(f, "over a {contract}"),
            None => write!(f, "{} to speak", ["first", "second", "third", "fourth", "fifth"][self.0]),
        }
    }
}

/// The least count for each contract: a base, plus a shift for the [`Spot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thresholds {
    bases: [i32; 4],
    shifts: [i32; Spot::COUNT],
}

impl Thresholds {
    /// A base that no hand reaches.
    pub const NEVER: i32 = 999;
    pub(super) const SHIFT: (i32, i32) = (-99, 99);

    /// These bases, from petite up, in every spot.
    pub fn new(bases: [i32; 4]) -> Self {
        Self { bases: bases.map(|base| base.clamp(0, NEVER)), shifts: [0; Spot::COUNT] }
    }

    /// The threshold of `contract` for the first to speak.
    #[inline]
    pub fn base(&self, contract: Contract) -> i32 {
        self.bases[contract as usize]
    }

    /// What `spot` adds to every base.
    #[inline]
    pub fn shift(&self, spot: Spot) -> i32 {
        self.shifts[spot.0]
    }

    /// These with another base for `contract`, kept from 0 to [`Thresholds::NEVER`].
    #[must_use]
    pub fn with_base(mut self, contract: Contract, base: i32) -> Self {
        self.bases[contract as usize] = base.clamp(0, NEVER);
        self
    }

    /// These with another shift for `spot`, of at most 99 either way. The first to speak has no shift
    /// of its own, so there the bases move, and the other spots keep their thresholds.
    #[must_use]
    pub fn with_shift(mut self, spot: Spot, shift: i32) -> Self {
        self.shifts[spot.0] = shift.clamp(Self::SHIFT.0, Self::SHIFT.1);
        let first = self.shifts[0];
        self.bases = self.bases.map(|base| if base == NEVER { base } else { (base + first).clamp(0, NEVER) });
        self.shifts = self.shifts.map(|shift| (shift - first).clamp(Self::SHIFT.0, Self::SHIFT.1));
        self
    }

    /// The bid of a hand of this strength, or `None` for a pass.
    #[inline(always)]
    pub fn bid(&self, spot: Spot, strength: Strength) -> Option<Contract> {
        let reaches = |&contract: &Contract| {
            self.base(contract) < NEVER && strength.toward(contract) >= self.base(contract) + self.shift(spot)
        };
        Contract::ALL.iter().copied().rfind(reaches).filter(|&contract| spot.allows(contract))
    }

    /// The counts on which `bid` is made in `spot`, toward a contract with the chien and toward one without. A
    /// contract that is never bid is taken to lie next to one that is.
    pub(super) fn counts_for(&self, spot: Spot, bid: Option<Contract>) -> [RangeInclusive<i32>; 2] {
        const NEXT_TO: i32 = 8;
        let in_use = || Contract::ALL.iter().copied().filter(|&contract| self.base(contract) < NEVER);
        let least = |contract| self.base(contract) + self.shift(spot);
        let floor = bid.and_then(|bid| match in_use().find(|&contract| contract >= bid) {
            Some(contract) => Some(least(contract) - NEXT_TO * i32::from(contract != bid)),
            None => in_use().next_back().map(|contract| least(contract) + NEXT_TO),
        });
        [true, false].map(|with_chien| {
            let higher =
                in_use().filter(|&it| Some(it) > bid && spot.allows(it) && it.takes_chien() == with_chien);
            let floor = floor.filter(|_| bid.is_some_and(|bid| bid.takes_chien() == with_chien));
            floor.unwrap_or(-NEVER)..=higher.map(least).min().unwrap_or(NEVER) - 1
        })
    }

    /// Each parameter that `variant` has, with its value.
    pub fn settings(&self, variant: Variant) -> impl Iterator<Item = (&'static str, i32)> {
        let bases = Contract::ALL.iter().map(|&contract| (contract.name(), self.base(contract)));
        bases.chain(Spot::all(variant).skip(1).map(|spot| (spot.parameter().0, self.shift(spot))))
    }
}

/// How a bot counts its hand, and what it bids on that count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bidding {
    /// The count.
    pub count: Count,
    /// The thresholds on it.
    pub thresholds: Thresholds,
}

impl Bidding {
    /// What the seat to bid says.
    #[inline(always)]
    pub fn bid(&self, view: &View<'_, Tarot>) -> Action {
        self.bid_with(view, 0).map_or(Action::Pass, Action::Bid)
    }

    /// The contract that it would bid if its hand counted `extra` points more.
    #[inline(always)]
    pub(super) fn bid_with(&self, view: &View<'_, Tarot>, extra: i32) -> Option<Contract> {
        let (spot, mut thresholds) = (Spot::of(view)?, self.thresholds);
        thresholds.shifts[spot.0] -= extra;
        thresholds.bid(spot, self.count.of(view.hand()))
    }
}
