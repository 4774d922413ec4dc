//! Means and rates over samples that each hold any number of entries, with intervals that cover even when
//! what matters is rare. `scripts/calibrate.py` measures how often they do.

use std::ops::AddAssign;

use oudler_analysis::{Estimate, Moments, student};
use serde::{Deserialize, Serialize};

/// A mean needs this many samples that are not zero to get an interval.
const FEWEST: u64 = 5;
/// The made-up samples that stand for rare outcomes which have not yet shown.
const UNSEEN: f64 = 4.0;

/// Sums over the samples of a ratio's denominator, such as how many contracts each deal's tables took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Whole {
    /// The samples in which it is not zero.
    pub(crate) samples: u64,
    pub(crate) sum: i64,
    squares: i128,
}

impl Whole {
    #[inline]
    pub(crate) fn add(&mut self, whole: i64) {
        self.samples += u64::from(whole != 0);
        self.sum += whole;
        self.squares += i128::from(whole * whole);
    }
}

impl AddAssign for Whole {
    fn add_assign(&mut self, other: Self) {
        self.samples += other.samples;
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

/// The same for its numerator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Part {
    pub(crate) own: Whole,
    /// Of the numerator and the denominator.
    products: i128,
}

impl Part {
    #[inline]
    pub(crate) fn add(&mut self, part: i64, whole: i64) {
        self.own.add(part);
        self.products += i128::from(part * whole);
    }
}

impl AddAssign for Part {
    fn add_assign(&mut self, other: Self) {
        self.own += other.own;
        self.products += other.products;
    }
}

/// The ratio of two sums over the same samples. Its intervals are clustered by sample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ratio {
    pub(crate) part: Part,
    pub(crate) whole: Whole,
}

impl Ratio {
    #[inline]
    pub(crate) fn add(&mut self, part: i64, whole: i64) {
        self.part.add(part, whole);
        self.whole.add(whole);
    }

    /// The ratio of so many `samples` with these numerators, each of which has the denominator `each`.
    pub(crate) fn even(own: Whole, samples: u64, each: i64) -> Self {
        let (sum, wide) = (samples as i64 * each, i128::from(each));
        let whole = Whole { samples, sum, squares: i128::from(sum) * wide };
        Self { part: Part { own, products: i128::from(own.sum) * wide }, whole }
    }

    /// The same ratio with each denominator `times` as large.
    pub(crate) fn over(mut self, times: i64) -> Self {
        self.part.products *= i128::from(times);
        self.whole.sum *= times;
        self.whole.squares *= i128::from(times * times);
        self
    }

    /// The samples whose numerator is not zero.
    pub(crate) fn non_zero(&self) -> u64 {
        self.part.own.samples
    }

    /// The share of the samples whose numerator is zero.
    pub(super) fn quiet_share(&self) -> f64 {
        1.0 - self.non_zero() as f64 / self.whole.samples as f64
    }

    /// NaN, if there is no data.
    fn value(&self) -> f64 {
        self.part.own.sum as f64 / self.whole.sum as f64
    }

    /// The sum of the squares of the numerators' distances from `ratio` times their denominators.
    fn residuals(&self, ratio: f64) -> f64 {
        let Self { part, whole } = self;
        let sum = part.own.squares as f64 - 2.0 * ratio * part.products as f64
            + ratio * ratio * whole.squares as f64;
        sum.max(0.0)
    }

    /// A row's mean score, with Student's interval by the delta method. Only the samples that are not zero
    /// count as degrees of freedom, and the variance is given a few more of their usual size.
    pub(crate) fn mean(&self) -> Estimate {
        self.around(self.value(), UNSEEN)
    }

    /// A mean of something that has no rare extremes, such as a turn, with no made-up samples.
    pub(crate) fn plain_mean(&self) -> Estimate {
        self.around(self.value(), 0.0)
    }

    /// An edge or a bot's score, in which every sample has one denominator. The made-up samples count as far as
    /// the real ones are zero, so bots that always differ get Student's plain interval. It divides in the order
    /// that stored results did, so that they keep their last digits.
    pub(crate) fn even_mean(&self) -> Estimate {
        let (moments, scale) = self.moments();
        self.around(moments.mean() / scale, UNSEEN * self.quiet_share())
    }

    /// The same for other numerators of the same samples, which have this `sum` and these `squares`. The made-up samples
    /// keep their size.
    pub(super) fn even_mean_of(&self, sum: f64, squares: f64) -> Estimate {
        let (count, whole) = (self.whole.samples, self.whole.sum as f64);
        let unseen = UNSEEN * self.quiet_share() * self.part.own.squares as f64 / self.non_zero() as f64;
        interval(
            sum / whole,
            (squares - sum * sum / count as f64).max(0.0) + unseen,
            [count, self.non_zero()],
            whole,
        )
    }

    /// The numerators, and the mean denominator.
    pub(super) fn moments(&self) -> (Moments, f64) {
        let (Whole { sum, squares, .. }, count) = (self.part.own, self.whole.samples);
        (Moments::new(count, sum, squares), self.whole.sum as f64 / count as f64)
    }

    fn around(&self, mean: f64, unseen: f64) -> Estimate {
        let unseen = unseen * self.part.own.squares as f64 / self.non_zero() as f64;
        interval(
            mean,
            self.residuals(mean) + unseen,
            [self.whole.samples, self.non_zero()],
            self.whole.sum as f64,
        )
    }

