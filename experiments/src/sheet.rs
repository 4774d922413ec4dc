//! A table of figures that can be printed, drawn or written as JSON.

use std::fmt;

use comfy_table::{CellAlignment, LineStyle, Table, TableStyle};
use serde::{Serialize, Serializer};

use crate::stats::Estimate;

/// One entry of a sheet. A NaN, which is a mean of nothing, shows as a dash and is `null` in JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Figure {
    Text(String),
    Count(i64),
    /// A number without a sign.
    Plain(f64),
    /// A number with all its digits.
    Exact(f64),
    Points(f64),
    Share(f64),
    PointsWithin(Estimate),
    ShareWithin(Estimate),
}

impl Figure {
    pub(crate) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub(crate) fn mean(sum: i64, times: i64) -> Self {
        Self::Points(sum as f64 / times as f64)
    }

    pub(crate) fn share(part: i64, whole: i64) -> Self {
        Self::Share(part as f64 / whole as f64)
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(value) | Self::Points(value) | Self::Share(value) if value.is_nan() => {
                f.write_str("-")
            }
            Self::Text(text) => f.write_str(text),
            Self::Count(count) => f.write_str(&grouped(*count as u64)),
            Self::Plain(value) => write!(f, "{value:.1}"),
            Self::Exact(value) => value.fmt(f),
            Self::Points(points) => write!(f, "{points:+.1}"),
            Self::Share(share) => write!(f, "{:.1}%", 100.0 * share),
            Self::PointsWithin(points) => points.fmt(f),
            Self::ShareWithin(share) => {
                Self::Share(share.mean).fmt(f)?;
                share.margin().map_or(Ok(()), |margin| write!(f, " ± {:.1}", 100.0 * margin))
            }
        }
    }
}

/// `1,234,567`.
pub(crate) fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

pub(crate) fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Figures under their keys in JSON.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Row(pub(crate) Vec<(&'static str, Figure)>);

impl Row {
    /// A row about the bot of this name.
    pub(crate) fn of(bot: &str) -> Self {
        Self::default().with("bot", Figure::text(bot))
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Figure> {
        self.0.iter().find_map(|(known, figure)| (*known == key).then_some(figure))
    }

    pub(crate) fn with(mut self, key: &'static str, figure: Figure) -> Self {
        self.0.push((key, figure));
        self
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, figure)| (key, figure)))
    }
}

/// Bars of the column `y` against the column `x`, in a colour for each bot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plot {
    pub(crate) title: &'static str,
    pub(crate) x: &'static str,
    pub(crate) y: &'static str,
}

/// Rows that all have the same keys.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sheet {
    pub(crate) key: &'static str,
    pub(crate) title: &'static str,
    pub(crate) rows: Vec<Row>,
    pub(crate) plots: Vec<Plot>,
    /// Whether it is too long for a terminal.
    pub(crate) is_detail: bool,
}

impl Sheet {
    pub(crate) fn new(key: &'static str, title: &'static str, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { key, title, rows: rows.into_iter().collect(), plots: Vec::new(), is_detail: false }
    }

    /// The rows that `rows` gives for each bot, from its index and a row that holds its name.
    pub(crate) fn by_bot<R: IntoIterator<Item = Row>>(
        key: &'static str,
        title: &'static str,
        names: &[&str],
        mut rows: impl FnMut(usize, Row) -> R,
    ) -> Self {
        Self::new(key, title, names.iter().enumerate().flat_map(|(bot, name)| rows(bot, Row::of(name))))
    }

    pub(crate) fn detail(self) -> Self {
        Self { is_detail: true, ..self }
    }

    pub(crate) fn plot(mut self, title: &'static str, x: &'static str, y: &'static str) -> Self {
        self.plots.push(Plot { title, x, y });
        self
    }

    /// Each column's heading, and whether it holds text.
    pub(crate) fn columns(&self) -> impl Iterator<Item = (String, bool)> {
        let first = self.rows.first().into_iter().flat_map(|row| &row.0);
        first.map(|(key, figure)| (key.replace('_', " "), figure.is_text()))
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new();
        table.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')));
        table.set_header(self.columns().map(|(heading, _)| heading));
        table.add_rows(self.rows.iter().map(|row| row.0.iter().map(|(_, figure)| figure)));
        for (column, (_, is_text)) in table.column_iter_mut().zip(self.columns()) {
            column.set_cell_alignment(if is_text { CellAlignment::Left } else { CellAlignment::Right });
        }
        writeln!(f, "{}\n{}", self.title, table.trim_fmt())
    }
}

pub(crate) fn by_key<S: Serializer>(sheets: &[Sheet], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(sheets.iter().map(|sheet| (sheet.key, &sheet.rows)))
}
