//! The sequential probability ratio test on an edge.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::Ratio;

/// ln(0.95 / 0.05): Wald's bound when both error rates are 5%.
const BOUND: f64 = 2.944_438_979_166_440_3;

/// The variance is given one made-up sample, at least this many times `e1 - e0` from the mean.
const DOUBT: f64 = 30.0;

/// How long a test waits for differences that it has not seen.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Caution {
    /// By `e1 - e0` alone, as in runs of store format 1. That is too soon for bots which seldom differ.
    ByGap,
    /// For one as large as this, in points a deal: about the most that a single decision swings a sample. It
    /// counts as far as the samples are zero.
    BySwing(f64),
}

/// A test of whether an edge is `e0` or `e1` points a deal, wrong 5% of the time either way.
///
/// ```
/// assert_eq!("0,2.5".parse(), oudler::stats::Sprt::new(0.0, 2.5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    e0: f64,
    e1: f64,
}

/// The edges to test are not two numbers in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("expected E0,E1: two edges in points a deal, from -1000 to 1000 and the lower first, such as 0,2")]
#[non_exhaustive]
pub struct SprtError;

/// Which edge a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The lower one.
    E0,
    /// The higher one.
    E1,
    /// Neither, so far.
    Undecided,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SprtState {
    /// The lower edge.
    pub e0: f64,
    /// The higher edge.
    pub e1: f64,
    /// The log-likelihood ratio: positive if the deals favour `e1`.
    pub llr: f64,
    /// How far from zero the ratio must go.
    pub bound: f64,
    /// What the test accepted.
    pub verdict: Verdict,
    /// Whether it stopped with no verdict, because no deal told the bots apart although an edge of `e0` or
    /// of `e1` would have done so by now.
    pub indistinguishable: bool,
}

impl Sprt {
    /// The test of `e0` against a higher `e1`.
    pub fn new(e0: f64, e1: f64) -> Result<Self, SprtError> {
        (-1e3 <= e0 && e0 + 1e-9 < e1 && e1 <= 1e3).then_some(Self { e0, e1 }).ok_or(SprtError)
    }

    /// Judges the samples as normal ones of unknown variance. A made-up sample in that variance keeps a quiet
    /// start, or a few small differences, from ending the test before a rare large one has had its chance.
    pub(crate) fn judge(self, edge: &Ratio, caution: Caution) -> SprtState {
        let (Self { e0, e1 }, count) = (self, edge.whole.samples as f64);
        let doubt = match caution {
            Caution::ByGap => DOUBT * (e1 - e0),
            Caution::BySwing(swing) => (swing * edge.quiet_share().sqrt()).max(DOUBT * (e1 - e0)),
        };
        let (moments, scale) = edge.moments();
        let (mean, variance) = (
            moments.mean() / scale,
            (moments.squared_deviations() / (scale * scale) + doubt * doubt) / count,
        );
        let misfit = |edge: f64| variance + (mean - edge) * (mean - edge);
        let llr =
            |low, high| if count == 0.0 { 0.0 } else { count / 2.0 * libm::log(misfit(low) / misfit(high)) };
        let verdict = match llr(e0, e1) {
            BOUND.. => Verdict::E1,
            llr if llr <= -BOUND => Verdict::E0,
            _ => Verdict::Undecided,
        };
        let indistinguishable = matches!((caution, verdict), (Caution::BySwing(_), Verdict::Undecided))
            && edge.non_zero() == 0
            && llr(e0, 0.0).min(llr(e1, 0.0)) >= BOUND;
        SprtState { e0, e1, llr: llr(e0, e1), bound: BOUND, verdict, indistinguishable }
    }
}

impl FromStr for Sprt {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Self, SprtError> {
        let number = |text: &str| text.trim().parse().map_err(|_| SprtError);
        let (e0, e1) = text.split_once(',').ok_or(SprtError)?;
        Self::new(number(e0)?, number(e1)?)
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.e0, self.e1)
    }
}

#[cfg(test)]
mod tests {
    use oudler_engine::Dice;

    use super::*;

    /// How many of 1000 tests of 0 against 10 end in `verdict`.
    fn verdicts(verdict: Verdict, swing: f64, mut sample: impl FnMut(&mut Dice) -> i64) -> usize {
        let (test, mut dice) = (Sprt::new(0.0, 10.0).unwrap(), Dice::new(1));
        let mut decide = || {
            let mut edge = Ratio::default();
            loop {
                edge.add(sample(&mut dice), 1);
                match test.judge(&edge, Caution::BySwing(swing)).verdict {
                    Verdict::Undecided => {}
                    verdict => return verdict,
                }
            }
        };
        (0..1000).filter(|_| decide() == verdict).count()
    }

    /// Like a deal of Tarot: mostly small, and now and then several times as large.
    fn noise(dice: &mut Dice) -> i64 {
        (i64::from(dice.below(301)) - 150) * if dice.below(10) == 0 { 4 } else { 1 }
    }

    #[test]
    fn both_error_rates_are_near_five_percent() {
        let errors =
            [verdicts(Verdict::E1, 300.0, noise), verdicts(Verdict::E0, 300.0, |dice| 10 + noise(dice))];
        assert!(errors.iter().all(|errors| (30..=65).contains(errors)), "{errors:?}");
    }

    #[test]
    fn a_rare_difference_is_waited_for() {
        let errors = verdicts(Verdict::E0, 3000.0, |dice| if dice.below(150) == 0 { 1500 } else { 0 });
        assert!(errors <= 65, "{errors}");
    }

    #[test]
    fn only_two_rising_numbers_make_a_test() {
        for text in ["", "1", "2,1", "1,1", "0,inf", "nan,1", "0,1,2", "a,b"] {
            assert_eq!(text.parse::<Sprt>(), Err(SprtError), "{text}");
        }
    }
}
