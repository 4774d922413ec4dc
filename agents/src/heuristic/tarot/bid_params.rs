//! A bidding as parameters, and the two presets that give them their defaults.

use oudler_engine::tarot::{Contract, Variant};

use super::bid::{Bidding, Spot, Thresholds};
use super::count::Count;
use super::weights::{BIDS, TUNED};
use crate::param::{Param, Params};

/// The thresholds of `bidding=reference`. Only those for four players are the clubs' own.
const REFERENCE: [[i32; 4]; 3] = [[56, 68, 88, 98], [40, 56, 71, 81], [33, 42, 58, 68]];

const BASES: [&str; 4] = [
    "the least count to bid petite, on the scale that `bidding` names; 999 is never",
    "the same for garde",
    "the same for garde sans",
    "the same for garde contre",
];

impl Bidding {
    pub(crate) fn params(variant: Variant) -> Vec<Param> {
        let choice = Param::choice(
            "bidding",
            &["tuned", "reference"],
            "the count and its default thresholds: the count-* points, or the clubs' table",
        );
        let number = |(name, meaning), range| Param::integer(name, tuned(variant, name), range, meaning);
        let bases = Contract::ALL.iter().map(|contract| contract.name()).zip(BASES);
        let bases = bases.map(|base| number(base, (0, Thresholds::NEVER)));
        let shifts = Spot::all(variant).skip(1).map(|spot| number(spot.parameter(), Thresholds::SHIFT));
        let points = Count::FEATURES.map(|feature| number(feature, (0, 30)));
        [choice].into_iter().chain(bases).chain(shifts).chain(points).collect()
    }

    /// Brings the thresholds that were not set by name into line with the preset.
    pub(crate) fn apply_presets(variant: Variant, params: &mut Params) {
        let thresholds = match params.is("bidding", "reference") {
            true => Self::reference(variant).thresholds,
            false => thresholds(variant, |name| tuned(variant, name)),
        };
        thresholds.settings(variant).for_each(|(name, value)| params.preset(name, value));
    }

    /// The clubs' count and table.
    pub(super) fn reference(variant: Variant) -> Self {
        Self { count: Count::Reference, thresholds: Thresholds::new(REFERENCE[variant.seats() - 3]) }
    }

    pub(crate) fn new(variant: Variant, params: &Params) -> Self {
        let weighted = || Count::Weighted(Count::FEATURES.map(|(name, _)| params.integer(name)));
        Self {
            count: if params.is("bidding", "reference") { Count::Reference } else { weighted() },
            thresholds: thresholds(variant, |name| params.integer(name)),
        }
    }
}

/// The value of the parameter `name` under `bidding=tuned`.
fn tuned(variant: Variant, name: &str) -> i32 {
    BIDS.built_in().rows(&TUNED)[TUNED.row(name)][variant.seats() - 3].into()
}

fn thresholds(variant: Variant, value: impl Fn(&str) -> i32) -> Thresholds {
    let bases = Thresholds::new(std::array::from_fn(|n| value(Contract::ALL[n].name())));
    Spot::all(variant).skip(1).fold(bases, |table, spot| table.with_shift(spot, value(spot.parameter().0)))
}
