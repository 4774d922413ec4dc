//! A table of figures that can be printed, drawn or written as JSON.

use std::borrow::Cow;
use std::fmt;

use comfy_table::{CellAlignment, LineStyle, Table, TableStyle};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::stats::{Estimate, Ratio};

/// One entry of a sheet. A NaN, which is a mean of nothing, shows as a dash and is `null` in JSON.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Figure {
    Text(String),
    Count(i64),
    /// A number without a sign.
    Plain(f64),
    /// A number with all its digits.
    Exact(f64),
    /// An edge or a standing, to two decimals.
    Edge(Estimate),
    Points(Estimate),
    /// A mean without a sign.
    Mean(Estimate),
    Rate(Estimate),
    /// A time in seconds.
    Time(f64),
    /// A whole number, such as a threshold.
    Level(Estimate),
}

impl Figure {
    pub(crate) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub(crate) fn points(ratio: Ratio) -> Self {
        Self::Points(ratio.mean())
    }

    pub(crate) fn rate(ratio: Ratio) -> Self {
        Self::Rate(ratio.rate())
    }

    /// The sum above the line of a ratio.
    pub(crate) fn total(ratio: Ratio) -> Self {
        Self::Count(ratio.part.own.sum)
    }

    pub(crate) fn estimate(&self) -> Option<Estimate> {
        match *self {
            Self::Edge(value)
            | Self::Points(value)
            | Self::Mean(value)
            | Self::Rate(value)
            | Self::Level(value) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }
}

/// An estimate is written as its figure alone, and its row adds the interval.
impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => text.serialize(serializer),
            Self::Count(count) => count.serialize(serializer),
            Self::Plain(value) | Self::Exact(value) | Self::Time(value) => value.serialize(serializer),
            Self::Level(level) => (level.mean as i64).serialize(serializer),
            _ => self.estimate().map(|estimate| estimate.mean).serialize(serializer),
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let margin =
            |value: &Estimate| value.margin().map(|margin| format!(" ± {margin:.1}")).unwrap_or_default();
        // These intervals are lopsided, so both ends are shown.
        let ends = |value: &Estimate, factor: f64, decimals: usize| {
            let ends = value.low.zip(value.high).map(|(low, high)| (factor * low, factor * high));
            ends.map(|(low, high)| format!(" ({low:.decimals$}–{high:.decimals$})")).unwrap_or_default()
        };
        match self {
            Self::Plain(value) | Self::Exact(value) | Self::Time(value) if value.is_nan() => f.write_str("-"),
            _ if self.estimate().is_some_and(|estimate| estimate.mean.is_nan()) => f.write_str("-"),
            Self::Text(text) => f.write_str(text),
            Self::Count(count) => f.write_str(&grouped(*count as u64)),
            Self::Plain(value) => write!(f, "{value:.1}"),
            Self::Exact(value) => value.fmt(f),
            Self::Time(seconds) => {
                let (value, unit) =
                    if *seconds < 1e-3 { (seconds * 1e6, "µs") } else { (seconds * 1e3, "ms") };
                write!(f, "{value:.*} {unit}", usize::from(value < 10.0) + usize::from(value < 1.0))
            }
            Self::Edge(edge) => edge.fmt(f),
            Self::Points(points) => write!(f, "{:+.1}{}", points.mean, margin(points)),
            Self::Mean(mean) => write!(f, "{:.1}{}", mean.mean, margin(mean)),
            Self::Rate(rate) => write!(f, "{:.1}%{}", 100.0 * rate.mean, ends(rate, 100.0, 1)),
            Self::Level(level) => write!(f, "{}{}", level.mean, ends(level, 1.0, 0)),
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

/// A parameter's value, with no quotes.
pub(crate) fn bare(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Some parameters as a spec has them: `worlds=8,drop=2`.
pub(crate) fn spelled<'a>(values: impl IntoIterator<Item = (&'a String, &'a Value)>) -> String {
    values.into_iter().map(|(name, value)| format!("{name}={}", bare(value))).collect::<Vec<_>>().join(",")
}

/// A name as a CSV field, behind an apostrophe if a spreadsheet would take it for a formula.
pub(crate) fn csv_field(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']) && name.parse::<f64>().is_err();
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, name.replace('"', "\"\""))
}

/// Figures under their keys in JSON.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Row(pub(crate) Vec<(Cow<'static, str>, Figure)>);

impl Row {
    /// A row about the bot of this name.
    pub(crate) fn of(bot: &str) -> Self {
        Self::default().with("bot", Figure::text(bot))
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Figure> {
        self.0.iter().find_map(|(known, figure)| (*known == key).then_some(figure))
    }

    pub(crate) fn with(mut self, key: impl Into<Cow<'static, str>>, figure: Figure) -> Self {
        self.0.push((key.into(), figure));
        self
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.0.iter().try_for_each(|(key, figure)| map.serialize_entry(key, figure))?;
        let estimates = self.0.iter().filter_map(|(key, figure)| Some((key, figure.estimate()?)));
        let intervals = Map::from_iter(
            estimates.map(|(key, value)| (key.to_string(), json!({"low": value.low, "high": value.high}))),
        );
        if !intervals.is_empty() {
            map.serialize_entry("intervals", &intervals)?;
        }
        map.end()
    }
}

/// Bars of the column `y` against the column `x`, in a colour for each bot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bars {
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
    pub(crate) plots: Vec<Bars>,
    /// Whether it is so long that a page folds it away.
    pub(crate) is_detail: bool,
}

impl Sheet {
    pub(crate) fn new(key: &'static str, title: &'static str, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { key, title, rows: rows.into_iter().collect(), plots: Vec::new(), is_detail: false }
    }

    /// The rows that `keep` accepts, with only these columns.
    pub(crate) fn excerpt(&self, title: &'static str, columns: &[&str], keep: impl Fn(&Row) -> bool) -> Self {
        let cut =
            |row: &Row| Row(row.0.iter().filter(|(key, _)| columns.contains(&&**key)).cloned().collect());
        Self::new(self.key, title, self.rows.iter().filter(|row| keep(row)).map(cut))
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
        self.plots.push(Bars { title, x, y });
        self
    }

    /// Each column's heading, and whether it holds text.
    pub(crate) fn columns(&self) -> impl Iterator<Item = (String, bool)> {
        let first = self.rows.first().into_iter().flat_map(|row| &row.0);
        // Rows that had `deals` for their entries before they had their distinct deals keep that key.
        let counts_both = first.clone().any(|(key, _)| key == "distinct_deals");
        first.map(move |(key, figure)| match key {
            Cow::Borrowed("deals" | "games") if counts_both => ("times".to_owned(), false),
            Cow::Borrowed("distinct_deals") => ("deals".to_owned(), false),
            // Seats are numbered from 0. These keys count turns from 1, so people get other words for them.
            Cow::Borrowed("seat") if self.key == "seats" => ("turn".to_owned(), false),
            Cow::Borrowed(key) if key.starts_with("seat_") => (key.replace("seat_", "turn "), false),
            Cow::Borrowed(key) => (key.replace('_', " "), figure.is_text()),
            Cow::Owned(name) => (name.clone(), figure.is_text()),
        })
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
