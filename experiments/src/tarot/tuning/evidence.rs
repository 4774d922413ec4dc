//! What each bid scored, by spot and hand count.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use oudler_agents::tarot::bid::{Spot, Strength, Thresholds};
use oudler_engine::tarot::Contract;

use crate::stats::{Estimate, Moments};

/// A pass, and the four contracts.
pub(super) const BIDS: usize = 5;

/// The index of a bid, where `None` is a pass.
pub(super) fn index(bid: Option<Contract>) -> usize {
    bid.map_or(0, |contract| contract as usize + 1)
}

/// Sums over some samples of `N` whole numbers, from which any mean or covariance follows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sums<const N: usize> {
    pub(super) count: i64,
    pub(super) totals: [i64; N],
    pub(super) products: [[i64; N]; N],
}

impl<const N: usize> Sums<N> {
    #[inline]
    pub(super) fn add(&mut self, sample: [i32; N]) {
        let sample = sample.map(i64::from);
        *self += Self { count: 1, totals: sample, products: sample.map(|a| sample.map(|b| a * b)) };
    }

    /// The mean of number `i`.
    pub(super) fn estimate(&self, i: usize) -> Estimate {
        Moments::new(self.count as u64, self.totals[i], self.products[i][i].into()).estimate(1.0)
    }
}

impl<const N: usize> Default for Sums<N> {
    fn default() -> Self {
        Self { count: 0, totals: [0; N], products: [[0; N]; N] }
    }
}

impl<const N: usize> AddAssign for Sums<N> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.totals.iter_mut().zip(other.totals).for_each(|(a, b)| *a += b);
        self.products
            .as_flattened_mut()
            .iter_mut()
            .zip(other.products.as_flattened())
            .for_each(|(a, b)| *a += b);
    }
}

/// The scores of every bid on the same hands. A bid that a spot does not allow scores 0 there.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence(pub(super) BTreeMap<(Spot, Strength), Sums<BIDS>>);

impl Evidence {
    pub(super) fn add(&mut self, spot: Spot, strength: Strength, scores: [i32; BIDS]) {
        self.0.entry((spot, strength)).or_default().add(scores);
    }

    /// The share of these hands that `a` and `b` bid differently, and would even if one moved by a point.
    pub(super) fn disagreement(&self, a: &Thresholds, b: &Thresholds) -> f64 {
        let differing = self.0.iter().filter(|&(&(spot, hand), _)| {
            let moved =
                |table: &Thresholds, by| table.with_shift(spot, table.shift(spot) + by).bid(spot, hand);
            (-1..=1).all(|by| moved(a, by) != moved(b, 0) && moved(b, by) != moved(a, 0))
        });
        let all = self.0.values().map(|sums| sums.count).sum::<i64>();
        differing.map(|(_, sums)| sums.count).sum::<i64>() as f64 / all.max(1) as f64
    }
}

impl AddAssign for Evidence {
    fn add_assign(&mut self, other: Self) {
        other.0.into_iter().for_each(|(key, sums)| *self.0.entry(key).or_default() += sums);
    }
}
