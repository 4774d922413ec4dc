//! A mean less a multiple of a control variate.
//!
//! The multiple for the even samples is fitted to the odd ones, and the other way round. So it is independent of the
//! controls that it multiplies, and adds no bias.

use oudler_analysis::Estimate;
use serde::{Deserialize, Serialize};

use super::ratio::Ratio;

/// For the even and the odd samples: their count, and the sums of `y`, `c`, `y²`, `yc` and `c²`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Controlled([[i128; 6]; 2]);

impl Controlled {
    /// Adds sample number `sample`, with the numerator `y` and the control `c`.
    pub(crate) fn add(&mut self, sample: u64, y: i64, c: i64) {
        let (y, c) = (i128::from(y), i128::from(c));
        self.0[sample as usize % 2]
            .iter_mut()
            .zip([1, y, c, y * y, y * c, c * c])
            .for_each(|(sum, term)| *sum += term);
    }

    /// The adjusted mean of the `plain` ratio, which has the same numerators. No multiple is over `most`.
    pub(crate) fn estimate(&self, plain: &Ratio, most: f64) -> Estimate {
        let folds = self.0.map(|fold| fold.map(|sum| sum as f64));
        let (mut sum, mut squares) = (0.0, 0.0);
        for (&[_, y, c, yy, yc, cc], &[n, other_y, other_c, _, other_yc, other_cc]) in
            folds.iter().zip(folds.iter().rev())
        {
            let multiple = if other_cc > 0.0 {
                ((other_yc - other_y * other_c / n) / other_cc).clamp(0.0, most)
            } else {
                0.0
            };
            sum += y - multiple * c;
            squares += yy - 2.0 * multiple * yc + multiple * multiple * cc;
        }
        plain.even_mean_of(sum, squares)
    }
}
