//! What a good Tarot player knows about bidding.

use oudler_engine::tarot::Tarot;

pub use crate::heuristic::tarot::reference_count;
use crate::heuristic::tarot::{Bidding, Count};
use crate::param::SpecError;
use crate::registry::Spec;

/// Bidding by a hand count: the highest contract whose threshold the count reaches.
///
/// ```
/// use oudler_agents::Spec;
/// use oudler_agents::tarot::bid::{Bidding, Spot};
/// use oudler_engine::tarot::{Contract, Variant};
///
/// let bidding = Bidding::of(&Spec::parse(Variant::FOUR, "rule:bidding=reference")?).unwrap();
/// let strength = bidding.count.of("T21 T19 T17 T15 T12 T9 T6 T4 T1 HK HQ H7 H3 CK C10 C9 C5 D2".parse()?);
/// assert_eq!(bidding.thresholds.bid(Spot::FIRST, strength), Some(Contract::Garde));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod bid {
    pub use crate::heuristic::tarot::{Bidding, Count, Spot, Strength, Thresholds};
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
}

#[cfg(test)]
mod tests {
    use oudler_engine::tarot::{Contract, Variant};

    use super::bid::{Spot, Thresholds};
    use super::*;

    fn bidding(text: &str) -> Bidding {
        Bidding::of(&Spec::parse(Variant::FOUR, text).unwrap()).unwrap()
    }

    #[test]
    fn the_textbook_garde_is_a_garde_by_the_clubs_table_and_a_garde_sans_by_the_fitted_one() {
        let hand = "T21 T19 T17 T15 T12 T9 T6 T4 T1 HK HQ H7 H3 CK C10 C9 C5 D2".parse().unwrap();
        for (bot, contract) in [("rule:bidding=reference", Contract::Garde), ("rule", Contract::GardeSans)] {
            let Bidding { count, thresholds } = bidding(bot);
            for spot in Spot::all(Variant::FOUR).filter(|spot| spot.to_beat().is_none()) {
                assert_eq!(thresholds.bid(spot, count.of(hand)), Some(contract), "{spot}");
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
