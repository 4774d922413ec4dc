//! Bidding by a hand count: the highest contract whose threshold the count reaches.
//!
//! ```
//! use oudler_agents::Spec;
//! use oudler_agents::tarot::bid::{Bidding, Spot};
//! use oudler_engine::tarot::{Contract, Variant};
//!
//! let bidding = Bidding::of(&Spec::parse(Variant::FOUR, "rule:bidding=reference")?).unwrap();
//! let strength = bidding.count.of("T21 T19 T17 T15 T12 T9 T6 T4 T1 HK HQ H7 H3 CK C10 C9 C5 D2".parse()?);
//! assert_eq!(bidding.thresholds.bid(Spot::FIRST, strength), Some(Contract::Garde));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;

use oudler_engine::tarot::{Action, Contract, Tarot, Variant};
use oudler_engine::{Seat, View};

use super::count::FEATURES;
pub use super::count::{Count, Strength};
use crate::param::Params;
use crate::{Param, Spec, SpecError};

const NEVER: i32 = Thresholds::NEVER;

/// What `bidding=tuned` stands for with three, four and five players, in the order of the parameters.
/// `oudler tune GAME rule --fit-count` finds these. With four players, garde sans and garde contre are
/// then raised together, if need be, until the textbook garde in the test below stays a garde.
#[rustfmt::skip]
const TUNED: [Preset; 3] = [
    Preset {
        weights: [12, 12, 10, 0, 3, 1, 5, 2, 1, 2, 0, 0, 0],
        bases: [47, 49, 65, 73], places: [0, -1, 0, 0], overs: [3, -2, 0],
    },
    Preset {
        weights: [13, 12, 9, 0, 4, 1, 5, 2, 1, 1, 1, 0, 0],
        bases: [50, 51, 75, 82], places: [0, 0, -1, 0], overs: [4, 0, 0],
    },
    Preset {
        weights: [12, 10, 7, 0, 4, 2, 3, 2, 1, 1, 1, 0, 0],
        bases: [NEVER, 28, 43, 50], places: [0, 0, 0, 0], overs: [0, -3, -3],
    },
];

/// The thresholds of `bidding=reference`. Only those for four players are the clubs' own.
const REFERENCE: [[i32; 4]; 3] = [[56, 68, 88, 98], [40, 56, 71, 81], [33, 42, 58, 68]];

struct Preset {
    weights: [i32; FEATURES],
    bases: [i32; 4],
    /// The shifts from the second place on.
    places: [i32; Seat::MAX - 1],
    overs: [i32; 3],
}

