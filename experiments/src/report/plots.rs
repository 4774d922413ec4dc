//! The plots of a run. None has more series than can be told apart, however many bots there are.

use super::tables::FEW_PAIRS;
use super::{Pair, Results};
use crate::page::{Bars, Drawn, Lines, Page, SERIES};
use crate::sheet::{self, Figure, Row, Sheet, bare, spelled};
use crate::stats::Estimate;

type Series<X> = Vec<(String, Vec<(X, Estimate)>)>;

/// The points under each name, with the names in the order that they first come.
fn grouped<X>(points: impl IntoIterator<Item = (String, X, Estimate)>) -> Series<X> {
    let mut series: Series<X> = Vec::new();
    for (name, x, y) in points {
        match series.iter_mut().find(|(known, _)| *known == name) {
            Some((_, points)) => points.push((x, y)),
            None => series.push((name, vec![(x, y)])),
        }
    }
    series
}

/// The same, with each series from left to right.
fn curves(points: impl IntoIterator<Item = (String, f64, Estimate)>) -> Series<f64> {
    let mut series = grouped(points);
    series.iter_mut().for_each(|(_, points)| points.sort_by(|a, b| a.0.total_cmp(&b.0)));
    series
}

/// Whether the positive values of a series span a factor of four.
fn is_wide(points: &[(f64, Estimate)]) -> bool {
    matches!(points, [(first, _), .., (last, _)] if *first > 0.0 && *last >= 4.0 * first)
}

/// The labels of some pairs, and their axis, which names the second bot if they all have the same.
fn labels<'a>(pairs: impl Iterator<Item = &'a Pair> + Clone) -> (Vec<String>, String) {
    match pairs.clone().next().filter(|first| pairs.clone().all(|pair| pair.b == first.b)) {
        Some(first) => (pairs.map(|pair| pair.a.clone()).collect(), over(&first.b)),
        None => {
            (pairs.map(|pair| format!("{} over {}", pair.a, pair.b)).collect(), "points a deal".to_owned())
        }
    }
}

fn over(bot: &str) -> String {
    format!("points a deal over {bot:.20}")
}

impl Results {
    /// Each bot's strength: against its parameter in a sweep, and against its cost.
    pub(super) fn plot_bots(&self, page: &mut Page) {
        let Some(base) = self.anchor.as_ref().or(self.pairs.first().map(|pair| &pair.b)) else { return };
        let axis = &over(base);
        let cost = Lines {
            title: "Strength against time",
            x: "µs a move",
            y: axis,
            is_logarithmic: true,
            ..Lines::default()
        };
        if let Some((name, _)) = self.points.first().and_then(|point| point.parameters.iter().next()) {
            return self.plot_sweep(page, name, cost);
        }
        let ranking = self.ranking();
        if self.anchor.is_some() {
            let labels = ranking.iter().map(|(_, bot)| bot.name.clone()).collect();
            let series = vec![(
                String::new(),
                ranking.iter().filter_map(|(_, bot)| bot.anchored).enumerate().collect(),
            )];
            page.bars(&Bars { title: "Ratings", axis, labels, series });
        }
        // Many bots go by their kinds, each of which makes a curve if its budgets vary.
        let series = curves(ranking.into_iter().filter_map(|(place, bot)| {
            let kind = bot.spec.as_deref().and_then(|spec| spec.split(':').next()).unwrap_or("your own");
            let strength =
                bot.anchored.or_else(|| self.edge(&bot.name, base)).unwrap_or(Estimate::point(0.0));
            let name = if self.bots.len() > SERIES { kind } else { &bot.name };
            Some((name.to_owned(), 1e6 * self.timing.as_ref()?.of(place)?, strength))
        }));
        let is_ladder =
            series.iter().all(|(_, points)| points.len() == 1 || is_wide(points) && points.len() <= SERIES);
        page.lines(&Lines { series, drawn: if is_ladder { Drawn::JoinedDots } else { Drawn::Dots }, ..cost });
    }

