//! Results as a page with plots.

use super::Results;
use crate::page::{Bars, Lines, Page};
use crate::schedule::{OWN_AGENT, Tally};
use crate::sheet::{Figure, Plot, Row, Sheet};
use crate::stats::Estimate;

impl Results {
    /// The summary and the tables as a piece of HTML, with no plots and no style, for a notebook.
    pub fn to_html(&self) -> String {
        let mut page = Page::new("");
        page.paragraph(&self.summary);
        page.paragraph(&self.heading());
        let filled = |sheet: &&Sheet| !sheet.rows.is_empty();
        for sheet in self.standings().iter().chain([&self.overview]).filter(filled) {
            page.paragraph(sheet.title);
            page.figures(sheet);
        }
        for sheet in self.sheets.iter().filter(filled) {
            page.folded(sheet.title, |page| page.figures(sheet));
        }
        page.paragraph(&self.footnote());
        page.body().into_string()
    }

    /// The page of these results, which came from `tally` in games of `span` deals.
    pub(crate) fn page(&self, tally: &Tally, span: u64) -> String {
        let mut page = Page::new(&self.heading());
        page.paragraph(&self.summary);
        let [standings, edges] = self.standings();
        page.sheet(&standings);
        if !self.pairs.is_empty() {
            self.cross_table(&mut page);
            page.sheet(&edges);
            page.bars(&self.edge_bars());
            page.lines(&self.trail(tally, span));
        }
        page.paragraph(&self.footnote());
        for sheet in self.sheets.iter().filter(|sheet| !sheet.rows.is_empty()) {
            if sheet.is_detail {
                page.folded(sheet.title, |page| page.figures(sheet));
            } else {
                page.sheet(sheet);
            }
            sheet.plots.iter().for_each(|plot| page.bars(&self.bars(sheet, plot)));
        }
        page.folded("The bots in full", |page| {
            for bot in &self.bots {
                page.paragraph(&format!("{} = {}", bot.name, bot.spec.as_deref().unwrap_or(OWN_AGENT)));
            }
        });
        page.finish()
    }

    fn cross_table(&self, page: &mut Page) {
        let names: Vec<_> = self.ranking().into_iter().map(|bot| bot.name.clone()).collect();
        let columns =
            [(String::new(), true)].into_iter().chain(names.iter().map(|name| (name.clone(), false)));
        let rows = names.iter().map(|a| {
            let edges =
                names.iter().map(|b| self.edge(a, b).map(|edge| edge.to_string()).unwrap_or_default());
            [a.clone()].into_iter().chain(edges).collect()
        });
        page.heading("Cross table: the row's edge over the column");
        page.table(&Vec::from_iter(columns), rows);
    }

    fn edge_bars(&self) -> Bars<'static> {
        let pairs = self.ranked_pairs();
        let short = |name: &str| match name.char_indices().nth(13) {
            Some((end, _)) => format!("{}…", &name[..end]),
            None => name.to_owned(),
        };
        Bars {
            title: "Edges with their 95% intervals",
            axis: "points a deal",
            labels: pairs.iter().map(|pair| format!("{} over {}", short(&pair.a), short(&pair.b))).collect(),
            series: vec![(String::new(), pairs.iter().map(|pair| pair.edge).enumerate().collect())],
        }
    }

    fn trail(&self, tally: &Tally, span: u64) -> Lines<'static> {
        let series = self.pairs.iter().enumerate().map(|(n, pair)| {
            let behind = pair.edge.mean < 0.0;
            // The first intervals are so wide that they would flatten the rest.
            let stages = tally.trail.iter().chain([&tally.edges]).map(|edges| edges[n]);
            let points = stages
                .filter(|edge| edge.whole.samples >= (self.samples / 30).max(self.samples.min(4)))
                .map(|edge| {
                    let estimate = edge.even_mean();
                    ((edge.whole.samples * span) as f64, if behind { estimate.reversed() } else { estimate })
                });
            let (a, b) = if behind { (&pair.b, &pair.a) } else { (&pair.a, &pair.b) };
            (format!("{a} over {b}"), points.collect())
        });
        let title = "Edges as deals accumulate";
        Lines { title, x: "deals", y: "points a deal", series: series.collect(), marks: Vec::new() }
    }

    fn bars(&self, sheet: &Sheet, plot: &Plot) -> Bars<'static> {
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
        let mut axis = "";
        let series = self.bots.iter().map(|bot| {
            let bars = sheet.rows.iter().filter(|row| text(row, "bot") == bot.name).filter_map(|row| {
                let (value, factor);
                (value, factor, axis) = match *row.get(plot.y)? {
                    Figure::Rate(rate) => (rate, 100.0, "per cent"),
                    Figure::Points(points) => (points, 1.0, "points"),
                    Figure::Mean(mean) => (mean, 1.0, ""),
                    _ => return None,
                };
                let scaled = |(low, high)| Estimate::within(factor * value.mean, factor * low, factor * high);
                let value = value.low.zip(value.high).map_or(Estimate::point(factor * value.mean), scaled);
                let at = labels.iter().position(|label| *label == text(row, plot.x))?;
                Some((at, value))
            });
            (bot.name.clone(), bars.collect())
        });
        let series = series.collect();
        Bars { title: plot.title, axis, labels, series }
    }
}