const BASES: [&str; 4] = [
    "the least count to bid petite; 999 is never",
    "the least count to bid garde",
    "the least count to bid garde sans",
    "the least count to bid garde contre",
];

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
    const SHIFT: (i32, i32) = (-99, 99);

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
    #[inline]
    pub fn bid(&self, spot: Spot, strength: Strength) -> Option<Contract> {
        let reaches = |&contract: &Contract| {
            self.base(contract) < NEVER && strength.toward(contract) >= self.base(contract) + self.shift(spot)
        };
        Contract::ALL.iter().copied().rfind(reaches).filter(|&contract| spot.allows(contract))
    }

    /// Each parameter that `variant` has, with its value.
    pub fn settings(&self, variant: Variant) -> impl Iterator<Item = (&'static str, i32)> {
        let bases = Contract::ALL.iter().map(|&contract| (contract.name(), self.base(contract)));
        bases.chain(Spot::all(variant).skip(1).map(|spot| (SHIFTS[spot.0 - 1].0, self.shift(spot))))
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
    /// The bidding of `spec`, if that bot has a count.
    pub fn of(spec: &Spec<Tarot>) -> Option<Self> {
        spec.param("bidding").is_ok().then(|| Self::new(spec.variant(), spec.values()))
    }

    /// Sets the parameters of `spec` to this bidding.
    pub fn apply(&self, spec: &mut Spec<Tarot>) -> Result<(), SpecError> {
        spec.set("bidding", if self.count == Count::Reference { "reference" } else { "tuned" })?;
        if let Count::Weighted(weights) = self.count {
            Count::FEATURES.iter().zip(weights).try_for_each(|((name, _), weight)| spec.set(name, weight))?;
        }
        self.thresholds.settings(spec.variant()).try_for_each(|(name, value)| spec.set(name, value))
    }

    /// What the seat to bid says.
    #[inline]
    pub fn bid(&self, view: &View<'_, Tarot>) -> Action {
        let contract = Spot::of(view).and_then(|spot| self.thresholds.bid(spot, self.count.of(view.hand())));
        contract.map_or(Action::Pass, Action::Bid)
    }

    pub(super) fn params(variant: Variant) -> Vec<Param> {
        let (preset, tuned) = (&TUNED[variant.seats() - 3], preset_thresholds(variant, false));
        let choice = Param::choice(
            "bidding",
            &["tuned", "reference"],
            "the count and its default thresholds: the count-* points, or the clubs' table",
        );
        let bases = Contract::ALL.iter().zip(BASES).map(|(&contract, meaning)| {
            Param::integer(contract.name(), tuned.base(contract), (0, NEVER), meaning)
        });
        let shifts = Spot::all(variant).skip(1).map(|spot| {
            let (name, meaning) = SHIFTS[spot.0 - 1];
            Param::integer(name, tuned.shift(spot), Thresholds::SHIFT, meaning)
        });
        let weights = Count::FEATURES.iter().zip(preset.weights);
        let weights =
            weights.map(|(&(name, meaning), weight)| Param::integer(name, weight, (0, 30), meaning));
        [choice].into_iter().chain(bases).chain(shifts).chain(weights).collect()
    }

    /// Brings the parameters that were not set by name into line with those that pick a preset.
    pub(super) fn apply_presets(variant: Variant, params: &mut Params) {
        let thresholds = preset_thresholds(variant, params.is("bidding", "reference"));
        thresholds.settings(variant).for_each(|(name, value)| params.preset(name, value));
    }

    pub(super) fn new(variant: Variant, params: &Params) -> Self {
        let mut thresholds =
            Thresholds::new(std::array::from_fn(|i| params.integer(Contract::ALL[i].name())));
        for spot in Spot::all(variant).skip(1) {
            thresholds.shifts[spot.0] = params.integer(SHIFTS[spot.0 - 1].0);
        }
        let weighted = || Count::Weighted(Count::FEATURES.map(|(name, _)| params.integer(name)));
        Self {
            count: if params.is("bidding", "reference") { Count::Reference } else { weighted() },
            thresholds,
        }
    }
}

fn preset_thresholds(variant: Variant, reference: bool) -> Thresholds {
    if reference {
        return Thresholds::new(REFERENCE[variant.seats() - 3]);
    }
    let Preset { bases, places, overs, .. } = TUNED[variant.seats() - 3];
    let mut thresholds = Thresholds::new(bases);
    thresholds.shifts[1..Seat::MAX].copy_from_slice(&places);
    thresholds.shifts[Seat::MAX..].copy_from_slice(&overs);
    thresholds
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bidding(text: &str) -> Bidding {
        Bidding::of(&Spec::parse(Variant::FOUR, text).unwrap()).unwrap()
    }

    #[test]
    fn the_textbook_garde_is_a_garde_in_every_place() {
        let hand = "T21 T19 T17 T15 T12 T9 T6 T4 T1 HK HQ H7 H3 CK C10 C9 C5 D2".parse().unwrap();
        for Bidding { count, thresholds } in ["rule", "rule:bidding=reference"].map(bidding) {
            for spot in Spot::all(Variant::FOUR).filter(|spot| spot.to_beat().is_none()) {
                assert_eq!(thresholds.bid(spot, count.of(hand)), Some(Contract::Garde), "{spot}");
            }
        }
    }

    #[test]
    fn a_named_threshold_outranks_the_preset_in_any_order() {
        for text in ["rule:garde=52,bidding=reference", "pimc:bidding=reference,garde=52"] {
            assert_eq!(bidding(text).thresholds, Thresholds::new([40, 52, 71, 81]));
        }
    }

    #[test]
    fn a_shift_moves_one_spot_and_a_bid_must_be_higher() {
        let table = bidding("rule:bidding=reference,place-3=-2,over-petite=-16").thresholds;
        let bids: Vec<_> = Spot::all(Variant::FOUR).map(|spot| table.bid(spot, 55.into())).collect();
        let [petite, garde, sans] = [Contract::Petite, Contract::Garde, Contract::GardeSans].map(Some);
        assert_eq!(bids, [petite, petite, garde, petite, sans, None, None]);
    }
}
