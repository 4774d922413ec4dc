//! Line and bar charts as SVG.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::stats::Estimate;

const WIDTH: u32 = 520;
const FONT: (&str, u32) = ("sans-serif", 18);
const GRID: RGBColor = RGBColor(226, 229, 233);

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
pub(super) fn colour(series: usize) -> RGBColor {
    const COLOURS: [u32; 7] = [0x0072B2, 0xE69F00, 0x009E73, 0xD55E00, 0xCC79A7, 0x56B4E9, 0x555555];
    let [_, r, g, b] = COLOURS[series % COLOURS.len()].to_be_bytes();
    RGBColor(r, g, b)
}

/// Named curves, each in the band of its intervals.
pub(crate) struct Lines<'a> {
    pub(crate) title: &'a str,
    pub(crate) x: &'a str,
    pub(crate) y: &'a str,
    pub(crate) series: Vec<(String, Vec<(f64, Estimate)>)>,
    /// Where to draw vertical lines, and their labels.
    pub(crate) marks: Vec<(f64, String)>,
}

/// Level bars: one for each series at each label, with a whisker for its interval. One that has none is hollow.
pub(crate) struct Bars<'a> {
    pub(crate) title: &'a str,
    pub(crate) axis: &'a str,
    pub(crate) labels: Vec<String>,
    /// Each value comes with the index of its label.
    pub(crate) series: Vec<(String, Vec<(usize, Estimate)>)>,
}

impl Lines<'_> {
    pub(super) fn svg(&self) -> Option<String> {
        let points = || self.series.iter().flat_map(|(_, points)| points);
        let (xs, ys) = (extent(points().map(|&(x, _)| x), 0.0)?, value_extent(points().map(|(_, y)| y))?);
        draw(320, |area| {
            let mut frame = ChartBuilder::on(area);
            frame.margin(8).margin_right(24).x_label_area_size(46).y_label_area_size(64);
            let mut chart = frame.build_cartesian_2d(xs.clone(), ys.clone())?;
            let mut mesh = chart.configure_mesh();
            mesh.max_light_lines(0).bold_line_style(GRID).label_style(FONT).x_labels(7).y_labels(7);
            mesh.x_label_formatter(&tick).y_label_formatter(&tick).x_desc(self.x).y_desc(self.y).draw()?;
            let marks = self.marks.iter().filter(|(x, _)| xs.contains(x));
            let rules = marks
                .clone()
                .map(|&(x, _)| [(x, ys.start), (x, ys.end)])
                .chain([[(xs.start, 0.0), (xs.end, 0.0)]]);
            chart.draw_series(rules.map(|ends| PathElement::new(ends, BLACK.mix(0.5))))?;
            for (n, (_, points)) in self.series.iter().enumerate() {
                let lows = points.iter().filter_map(|&(x, y)| Some((x, y.low?)));
                let highs = points.iter().rev().filter_map(|&(x, y)| Some((x, y.high?)));
                chart.draw_series([Polygon::new(Vec::from_iter(lows.chain(highs)), colour(n).mix(0.18))])?;
                let means = points.iter().map(|&(x, y)| (x, y.mean)).filter(|(_, y)| y.is_finite());
                chart.draw_series(LineSeries::new(means, colour(n).stroke_width(2)))?;
            }
            // Each label stands a line above the one before, to the left of its mark and over the curves.
            let style = TextStyle::from(("sans-serif", 16)).pos(Pos::new(HPos::Right, VPos::Bottom));
            chart.draw_series((0..).zip(marks).map(|(n, (x, label))| {
                let (left, bottom) = (-7 * label.len() as i32 - 5, -4 - 15 * n);
                EmptyElement::at((*x, ys.start))
                    + Rectangle::new([(left, bottom - 13), (-2, bottom + 2)], WHITE.mix(0.85).filled())
                    + Text::new(label.clone(), (-3, bottom), style.clone())
            }))?;
            Ok(())
        })
    }
}

impl Bars<'_> {
    pub(super) fn svg(&self) -> Option<String> {
        // The vertical axis is in pixels, from the last label up.
        let bar = if self.series.len() == 1 { 18 } else { 11 };
        let group = bar * self.series.len() as i32 + 12;
        let (count, height) = (self.labels.len() as i32, group * self.labels.len() as i32);
        let xs = value_extent(self.series.iter().flat_map(|(_, bars)| bars).map(|(_, value)| value))?;
        let longest = self.labels.iter().map(|label| label.chars().count()).max()? as u32;
        let label = |y: &i32| self.labels.get((count - 1 - y / group) as usize).cloned().unwrap_or_default();
        draw(height as u32 + 62, |area| {
            let ys = (0..height).with_key_points((0..count).map(|n| n * group + group / 2).collect());
            let mut frame = ChartBuilder::on(area);
            frame
                .margin(8)
                .margin_right(24)
                .x_label_area_size(46)
                .y_label_area_size((8 * longest + 20).min(260));
            let mut chart = frame.build_cartesian_2d(xs, ys)?;
            let mut mesh = chart.configure_mesh();
            mesh.max_light_lines(0).bold_line_style(GRID).label_style(FONT).disable_y_mesh().x_labels(7);
            mesh.x_label_formatter(&tick).y_label_formatter(&label).x_desc(self.axis).draw()?;
            for (n, (_, bars)) in self.series.iter().enumerate() {
                for &(at, value) in bars.iter().filter(|(_, value)| value.mean.is_finite()) {
                    let top = height - at as i32 * group - 6 - n as i32 * bar;
                    chart.draw_series([Rectangle::new(
                        [(0.0, top), (value.mean, top - bar + 1)],
                        if value.low.is_some() { colour(n).filled() } else { colour(n).stroke_width(1) },
                    )])?;
                    let whisker =
                        value.low.zip(value.high).map(|(low, high)| [low, high].map(|x| (x, top - bar / 2)));
                    chart.draw_series(whisker.map(|ends| PathElement::new(ends, BLACK.stroke_width(2))))?;
                }
            }
            chart.draw_series([PathElement::new([(0.0, 0), (0.0, height)], BLACK.mix(0.5))])?;
            Ok(())
        })
    }
}

fn draw(
    height: u32,
    paint: impl FnOnce(&DrawingArea<SVGBackend<'_>, Shift>) -> Result<(), Box<dyn Error>>,
) -> Option<String> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    paint(&area).ok().and(area.present().ok())?;
    drop(area);
    Some(svg)
}

/// A range that holds every finite value, with `padding` of its length to spare at each end but zero.
fn extent(values: impl Iterator<Item = f64>, padding: f64) -> Option<Range<f64>> {
    let bounds = values.filter(|value| value.is_finite()).map(|value| (value, value));
    let (low, high) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let spare = if high - low < 1e-9 { 1.0 } else { padding * (high - low) };
    Some(if low == 0.0 && high > 0.0 { low } else { low - spare }..high + spare)
}

/// The extent of some estimates, their intervals and zero.
fn value_extent<'a>(values: impl Iterator<Item = &'a Estimate>) -> Option<Range<f64>> {
    let ends = values.filter(|value| value.mean.is_finite());
    let mut ends = ends.flat_map(|value| [Some(value.mean), value.low, value.high]).flatten().peekable();
    ends.peek()?;
    extent(ends.chain([0.0]), 0.04)
}

fn tick(value: &f64) -> String {
    let (scale, unit) =
        [(1e6, "M"), (1e3, "k")].into_iter().find(|&(scale, _)| value.abs() >= scale).unwrap_or((1.0, ""));
    format!("{}{unit}", (value / scale * 1e3).round() / 1e3 + 0.0)
}
