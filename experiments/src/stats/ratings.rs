//! Ratings relative to an anchor bot, by weighted least squares.
//!
//! All the pairs play the same cards, so the errors of their edges go together. The fit is linear in the edges, so it
//! is made for each of some groups of samples apart, and the interval comes from how the groups differ.

use oudler_analysis::Estimate;

use super::ratio::{Ratio, grouped_mean};

/// What two bots made of one another.
pub(crate) struct Meeting<'a> {
    pub(crate) bots: (usize, usize),
    pub(crate) edge: &'a Ratio,
    /// The edge's numerator, summed over each group of samples.
    pub(crate) groups: &'a [i64],
}

/// The anchor, and each bot's rating over it. Unless one is given, the anchor is the bot whose edges are known best.
/// The groups have these `sizes`, and the meetings must link all the bots.
pub(crate) fn anchored(
    bots: usize,
    anchor: Option<usize>,
    meetings: &[Meeting<'_>],
    sizes: &[u64],
    swing: f64,
) -> (usize, Vec<Estimate>) {
    // The normal equations: a row for each bot, with a right-hand side for each group.
    let mut rows = vec![vec![0.0; bots + sizes.len()]; bots];
    for &Meeting { bots: (a, b), edge, groups } in meetings.iter().filter(|it| it.edge.whole.samples > 0) {
        // One made-up sample, a `swing` away, keeps two bots that have not differed yet from counting as equal.
        let (moments, scale) = edge.moments();
        let weight = 1.0 / (moments.squared_deviations() / (scale * scale) + swing * swing);
        for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
            rows[own][own] += weight;
            rows[own][other] -= weight;
            rows[own][bots..]
                .iter_mut()
                .zip(groups)
                .for_each(|(side, &sum)| *side += sign * weight * sum as f64 / scale);
        }
    }
    let surest = (0..bots).fold(0, |best, bot| if rows[bot][bot] > rows[best][best] { bot } else { best });
    let anchor = anchor.unwrap_or(surest);
    rows[anchor].fill(0.0);
    rows[anchor][anchor] = 1.0;
    eliminate(&mut rows);
    let rating = |(bot, row): (usize, &Vec<f64>)| {
        let groups = row[bots..].iter().zip(sizes).filter(|&(_, &size)| size > 0);
        let groups: Vec<_> = groups.map(|(&sum, &size)| (sum, size as f64)).collect();
        if bot == anchor { Estimate::within(0.0, 0.0, 0.0) } else { grouped_mean(&groups) }
    };
    (anchor, rows.iter().enumerate().map(rating).collect())
}

/// Gauss–Jordan elimination. The diagonal dominates, so no rows are swapped.
fn eliminate(rows: &mut [Vec<f64>]) {
    for n in 0..rows.len() {
        let pivot: Vec<_> = rows[n].iter().map(|term| term / rows[n][n]).collect();
        for row in rows.iter_mut() {
            let factor = row[n];
            row.iter_mut().zip(&pivot).for_each(|(term, pivot)| *term -= factor * pivot);
        }
        rows[n] = pivot;
    }
}
