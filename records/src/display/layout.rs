//! Columns and numbers.

use comfy_table::{CellAlignment, Table, presets};
use oudler_engine::{Scores, Seat};

use crate::{Lang, say};

/// Lines in columns. `alignments` has `<` or `>` for each column, and any others go to the left.
pub fn columns(alignments: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    let mut alignments = alignments.chars();
    for column in table.column_iter_mut() {
        let right = alignments.next() == Some('>');
        column.set_padding((0, 2)).set_cell_alignment(if right {
            CellAlignment::Right
        } else {
            CellAlignment::Left
        });
    }
    table.lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}

/// `Seat 2`.
pub fn seat_name(seat: Seat, lang: Lang) -> String {
    say!(lang, "Seat {seat}", "Joueur {seat}")
}

/// `+5`, `-5` or `0`.
pub fn signed(points: i32) -> String {
    if points == 0 { "0".to_owned() } else { format!("{points:+}") }
}

/// A header with a column for each seat.
pub fn by_seat(seats: usize, first: &str, lang: Lang) -> Vec<String> {
    [first.to_owned()].into_iter().chain(Seat::all(seats).map(|seat| seat_name(seat, lang))).collect()
}

/// Labelled lines of points, with a column for each seat.
pub fn score_table(seats: usize, lines: impl IntoIterator<Item = (String, Scores)>, lang: Lang) -> String {
    let row = |(label, scores): (String, Scores)| {
        [label].into_iter().chain(scores.iter().copied().map(signed)).collect()
    };
    columns("<>>>>>", [by_seat(seats, "", lang)].into_iter().chain(lines.into_iter().map(row)))
}
