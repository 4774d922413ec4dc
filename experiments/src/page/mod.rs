//! Self-contained HTML pages: no scripts, and nothing fetched.

mod chart;
mod plot;

use chart::Drawing;
pub(crate) use chart::{Bars, Drawn, Lines, SERIES};
use maud::{DOCTYPE, Markup, PreEscaped, html};
pub use plot::{Plot, save_plots};

use crate::sheet::Sheet;

/// A page being written from top to bottom.
pub(crate) struct Page {
    title: String,
    parts: Vec<Markup>,
    pub(crate) plots: Vec<Plot>,
}

impl Page {
    pub(crate) fn new(title: &str) -> Self {
        Self { title: title.to_owned(), parts: Vec::new(), plots: Vec::new() }
    }

    pub(crate) fn heading(&mut self, text: &str) {
        self.parts.push(html! { h2 { (text) } });
    }

    pub(crate) fn paragraph(&mut self, text: &str) {
        self.parts.push(html! { p { (text) } });
    }

    /// A sheet under its title.
    pub(crate) fn sheet(&mut self, sheet: &Sheet) {
        self.heading(sheet.title);
        self.figures(sheet);
    }

    /// The same, or folded away, unless it has no rows.
    pub(crate) fn sheet_or_fold(&mut self, sheet: &Sheet, is_folded: bool) {
        match is_folded {
            _ if sheet.rows.is_empty() => {}
            true => self.folded(sheet.title, |page| page.figures(sheet)),
            false => self.sheet(sheet),
        }
    }

    /// Whatever `fill` adds, out of sight until `title` is clicked.
    pub(crate) fn folded(&mut self, title: &str, fill: impl FnOnce(&mut Self)) {
        let mut inner = Self::new(title);
        fill(&mut inner);
        self.parts.push(html! { details { summary { (title) } (inner.body()) } });
    }

    /// A sheet without its title.
    pub(crate) fn figures(&mut self, sheet: &Sheet) {
        let rows = sheet.rows.iter().map(|row| row.0.iter().map(|(_, figure)| figure.to_string()).collect());
        self.table(&Vec::from_iter(sheet.columns()), rows);
    }

    /// Each column is a heading, and whether it holds text.
    pub(crate) fn table(&mut self, columns: &[(String, bool)], rows: impl Iterator<Item = Vec<String>>) {
        let class = |is_text: &bool| is_text.then_some("text");
        self.parts.push(html! {
            div.scroll { table {
                tr { @for (heading, is_text) in columns { th class=[class(is_text)] { (heading) } } }
                @for row in rows {
                    "\n" tr { @for (cell, (_, is_text)) in row.iter().zip(columns) { td class=[class(is_text)] { (cell) } } }
                }
            } }
        });
    }

    pub(crate) fn lines(&mut self, chart: &Lines<'_>) {
        self.figure(chart.title, chart.series.iter().map(|(name, _)| name), chart.svg(), chart.csv());
    }

    pub(crate) fn bars(&mut self, chart: &Bars<'_>) {
        self.figure(chart.title, chart.series.iter().map(|(name, _)| name), chart.svg(), chart.csv());
    }

    /// The legend is HTML, so that long names wrap. A chart with nothing to show is left out.
    fn figure<'a>(
        &mut self,
        title: &str,
        names: impl Iterator<Item = &'a String>,
        drawing: Option<Drawing>,
        csv: String,
    ) {
        let Some(drawing) = drawing else { return };
        let legend: Vec<_> =
            names.map(String::as_str).enumerate().filter(|(_, name)| !name.is_empty()).collect();
        self.parts.push(html! {
            figure {
                figcaption {
                    b { (title) }
                    @for &(series, name) in &legend { span { i style={ "background:" (plot::hex(series)) } {} (name) } }
                }
                // The chart's own library has escaped its labels.
                (PreEscaped(&drawing.svg))
            }
        });
        self.plots.push(Plot::new(title, &legend, &drawing, csv));
    }

    pub(crate) fn body(&self) -> Markup {
        html! { @for part in &self.parts { "\n" (part) } }
    }

    pub(crate) fn finish(self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (self.title) }
                style { (PreEscaped(include_str!("style.css"))) }
                h1 { (self.title) }
                (self.body())
            }
            "\n"
        };
        page.into_string()
    }
}
