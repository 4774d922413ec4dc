//! Putting the thresholds where the curves cross.
//!
//! Lowering one number by a point changes the bid of a thin slice of hands, and the evidence says what
//! that gains: the gap between two curves at that count. The gains are smoothed along the number, and
//! it is lowered for as long as that pays. The numbers are taken in turn until none moves.

use std::collections::BTreeMap;

use oudler_agents::tarot::bid::{Spot, Thresholds};
use oudler_engine::tarot::{Contract, Variant};

use super::evidence::{BIDS, Evidence, Sums, index};

const SWEEPS: usize = 10;
/// The standard errors of gain that a contract needs to be bid at all, and a spot to have its own shift.
const DOUBT: f64 = 2.0;
/// The smoothing widens within these bounds until it takes in this many hands.
const WIDTHS: std::ops::RangeInclusive<i32> = 4..=16;
const HANDS: f64 = 5000.0;

/// The best thresholds for `evidence`. They owe nothing to those that the bot had before.
pub(super) fn thresholds(evidence: &Evidence, variant: Variant) -> Thresholds {
    let mut contracts = Contract::ALL.to_vec();
    let mut best = descend(evidence, variant, &contracts);
    // Where three curves meet, noise alone wins the middle one a point or two. So each contract must
    // beat the best table without it.
    for doubted in [Contract::Petite, Contract::GardeContre, Contract::GardeSans] {
        let others: Vec<_> = contracts.iter().copied().filter(|&contract| contract != doubted).collect();
        let (simpler, mut change) = (descend(evidence, variant, &others), Slice::default());
        for (&(spot, strength), sums) in &evidence.0 {
            change.add(sums, best.bid(spot, strength), simpler.bid(spot, strength));
        }
        if change.gain <= DOUBT * change.squares.sqrt() {
            (contracts, best) = (others, simpler);
        }
    }
    best
}

/// The best thresholds that bid only these contracts.
fn descend(evidence: &Evidence, variant: Variant, contracts: &[Contract]) -> Thresholds {
    let mut table = Thresholds::new([Thresholds::NEVER; 4]);
    for _ in 0..SWEEPS {
        let before = table;
        for &contract in contracts {
            let slices = Slices::of(evidence, &table, Knob::Base(contract));
            table = table.with_base(contract, slices.best(Thresholds::NEVER, 0.0));
        }
        for spot in Spot::all(variant) {
            table = table.with_shift(spot, Slices::of(evidence, &table, Knob::Shift(spot)).best(0, DOUBT));
        }
        if table == before {
            break;
        }
    }
    table
}

/// The least and the greatest threshold for `contract` in `spot` that the hands in that spot cannot rule out:
/// between them, the gap between the two curves is within 1.96 standard errors of zero. There is none if the
/// hands run out first.
pub(super) fn plausible(
    evidence: &Evidence,
    table: &Thresholds,
    spot: Spot,
    contract: Contract,
) -> Option<(i32, i32)> {
    let (slices, base) = (Slices::of(evidence, table, Knob::BaseIn(contract, spot)), table.base(contract));
    let errors = |value: i32| {
        let (gain, error) = slices.smoothed(value);
        gain / error
    };
    let low = slices.0.range(..base).rev().find(|&(&value, _)| errors(value) < -1.96)?.0 + 1;
    let high = *slices.0.range(base..).find(|&(&value, _)| errors(value) > 1.96)?.0;
    Some((low + table.shift(spot), high + table.shift(spot)))
}

#[derive(Clone, Copy)]
enum Knob {
    /// A base, for the hands of one spot alone.
    BaseIn(Contract, Spot),
    Base(Contract),
    Shift(Spot),
}

/// Some hands, with the sum and the sum of squares of what they gain by their new bid.
#[derive(Clone, Copy, Default)]
struct Slice {
    hands: f64,
    gain: f64,
    squares: f64,
}

impl Slice {
    /// Adds hands that now bid `new`, in place of `old`.
    fn add(&mut self, sums: &Sums<BIDS>, new: Option<Contract>, old: Option<Contract>) {
        let (new, old, products) = (index(new), index(old), &sums.products);
        self.hands += sums.count as f64;
        self.gain += (sums.totals[new] - sums.totals[old]) as f64;
        self.squares += (products[new][new] - 2 * products[new][old] + products[old][old]) as f64;
    }
}

/// By value of one number, the hands whose bid changes when it comes down to that value.
struct Slices(BTreeMap<i32, Slice>);

