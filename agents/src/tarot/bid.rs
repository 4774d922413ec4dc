//! Bidding by a hand count.

use oudler_engine::View;
use oudler_engine::tarot::{Action, Contract, Tarot, Variant};

use super::count::{reference_count, shortness};
use crate::Param;
use crate::param::Params;

/// The thresholds for three, four and five players.
const REFERENCE: [[i32; 4]; 3] = [[56, 68, 88, 98], [40, 56, 71, 81], [33, 42, 58, 68]];

/// When a bot bids what.
#[derive(Clone, Debug)]
pub(super) struct Bidding {
    thresholds: [i32; 4],
}

impl Bidding {
    pub(super) fn params(variant: Variant) -> Vec<Param> {
        let thresholds = Contract::ALL.iter().zip(REFERENCE[variant.seats() - 3]);
        thresholds
            .map(|(contract, count)| {
                Param::integer(contract.name(), count, (0, 999), "the least count to bid it")
            })
            .collect()
    }

    /// Brings the parameters that were not set by name into line with those that pick a preset.
    pub(super) fn apply_presets(_: Variant, _: &mut Params) {}

    pub(super) fn new(_: Variant, params: &Params) -> Self {
        Self { thresholds: std::array::from_fn(|i| params.integer(Contract::ALL[i].name())) }
    }

    #[inline]
    pub(super) fn bid(&self, view: &View<'_, Tarot>) -> Action {
        let (count, extra) = (reference_count(view.hand()), shortness(view.hand()));
        let reaches = |contract: &&Contract| {
            count + if contract.takes_chien() { 0 } else { extra } >= self.thresholds[**contract as usize]
        };
        let wish = Contract::ALL.iter().rfind(reaches).map(|&contract| Action::Bid(contract));
        wish.filter(|&bid| view.legal().contains(bid)).unwrap_or(Action::Pass)
    }
}
