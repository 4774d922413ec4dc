//! A table of weights being refitted, and its source.

use std::ops::{Deref, DerefMut, Range};

use crate::ballot::{Table, UNIT};

pub(super) fn quantize(weight: f32) -> i16 {
    (weight * UNIT).round() as i16
}

pub(crate) struct Sheet<const COLUMNS: usize>(Vec<(&'static str, [i16; COLUMNS])>);

impl<const COLUMNS: usize> Sheet<COLUMNS> {
    pub(crate) fn new(table: &Table<COLUMNS>) -> Self {
        Self(table.to_vec())
    }

    /// The `roles` columns from `first`, in units; they are written back when dropped.
    pub(crate) fn columns(&mut self, first: usize, roles: usize) -> Columns<'_, COLUMNS> {
        let unit = |row: &[i16], role: usize| {
            row[first..][..roles].get(role).map_or(0.0, |&weight| f32::from(weight) / UNIT)
        };
        let weights = self.0.iter().map(|(_, row)| std::array::from_fn(|role| unit(row, role))).collect();
        Columns { sheet: self, range: first..first + roles, weights }
    }

    pub(crate) fn source(&self, name: &str, about: &str) -> String {
        let width = self.0.iter().map(|(term, _)| term.len() + 3).max().unwrap_or(0);
        let line = |(term, row): &(&str, [i16; COLUMNS])| {
            format!(
                "    ({:width$} [{}]),\n",
                format!("{term:?},"),
                row.map(|weight| format!("{weight:5}")).join(",")
            )
        };
        let lines: String = self.0.iter().map(line).collect();
        format!(
            "\n/// {about}\n#[rustfmt::skip]\npub(super) const {name}: &Table<{COLUMNS}> = &[\n{lines}];\n"
        )
    }
}

/// A whole file of tables.
pub(crate) fn source(tables: &[String]) -> String {
    let head = "//! The weights of the techniques, in 64ths, as fitted and written by the `train` example.";
    format!("{head}\n\nuse crate::ballot::Table;\n{}", tables.concat())
}

pub(crate) struct Columns<'a, const COLUMNS: usize> {
    sheet: &'a mut Sheet<COLUMNS>,
    range: Range<usize>,
    weights: Vec<[f32; 4]>,
}

impl<const COLUMNS: usize> Deref for Columns<'_, COLUMNS> {
    type Target = [[f32; 4]];

    fn deref(&self) -> &Self::Target {
        &self.weights
    }
}

impl<const COLUMNS: usize> DerefMut for Columns<'_, COLUMNS> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.weights
    }
}

impl<const COLUMNS: usize> Drop for Columns<'_, COLUMNS> {
    fn drop(&mut self) {
        for ((_, row), weights) in self.sheet.0.iter_mut().zip(&self.weights) {
            row[self.range.clone()]
                .iter_mut()
                .zip(weights)
                .for_each(|(stored, &weight)| *stored = quantize(weight));
        }
    }
}