    /// A share, with the interval of Agresti and Coull: it adds two made-up samples in which every entry
    /// counts toward the share, and two in which none does. Those pull it toward a half, too far where the samples
    /// hardly vary, so it also holds the interval without them.
    pub(crate) fn rate(&self) -> Estimate {
        let (rate, total) = (self.value(), self.whole.sum as f64);
        let Some(t) = student(self.whole.samples + UNSEEN as u64).filter(|_| total > 0.0) else {
            return Estimate::point(rate);
        };
        let (size, plain) = (self.whole.squares as f64 / total, t * self.residuals(rate).sqrt() / total);
        let total = total + UNSEEN * size;
        let centre = (self.part.own.sum as f64 + UNSEEN / 2.0 * size) / total;
        let unseen = UNSEEN / 2.0 * size * size * (centre * centre + (1.0 - centre) * (1.0 - centre));
        let margin = t * (self.residuals(centre) + unseen).sqrt() / total;
        let (low, high) = ((centre - margin).min(rate - plain), (centre + margin).max(rate + plain));
        Estimate::within(rate, low.max(0.0), high.min(1.0))
    }
}

/// [`Ratio::even_mean`] for numerators that are not whole. Each of `groups` is the sum of some samples, and their count.
pub(super) fn grouped_mean(groups: &[(f64, f64)]) -> Estimate {
    let total =
        |term: &dyn Fn(f64, f64) -> f64| groups.iter().map(|&(sum, size)| term(sum, size)).sum::<f64>();
    let (samples, informative) = (total(&|_, size| size), total(&|sum, _| f64::from(sum.abs() > 1e-9)));
    let mean = total(&|sum, _| sum) / samples;
    let unseen =
        UNSEEN * (1.0 - informative / groups.len() as f64) * total(&|sum, _| sum * sum) / informative;
    let residuals = total(&|sum, size| (sum - mean * size) * (sum - mean * size));
    interval(mean, residuals + unseen, [groups.len() as u64, informative as u64], samples)
}

/// Student's interval, from the squared `residuals` of `count` numerators and the sum of their denominators.
fn interval(mean: f64, residuals: f64, [count, informative]: [u64; 2], whole: f64) -> Estimate {
    let Some(t) = student(informative).filter(|_| informative >= FEWEST) else {
        return Estimate::point(mean);
    };
    let margin = t * (residuals * count as f64 / (count as f64 - 1.0)).sqrt() / whole;
    Estimate::within(mean, mean - margin, mean + margin)
}

impl AddAssign for Ratio {
    fn add_assign(&mut self, other: Self) {
        self.part += other.part;
        self.whole += other.whole;
    }
}

#[cfg(test)]
mod tests {
    use oudler_engine::Dice;

    use super::*;

    fn ratio(samples: impl IntoIterator<Item = (i64, i64)>) -> Ratio {
        let mut ratio = Ratio::default();
        samples.into_iter().for_each(|(part, whole)| ratio.add(part, whole));
        ratio
    }

    /// Of 1000 runs of `count` samples, how many get an interval, and how many of those hold `truth`.
    fn coverage(
        truth: f64,
        count: usize,
        estimate: fn(&Ratio) -> Estimate,
        sample: fn(&mut Dice) -> (i64, i64),
    ) -> (usize, usize) {
        let mut dice = Dice::new(1);
        let runs = (0..1000).map(|_| estimate(&ratio((0..count).map(|_| sample(&mut dice)))));
        let given: Vec<_> = runs.filter_map(|run| run.low.zip(run.high)).collect();
        (given.len(), given.iter().filter(|&&(low, high)| low <= truth && truth <= high).count())
    }

    #[test]
    fn a_quiet_run_or_two_samples_give_no_interval() {
        for samples in [vec![(0, 1); 500], vec![(7, 1), (8, 1)], Vec::new()] {
            assert_eq!(ratio(samples).mean().margin(), None);
        }
    }

    #[test]
    fn one_win_is_no_certainty_however_many_deals_were_passed_out() {
        let rate = ratio([(4, 4)].into_iter().chain([(0, 0); 1000])).rate();
        assert!(rate == ratio([(4, 4)]).rate() && rate.low < Some(0.2) && rate.high == Some(1.0), "{rate:?}");
    }

    #[test]
    fn a_rare_large_difference_is_covered() {
        for count in [300, 1000, 5000] {
            let (given, covered) =
                coverage(2.0, count, Ratio::even_mean, |dice| (200 * i64::from(dice.below(100) == 0), 1));
            assert!(given > 100 && covered * 100 >= given * 94, "{covered} of {given} at {count}");
        }
    }

    #[test]
    fn entries_that_go_together_are_covered_and_no_more_widely_than_need_be() {
        let tables: fn(&mut Dice) -> (i64, i64) = |dice| {
            let played = i64::from(dice.below(9));
            (played * i64::from(dice.unit() < 0.9), played)
        };
        for count in [3, 20, 100] {
            assert!(coverage(0.9, count, Ratio::rate, tables).1 >= 930, "{count}");
        }
        for estimate in [Ratio::rate, Ratio::mean] {
            assert!((930..=970).contains(&coverage(0.9, 3000, estimate, tables).1));
        }
    }

    #[test]
    fn a_share_of_many_seats_that_hardly_varies_is_covered() {
        for count in [500, 2000, 8000] {
            let covered = coverage(0.01, count, Ratio::rate, |dice| (i64::from(dice.below(2)), 50)).1;
            assert!(covered >= 940, "{covered} at {count}");
        }
    }
}