impl Slices {
    fn of(evidence: &Evidence, table: &Thresholds, knob: Knob) -> Self {
        let mut slices = BTreeMap::<_, Slice>::new();
        for (&(spot, strength), sums) in &evidence.0 {
            let turned = |value| match knob {
                Knob::Base(contract) | Knob::BaseIn(contract, _) => table.with_base(contract, value),
                Knob::Shift(_) => table.with_shift(spot, value),
            };
            let mut turning_points: Vec<_> = match knob {
                Knob::BaseIn(_, only) | Knob::Shift(only) if only != spot => continue,
                Knob::Base(contract) | Knob::BaseIn(contract, _) => {
                    vec![strength.toward(contract) - table.shift(spot)]
                }
                Knob::Shift(_) => {
                    Contract::ALL.iter().map(|&bid| strength.toward(bid) - table.base(bid)).collect()
                }
            };
            turning_points.sort_unstable();
            turning_points.dedup();
            for value in turning_points {
                let [new, old] = [value, value + 1].map(|value| turned(value).bid(spot, strength));
                if new != old {
                    slices.entry(value).or_default().add(sums, new, old);
                }
            }
        }
        Self(slices)
    }

    /// The gain of one hand at `value` and its standard error, from a line through its neighbours. A plain
    /// mean would lean toward the weaker hands, which are many more.
    fn smoothed(&self, value: i32) -> (f64, f64) {
        let near = |width: i32| self.0.range(value - width + 1..value + width);
        let enough = |&width: &i32| near(width).map(|(_, slice)| slice.hands).sum::<f64>() >= HANDS;
        let width = WIDTHS.into_iter().find(enough).unwrap_or(*WIDTHS.end());
        let weighted = || {
            near(width)
                .map(|(&at, slice)| (f64::from(at - value), f64::from(width - (at - value).abs()), slice))
        };
        let [n, x, xx] = [0, 1, 2].map(|power| {
            weighted().map(|(offset, weight, slice)| weight * slice.hands * offset.powi(power)).sum::<f64>()
        });
        let (mut gain, mut variance) = (0.0, 0.0);
        for (offset, weight, slice) in weighted() {
            let share = weight * if xx > 0.0 { (xx - x * offset) / (n * xx - x * x) } else { 1.0 / n };
            gain += share * slice.gain;
            variance += share * share * slice.squares;
        }
        (gain, variance.sqrt())
    }

    /// The value that gains most over `usual`, if it does so by more than `doubt` standard errors.
    fn best(&self, usual: i32, doubt: f64) -> i32 {
        let mut best = (usual, 0.0, 0.0);
        let mut walk = |slices: &mut dyn Iterator<Item = (&i32, &Slice)>, sign: f64| {
            let (mut gain, mut squares) = (0.0, 0.0);
            for (&value, slice) in slices {
                gain += sign * slice.hands * self.smoothed(value).0;
                squares += slice.squares;
                if gain > best.1 {
                    best = (value + i32::from(sign < 0.0), gain, squares);
                }
            }
        };
        walk(&mut self.0.range(..usual).rev(), 1.0);
        walk(&mut self.0.range(usual..), -1.0);
        let (value, gain, squares) = best;
        if gain > doubt * f64::sqrt(squares) { value } else { usual }
    }
}

#[cfg(test)]
mod tests {
    use oudler_engine::Dice;

    use super::*;

    /// Hands on a bell around 40, whose scores follow `curves` of the count under heavy noise.
    fn fitted(curves: impl Fn(usize, f64) -> [f64; 5]) -> Vec<i32> {
        let (mut dice, mut evidence) = (Dice::new(1), Evidence::default());
        for (place, spot) in Spot::all(Variant::FOUR).take(4).enumerate() {
            for _ in 0..100_000 {
                let count = (0..4).map(|_| dice.below(25) as i32).sum::<i32>() - 8;
                let scores = curves(place, count.into())
                    .map(|mean| (mean + 400.0 * (dice.unit() - 0.5)).round() as i32);
                evidence.add(spot, count.into(), scores);
            }
        }
        thresholds(&evidence, Variant::FOUR).settings(Variant::FOUR).map(|(_, value)| value).take(7).collect()
    }

    #[test]
    fn thresholds_land_on_known_crossings() {
        let lines = |x: f64| {
            let petite = -20.0 + 5.0 * (x - 35.5);
            let garde = petite + 5.0 * (x - 44.5);
            let sans = garde + 10.0 * (x - 59.5);
            [-20.0, petite, garde, sans, sans + 10.0 * (x - 71.5)]
        };
        let last_is_bolder = |place, count| lines(if place == 3 { count + 4.0 } else { count });
        assert_eq!(fitted(last_is_bolder), [36, 45, 60, 72, 0, 0, -4]);
    }

    #[test]
    fn a_contract_that_only_touches_the_crossing_is_never_bid() {
        let lines = |_, x: f64| [0.0, 5.0 * (x - 47.0), 10.0 * (x - 47.0), -999.0, -999.0];
        let found = fitted(lines);
        assert!(found[0] == Thresholds::NEVER && [47, 48].contains(&found[1]), "{found:?}");
    }

    #[test]
    fn a_contract_that_is_never_best_is_never_bid() {
        let lines =
            |_, x: f64| [0.0, 5.0 * (x - 53.0), 10.0 * (x - 47.5), 20.0 * (x - 55.0), 10.0 * (x - 70.0)];
        assert_eq!(fitted(lines), [Thresholds::NEVER, 48, 63, Thresholds::NEVER, 0, 0, 0]);
    }
}
