//! A mean over independent samples, with its 95% interval.

use std::fmt;
use std::sync::OnceLock;

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// A figure with its 95% interval. It displays as `+1.20 ± 0.30`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure: NaN, and `null` in JSON, if there is no data.
    pub mean: f64,
    /// The interval's lower end, if the data can give one.
    pub low: Option<f64>,
    /// Its upper end.
    pub high: Option<f64>,
}

impl Estimate {
    /// A figure with no interval.
    #[doc(hidden)]
    pub fn point(mean: f64) -> Self {
        Self { mean, low: None, high: None }
    }

    /// A figure with this interval.
    #[doc(hidden)]
    pub fn within(mean: f64, low: f64, high: f64) -> Self {
        Self { mean, low: Some(low), high: Some(high) }
    }

    /// The distance from the figure to the far end of its interval.
    pub fn margin(&self) -> Option<f64> {
        Some((self.high? - self.mean).max(self.mean - self.low?))
    }

    /// Whether the whole interval lies on one side of zero.
    pub fn is_clear_of_zero(&self) -> bool {
        self.low.is_some_and(|low| low > 0.0) || self.high.is_some_and(|high| high < 0.0)
    }

    /// The same edge as the other bot sees it.
    #[must_use]
    pub fn reversed(self) -> Self {
        let negate = |value: f64| 0.0 - value;
        Self { mean: negate(self.mean), low: self.high.map(negate), high: self.low.map(negate) }
    }

    /// Student's interval for `samples` samples, each with this `variance`.
    fn around(mean: f64, variance: f64, samples: u64) -> Self {
        let margin = student(samples).map(|t| t * (variance.max(0.0) / samples as f64).sqrt());
        Self { mean, low: margin.map(|margin| mean - margin), high: margin.map(|margin| mean + margin) }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.margin() {
            Some(margin) => write!(f, "{:+.2} ± {margin:.2}", self.mean),
            None if self.mean.is_nan() => write!(f, "-"),
            None => write!(f, "{:+.2}", self.mean),
        }
    }
}

/// Student's 97.5% point for so many samples. It is rounded because its last bits depend on the platform's `ln`.
pub fn student(samples: u64) -> Option<f64> {
    // Each takes a search to find, and the report of a league needs tens of thousands.
    static POINTS: [OnceLock<f64>; 30_001] = [const { OnceLock::new() }; _];
    let freedom = samples.saturating_sub(1).min(30_000);
    let law = StudentsT::new(0.0, 1.0, freedom as f64).ok()?;
    Some(*POINTS[freedom as usize].get_or_init(|| (law.inverse_cdf(0.975) * 1e3).round() / 1e3))
}

/// The count, sum and sum of squares of whole-numbered samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moments {
    count: u64,
    sum: i64,
    squares: i128,
}

impl std::ops::AddAssign for Moments {
    fn add_assign(&mut self, other: Self) {
        *self = Self::new(self.count + other.count, self.sum + other.sum, self.squares + other.squares);
    }
}

impl Moments {
    /// The moments of `count` samples with this sum and sum of squares.
    pub fn new(count: u64, sum: i64, squares: i128) -> Self {
        Self { count, sum, squares }
    }

    /// Adds a sample.
    #[inline]
    pub fn add(&mut self, sample: i64) {
        self.count += 1;
        self.sum += sample;
        self.squares += i128::from(sample) * i128::from(sample);
    }

    /// How many samples there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their mean.
    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.count as f64
    }

    /// The sum of squared distances from the mean, subtracted exactly so that nothing cancels.
    pub fn squared_deviations(&self) -> f64 {
        (i128::from(self.count) * self.squares - i128::from(self.sum).pow(2)) as f64 / self.count as f64
    }

    /// The mean of the samples, each divided by `scale`.
    pub fn estimate(&self, scale: f64) -> Estimate {
        let variance = self.squared_deviations() / (self.count as f64 - 1.0);
        Estimate::around(self.mean() / scale, variance / (scale * scale), self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moments(samples: &[i64]) -> Moments {
        let mut moments = Moments::default();
        samples.iter().for_each(|&sample| moments.add(sample));
        moments
    }

    #[test]
    fn student_points_match_the_printed_table() {
        let points = [0, 1, 2, 5, 31, 1001, u64::MAX].map(student);
        assert_eq!(points, [None, None, Some(12.706), Some(2.776), Some(2.042), Some(1.962), Some(1.96)]);
    }

    #[test]
    fn an_interval_needs_two_samples() {
        assert_eq!(moments(&[]).estimate(1.0).to_string(), "-");
        assert_eq!(moments(&[6]).estimate(2.0).to_string(), "+3.00");
        assert_eq!(moments(&[2, 4, 6, 8, 10]).estimate(2.0).to_string(), "+3.00 ± 1.96");
    }

    #[test]
    fn a_huge_mean_does_not_swallow_a_small_variance() {
        assert_eq!(moments(&[4_000_000_000_000, 4_000_000_000_002]).squared_deviations(), 2.0);
    }
}
