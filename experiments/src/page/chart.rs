//! Line and bar charts as SVG.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::sheet::csv_field;
use crate::stats::Estimate;

pub(super) const WIDTH: u32 = 520;
const FONT: (&str, u32) = ("sans-serif", 18);
const GRID: RGBColor = RGBColor(226, 229, 233);

/// The steps of a horizontal axis, on which values are placed by a linear or a logarithmic scale.
const STEPS: i32 = 10_000;
/// More series than this are hard to tell apart.
pub(crate) const SERIES: usize = 8;

/// Okabe and Ito's colours, which stay apart for colour-blind readers, and after them hues a golden angle apart.
pub(super) fn colour(series: usize) -> RGBColor {
    const COLOURS: [u32; SERIES] =
        [0x0072B2, 0xE69F00, 0x009E73, 0xD55E00, 0xCC79A7, 0x56B4E9, 0x555555, 0xC9BC1E];
    let Some(known) = COLOURS.get(series) else {
        let (r, g, b) = HSLColor((series as f64 * 0.381_966).fract(), 0.7, [0.3, 0.5, 0.7][series % 3]).rgb();
        return RGBColor(r, g, b);
    };
    let [_, r, g, b] = known.to_be_bytes();
    RGBColor(r, g, b)
}

/// Named series of estimates.
#[derive(Default)]
pub(crate) struct Lines<'a> {
    pub(crate) title: &'a str,
    pub(crate) x: &'a str,
    pub(crate) y: &'a str,
    pub(crate) series: Vec<(String, Vec<(f64, Estimate)>)>,
    /// Where to draw vertical lines, and their labels.
    pub(crate) marks: Vec<(f64, String)>,
    pub(crate) drawn: Drawn,
    /// Whether `x` has a logarithmic scale.
    pub(crate) is_logarithmic: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Drawn {
    /// As a curve in the band of its intervals.
    #[default]
    Band,
    /// As dots with whiskers.
    Dots,
    JoinedDots,
}

/// Level bars: one for each series at each label, with a whisker for its interval. One that has none is hollow.
pub(crate) struct Bars<'a> {
    pub(crate) title: &'a str,
    pub(crate) axis: &'a str,
    pub(crate) labels: Vec<String>,
    /// Each value comes with the index of its label.
    pub(crate) series: Vec<(String, Vec<(usize, Estimate)>)>,
}

/// An `<svg>` element, and its height.
pub(super) struct Drawing {
    pub(super) svg: String,
    pub(super) height: u32,
}

impl Lines<'_> {
    pub(super) fn csv(&self) -> String {
        let rows = self
            .series
            .iter()
            .flat_map(|(name, points)| points.iter().map(move |(x, y)| csv_row(name, &x.to_string(), y)));
        format!("series,{},mean,low,high\n", csv_field(self.x)) + &rows.collect::<String>()
    }

    /// The values that the horizontal axis names, if it covers `xs` of its scale.
    fn ticks(&self, xs: &Range<f64>) -> Vec<f64> {
        let own = Vec::from_iter(self.series.iter().take(1).flat_map(|(_, points)| points).map(|&(x, _)| x));
        if self.drawn != Drawn::Band && (2..=9).contains(&own.len()) && own.iter().all(|x| x.fract() == 0.0) {
            return own;
        } else if !self.is_logarithmic {
            return RangedCoordf64::from(xs.clone()).key_points(7);
        }
        let steps: &[f64] = match xs.end - xs.start {
            ..2.5 => &[1.0, 2.0, 5.0],
            _ => &[1.0],
        };
        let decades =
            (xs.start.floor() as i32..=xs.end.floor() as i32).map(|power| libm::exp10(power.into()));
        decades
            .flat_map(|decade| steps.iter().map(move |step| step * decade))
            .filter(|&x| xs.contains(&libm::log10(x)))
            .collect()
    }

    pub(super) fn svg(&self) -> Option<Drawing> {
        let points = || self.series.iter().flat_map(|(_, points)| points);
        let scaled = |x: f64| if self.is_logarithmic { libm::log10(x) } else { x };
        let xs =
            extent(points().map(|&(x, _)| scaled(x)), if self.drawn == Drawn::Band { 0.0 } else { 0.05 })?;
        // Times that differ by noise alone must not look far apart.
        let spare = if self.is_logarithmic { (1.0 - (xs.end - xs.start)).max(0.0) / 2.0 } else { 0.0 };
        let (xs, shade) = (xs.start - spare..xs.end + spare, 0.7 / self.series.len().max(4) as f64);
        let (ys, ticks) = (value_extent(points().map(|(_, y)| y))?, self.ticks(&xs));
        let at = |x: f64| ((scaled(x) - xs.start) / (xs.end - xs.start) * f64::from(STEPS)).round() as i32;
        let label = |step: &i32| ticks.iter().find(|&&x| at(x) == *step).map(tick).unwrap_or_default();
        draw(320, |area| {
            let mut frame = ChartBuilder::on(area);
            frame.margin(8).margin_right(24).x_label_area_size(46).y_label_area_size(64);
            let steps = (0..STEPS).with_key_points(ticks.iter().map(|&x| at(x)).collect());
            let mut chart = frame.build_cartesian_2d(steps, ys.clone())?;
            let mut mesh = chart.configure_mesh();
            mesh.max_light_lines(0).bold_line_style(GRID).label_style(FONT).y_labels(7);
            mesh.x_label_formatter(&label).y_label_formatter(&tick).x_desc(self.x).y_desc(self.y).draw()?;
            let marks = self.marks.iter().filter(|(x, _)| xs.contains(&scaled(*x)));
            let rules = marks
                .clone()
                .map(|&(x, _)| [(at(x), ys.start), (at(x), ys.end)])
                .chain([[(0, 0.0), (STEPS, 0.0)]]);
            chart.draw_series(rules.map(|ends| PathElement::new(ends, BLACK.mix(0.5))))?;
            for (n, (_, points)) in self.series.iter().enumerate() {
                let points = points
                    .iter()
                    .filter(|(x, y)| scaled(*x).is_finite() && y.mean.is_finite())
                    .map(|&(x, y)| (at(x), y));
                let lows = points.clone().filter_map(|(x, y)| Some((x, y.low?)));
                let highs = points.clone().filter_map(|(x, y)| Some((x, y.high?)));
                let means = points.map(|(x, y)| (x, y.mean));
                if self.drawn == Drawn::Band {
                    chart.draw_series([Polygon::new(
                        Vec::from_iter(lows.chain(highs.rev())),
                        colour(n).mix(shade),
                    )])?;
                } else {
                    chart.draw_series(
                        lows.zip(highs).map(|(low, high)| PathElement::new([low, high], colour(n))),
                    )?;
                    chart.draw_series(means.clone().map(|mean| Circle::new(mean, 4, colour(n).filled())))?;
                }
                if self.drawn != Drawn::Dots {
                    chart.draw_series(LineSeries::new(means, colour(n).stroke_width(2)))?;
                }
            }
            // Each label stands a line above the one before, to the left of its mark and over the curves.
            let style = TextStyle::from(("sans-serif", 16)).pos(Pos::new(HPos::Right, VPos::Bottom));
            chart.draw_series((0..).zip(marks).map(|(n, (x, label))| {
                let (left, bottom) = (-7 * label.len() as i32 - 5, -4 - 15 * n);
                EmptyElement::at((at(*x), ys.start))
                    + Rectangle::new([(left, bottom - 13), (-2, bottom + 2)], WHITE.mix(0.85).filled())
                    + Text::new(label.clone(), (-3, bottom), style.clone())
            }))?;
            Ok(())
        })
    }
}

