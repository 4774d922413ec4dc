//! Least squares, for the weights that predict a score.

use super::recorder::Recorder;

/// Keeps the equations solvable when a feature never occurs, or always does along with another.
const RIDGE: f64 = 1.0;

/// The normal equations of each role, with their right-hand sides as a last column.
pub(crate) struct Regression([Vec<Vec<f64>>; 4]);

impl Regression {
    pub(crate) fn new(features: usize) -> Self {
        Self(std::array::from_fn(|_| vec![vec![0.0; features + 1]; features]))
    }

    /// Notes that the recorder's one candidate came to `score`.
    pub(crate) fn add(&mut self, recorder: &Recorder, score: f32) {
        for a in recorder.features(0) {
            let row = &mut self.0[usize::from(a.role)][usize::from(a.row)];
            recorder
                .features(0)
                .iter()
                .for_each(|b| row[usize::from(b.row)] += f64::from(a.amount * b.amount));
            *row.last_mut().expect("a row has its right-hand side") += f64::from(a.amount * score);
        }
    }

    /// Solves by elimination, which needs no pivoting as the matrix is positive definite.
    pub(crate) fn solve(self, weights: &mut [[f32; 4]]) {
        for (role, mut rows) in self.0.into_iter().enumerate() {
            let features = rows.len();
            (0..features).for_each(|feature| rows[feature][feature] += RIDGE);
            for feature in 0..features {
                let pivot = rows[feature].clone();
                for (_, row) in rows.iter_mut().enumerate().filter(|&(other, _)| other != feature) {
                    let factor = row[feature] / pivot[feature];
                    row.iter_mut().zip(&pivot).for_each(|(entry, above)| *entry -= factor * above);
                }
            }
            (0..features).for_each(|feature| {
                weights[feature][role] = (rows[feature][features] / rows[feature][feature]) as f32
            });
        }
    }
}
