//! Fitting the count itself: whole points for each feature, so that the count foretells what a garde gains.

use oudler_agents::tarot::bid::Count;
use oudler_agents::tarot::reference_count;
use oudler_engine::tarot::CardSet;

use super::evidence::Sums;

const FEATURES: usize = Count::FEATURES.len();
/// Two more columns follow the features.
const GAIN: usize = FEATURES;
const REFERENCE: usize = FEATURES + 1;
/// Fewer hands say too little to replace any count.
const LEAST_HANDS: i64 = 20 * FEATURES as i64;
const MOST_POINTS: f64 = 30.0;

pub(super) type Hands = Sums<{ FEATURES + 2 }>;

impl Hands {
    /// Enters a hand on which a garde scored `gain` more than a pass.
    pub(super) fn enter(&mut self, hand: CardSet, gain: i32) {
        let mut row = [gain; FEATURES + 2];
        row[..FEATURES].copy_from_slice(&Count::features(hand));
        row[REFERENCE] = reference_count(hand);
        self.add(row);
    }

    /// The best count of whole, non-negative points. It gives these hands about the reference count on
    /// average, so that thresholds read alike on both.
    pub(super) fn count(&self) -> Option<Count> {
        let (exact, columns) = (self.least_squares(), || 0..FEATURES);
        let total: f64 = columns().map(|i| exact[i] * self.totals[i] as f64).sum();
        if self.count < LEAST_HANDS || total <= 0.0 {
            return None;
        }
        // Some scales round better than others, so try those nearby.
        let rounded = (85..=115).map(|percent| {
            let scale = f64::from(percent) / 100.0 * self.totals[REFERENCE] as f64 / total;
            exact.map(|weight| (weight * scale).round().min(MOST_POINTS))
        });
        let correlation = |weights: &[f64; FEATURES]| {
            let with = |column| columns().map(|i| weights[i] * self.covariance(i, column)).sum::<f64>();
            with(GAIN) / columns().map(|i| weights[i] * with(i)).sum::<f64>().sqrt()
        };
        let best = rounded.max_by(|a, b| correlation(a).total_cmp(&correlation(b)))?;
        Some(Count::Weighted(best.map(|weight| weight as i32)))
    }

    fn covariance(&self, i: usize, j: usize) -> f64 {
        self.products[i][j] as f64 - self.totals[i] as f64 * self.totals[j] as f64 / self.count as f64
    }

    /// The non-negative weights that foretell the gain best, by coordinate descent.
    fn least_squares(&self) -> [f64; FEATURES] {
        let mut weights = [0.0; FEATURES];
        for i in (0..FEATURES).cycle().take(500 * FEATURES).filter(|&i| self.covariance(i, i) > 0.0) {
            let foretold: f64 = (0..FEATURES).map(|j| weights[j] * self.covariance(i, j)).sum();
            weights[i] =
                (weights[i] + (self.covariance(i, GAIN) - foretold) / self.covariance(i, i)).max(0.0);
        }
        weights
    }
}

#[cfg(test)]
mod tests {
    use oudler_engine::tarot::{Contract, Setup, Tarot, Variant};
    use oudler_engine::{Dice, Game, Seat};

    use super::*;

    #[test]
    fn a_known_count_is_found_again_under_noise() {
        let known = Count::Weighted([9, 8, 3, 4, 2, 2, 6, 2, 1, 0, 1, 3, 1]);
        let (mut dice, mut hands) = (Dice::new(1), Hands::default());
        assert_eq!(hands.count(), None);
        for _ in 0..30_000 {
            let hand =
                Tarot::deal(Setup::new(Variant::FOUR, Seat::new(0)).unwrap(), &mut dice).hand(Seat::new(0));
            hands.enter(hand, 9 * known.of(hand).toward(Contract::Garde) - 400 + dice.below(100) as i32);
        }
        assert_eq!(hands.count(), Some(known));
    }
}
