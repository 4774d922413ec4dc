//! Weights are fitted as real numbers, and kept as whole 64ths.

use std::ops::Range;

use crate::heuristic::features::UNIT;
use crate::weights::LARGEST;

/// These `columns` of each row as real numbers, one for each role.
pub(crate) fn unquantized(rows: &[Vec<i16>], columns: &Range<usize>) -> Vec<[f32; 4]> {
    let real = |row: &[i16], role: usize| row.get(role).map_or(0.0, |&weight| f32::from(weight) / UNIT);
    rows.iter().map(|row| std::array::from_fn(|role| real(&row[columns.clone()], role))).collect()
}

/// Rounds `weights` into these `columns` of each row.
pub(crate) fn store(rows: &mut [Vec<i16>], columns: &Range<usize>, weights: &[[f32; 4]]) {
    for (row, weights) in rows.iter_mut().zip(weights) {
        for (stored, weight) in row[columns.clone()].iter_mut().zip(weights) {
            *stored = ((weight * UNIT).round() as i16).clamp(-LARGEST, LARGEST);
        }
    }
}
