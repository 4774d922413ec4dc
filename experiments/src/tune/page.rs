//! A tuning as an HTML page.

use super::method::{Chart, Curve, Point};
use super::{Tunable, Tuned};
use crate::page::{Lines, Page, Plot};

/// How far below the best a curve is followed, in a close view.
const CLOSE: f64 = 100.0;

impl<G: Tunable> Tuned<G> {
    /// A self-contained HTML page with the tables, the curves and the path that the numbers took.
    pub fn page(&self) -> String {
        self.laid_out().finish()
    }

    /// The plots of that page.
    pub fn plots(&self) -> Vec<Plot> {
        self.laid_out().plots
    }

    fn laid_out(&self) -> Page {
        let mut page = Page::new(&self.heading());
        [&self.summary].into_iter().chain(&self.notes).for_each(|text| page.paragraph(text));
        // The first sheet lists the parameters, which the others put more plainly.
        self.sheets.iter().skip(1).chain(self.sheets.first()).for_each(|sheet| page.sheet(sheet));
        if let Some(overview) = self.charts.first() {
            page.heading("What each bid scores");
            page.paragraph(&format!(
                "Bands are 95% intervals, and each upright line is the threshold that it names. After the first plot, a curve is \
                 drawn only while it is within {CLOSE} points of the best."
            ));
            page.lines(&lines(overview, f64::INFINITY));
            for chart in &self.charts {
                // Blanks stand in for the bids that a chart lacks, so that each keeps its colour.
                let title = format!("{}: close up", chart.title);
                let mut close = Lines { title: &title, ..lines(chart, CLOSE) };
                let mut series = |curve: &Curve| {
                    close.series.extract_if(.., |(name, _)| name == curve.name).next().unwrap_or_default()
                };
                close.series = overview.curves.iter().map(&mut series).collect();
                page.lines(&close);
            }
        }
        page.heading("The path");
        self.paths.iter().for_each(|chart| page.lines(&lines(chart, f64::INFINITY)));
        page
    }
}

/// The chart, with each curve cut to the stretch where it comes `within` so much of the best.
fn lines(chart: &Chart, within: f64) -> Lines<'_> {
    let points = || chart.curves.iter().flat_map(|curve| &curve.points);
    let close =
        |point: &Point| points().all(|other| other.x != point.x || other.y.mean - point.y.mean <= within);
    let series = |curve: &Curve| {
        let ends = curve.points.iter().position(close).zip(curve.points.iter().rposition(close));
        let shown = ends.map_or(&[][..], |(first, last)| &curve.points[first..=last]);
        (curve.name.to_owned(), shown.iter().map(|point| (point.x as f64, point.y)).collect())
    };
    Lines {
        title: &chart.title,
        x: chart.x,
        y: chart.y,
        series: chart.curves.iter().map(series).collect(),
        marks: chart
            .curves
            .iter()
            .filter_map(|curve| {
                curve.threshold.map(|count| (f64::from(count) - 0.5, format!("{} {count}", curve.name)))
            })
            .collect(),
        ..Lines::default()
    }
}