impl Bars<'_> {
    pub(super) fn csv(&self) -> String {
        let rows = self.series.iter().flat_map(|(name, bars)| {
            bars.iter().map(move |(at, value)| csv_row(name, &csv_field(&self.labels[*at]), value))
        });
        "series,label,mean,low,high\n".to_owned() + &rows.collect::<String>()
    }

    pub(super) fn svg(&self) -> Option<Drawing> {
        // The vertical axis is in pixels, from the last label up.
        let bar = if self.series.len() == 1 { 18 } else { 11 };
        let group = bar * self.series.len() as i32 + 12;
        let (count, height) = (self.labels.len() as i32, group * self.labels.len() as i32);
        let xs = value_extent(self.series.iter().flat_map(|(_, bars)| bars).map(|(_, value)| value))?;
        let labels: Vec<_> = self.labels.iter().map(|label| shortened(label)).collect();
        let longest = labels.iter().map(|label| label.chars().count()).max()? as u32;
        let label = |y: &i32| labels.get((count - 1 - y / group) as usize).cloned().unwrap_or_default();
        // A tall plot has its scale at the top too.
        let above = if height > 600 { 46 } else { 0 };
        draw(height as u32 + 62 + above, |area| {
            let ys = (0..height).with_key_points((0..count).map(|n| n * group + group / 2).collect());
            let mut frame = ChartBuilder::on(area);
            frame
                .margin(8)
                .margin_right(24)
                .x_label_area_size(46)
                .top_x_label_area_size(above)
                .y_label_area_size((8 * longest + 20).min(260));
            let mut chart = frame.build_cartesian_2d(xs, ys)?;
            let mut mesh = chart.configure_mesh();
            mesh.max_light_lines(0)
                .bold_line_style(GRID)
                .label_style(FONT)
                .disable_y_mesh()
                .x_labels(if longest > 16 { 5 } else { 7 });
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

fn csv_row(series: &str, place: &str, value: &Estimate) -> String {
    let cell =
        |number: Option<f64>| number.filter(|it| it.is_finite()).map(|it| it.to_string()).unwrap_or_default();
    format!(
        "{},{place},{}\n",
        csv_field(series),
        [Some(value.mean), value.low, value.high].map(cell).join(",")
    )
}

/// A label that fits beside its bars. Names lose their middles, since those of a family differ at the end.
fn shortened(label: &str) -> String {
    let names: Vec<Vec<char>> = label.splitn(2, " over ").map(|name| name.chars().collect()).collect();
    let room = if label.chars().count() <= 30 { 30 } else { [30, 12][names.len() - 1] };
    let cut = |name: &Vec<char>| match name.len().checked_sub(room - 5) {
        Some(tail) if name.len() > room => name[..4].iter().chain(&['…']).chain(&name[tail..]).collect(),
        _ => String::from_iter(name),
    };
    names.iter().map(cut).collect::<Vec<_>>().join(" over ")
}

fn draw(
    height: u32,
    paint: impl FnOnce(&DrawingArea<SVGBackend<'_>, Shift>) -> Result<(), Box<dyn Error>>,
) -> Option<Drawing> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    paint(&area).ok().and(area.present().ok())?;
    drop(area);
    Some(Drawing { svg, height })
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