    /// The edge of each point against the parameter `name`, and against time in a plot like `cost`.
    fn plot_sweep(&self, page: &mut Page, name: &str, cost: Lines<'_>) {
        let y = &over(&self.against[0]);
        let title = &format!("Edge against {name}");
        let points =
            self.points.iter().map(|it| (spelled(it.parameters.iter().skip(1)), &it.parameters[name], it));
        if points.clone().all(|(_, value, _)| value.is_number()) {
            let series =
                curves(points.clone().filter_map(|(rest, value, it)| Some((rest, value.as_f64()?, it.edge))));
            // Values that crowd toward the low end were meant to be read by their ratios.
            let values = &series[0].1;
            let is_logarithmic = is_wide(values)
                && values.len() > 2
                && values[2].0 - values[1].0 > 1.2 * (values[1].0 - values[0].0);
            page.lines(&Lines {
                title,
                x: name,
                y,
                series,
                drawn: Drawn::JoinedDots,
                is_logarithmic,
                ..Lines::default()
            });
        } else {
            let mut labels: Vec<_> = points.clone().map(|(_, value, _)| bare(value)).collect();
            labels.dedup();
            let place = |value| labels.iter().position(|label| *label == bare(value));
            let series =
                grouped(points.clone().filter_map(|(rest, value, it)| Some((rest, place(value)?, it.edge))));
            page.bars(&Bars { title, axis: y, labels, series });
        }
        let series =
            curves(points.filter_map(|(rest, _, it)| Some((rest, 1e6 * it.seconds_per_move?, it.edge))));
        let drawn =
            if series.iter().any(|(_, points)| is_wide(points)) { Drawn::JoinedDots } else { Drawn::Dots };
        page.lines(&Lines { y, series, drawn, ..cost });
    }

    /// The edges of the main pairs, and of the first few their parts and their trails.
    pub(super) fn plot_pairs(&self, page: &mut Page) {
        let pairs = self.main_pairs(FEW_PAIRS);
        let (names, axis) = labels(pairs.iter().map(|(_, pair)| pair));
        let series = vec![(String::new(), pairs.iter().map(|(_, pair)| pair.edge).enumerate().collect())];
        page.bars(&Bars { title: "Edges with their 95% intervals", axis: &axis, labels: names, series });

        let (names, axis) = &labels(self.featured.iter().map(|(pair, _)| pair));
        let parts =
            self.featured.iter().enumerate().flat_map(|(at, (pair, _))| {
                pair.parts.iter().map(move |it| (it.part.to_owned(), at, it.edge))
            });
        page.bars(&Bars {
            title: "Where each edge comes from",
            axis,
            labels: names.clone(),
            series: grouped(parts),
        });
        let series = self.featured.iter().zip(names).map(|((pair, trail), name)| {
            let is_reversed = !self.pairs.iter().any(|known| (&known.a, &known.b) == (&pair.a, &pair.b));
            let seen = |edge: Estimate| if is_reversed { edge.reversed() } else { edge };
            (
                name.clone(),
                trail.iter().map(|(deals, edge)| (*deals as f64, seen(edge.even_mean()))).collect(),
            )
        });
        page.lines(&Lines {
            title: "Edges as deals accumulate",
            x: "deals",
            y: axis,
            series: series.collect(),
            ..Lines::default()
        });
    }

    /// A column of a sheet, in a colour for each bot; or with many bots, by bot and in a colour for each label.
    pub(super) fn bars(&self, sheet: &Sheet, plot: &sheet::Bars) -> Bars<'static> {
        let text = |row: &Row, key| row.get(key).map(Figure::to_string).unwrap_or_default();
        // Bots lack different rows, so each new label goes right after the one before it.
        let (mut labels, mut next) = (Vec::new(), 0);
        for (n, row) in sheet.rows.iter().enumerate() {
            if n > 0 && row.get("bot") != sheet.rows[n - 1].get("bot") {
                next = 0;
            }
            let label = text(row, plot.x);
            next = 1 + labels.iter().position(|known| *known == label).unwrap_or_else(|| {
                labels.insert(next, label.clone());
                next
            });
        }
        let (bots, mut axis) = (self.bots.iter().map(|bot| bot.name.clone()).collect(), "");
        let [(names, by_series), (labels, by_label)]: [(Vec<_>, _); 2] = match self.bots.len() > SERIES {
            true => [(labels, plot.x), (bots, "bot")],
            false => [(bots, "bot"), (labels, plot.x)],
        };
        let series = names.into_iter().map(|name| {
            let bars = sheet.rows.iter().filter(|row| text(row, by_series) == name).filter_map(|row| {
                let (value, factor);
                (value, factor, axis) = match *row.get(plot.y)? {
                    Figure::Rate(rate) => (rate, 100.0, "per cent"),
                    Figure::Points(points) => (points, 1.0, "points"),
                    Figure::Mean(mean) => (mean, 1.0, ""),
                    _ => return None,
                };
                let scaled = |(low, high)| Estimate::within(factor * value.mean, factor * low, factor * high);
                let value = value.low.zip(value.high).map_or(Estimate::point(factor * value.mean), scaled);
                Some((labels.iter().position(|label| *label == text(row, by_label))?, value))
            });
            let bars = bars.collect();
            (name, bars)
        });
        let series = series.collect();
        Bars { title: plot.title, axis, labels, series }
    }
}
