//! Self-contained HTML pages: no scripts, and nothing fetched. All text is escaped on its way in.

mod chart;

pub(crate) use chart::{Bars, Lines};

use crate::report::Sheet;

/// A page being written from top to bottom.
pub(crate) struct Page(String);

impl Page {
    pub(crate) fn new(title: &str) -> Self {
        let (title, style) = (escape(title), include_str!("style.css"));
        Self(format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n"
        ))
    }

    pub(crate) fn heading(&mut self, text: &str) {
        self.0 += &format!("<h2>{}</h2>\n", escape(text));
    }

    pub(crate) fn paragraph(&mut self, text: &str) {
        self.0 += &format!("<p>{}</p>\n", escape(text));
    }

    /// A sheet under its title.
    pub(crate) fn sheet(&mut self, sheet: &Sheet) {
        self.heading(sheet.title);
        self.figures(sheet);
    }

    /// Whatever `fill` adds, out of sight until `title` is clicked.
    pub(crate) fn folded(&mut self, title: &str, fill: impl FnOnce(&mut Self)) {
        self.0 += &format!("<details><summary>{}</summary>\n", escape(title));
        fill(self);
        self.0 += "</details>\n";
    }

    /// A sheet without its title.
    pub(crate) fn figures(&mut self, sheet: &Sheet) {
        let rows = sheet.rows.iter().map(|row| row.0.iter().map(|(_, figure)| figure.to_string()).collect());
        self.table(&Vec::from_iter(sheet.columns()), rows);
    }

    /// Each column is a heading, and whether it holds text.
    pub(crate) fn table(&mut self, columns: &[(String, bool)], rows: impl Iterator<Item = Vec<String>>) {
        let line = |tag: &str, cells: Vec<String>| {
            let cells = cells.iter().zip(columns).map(|(cell, &(_, is_text))| {
                format!("<{tag}{}>{}</{tag}>", if is_text { " class=\"text\"" } else { "" }, escape(cell))
            });
            format!("<tr>{}</tr>\n", String::from_iter(cells))
        };
        let head = line("th", columns.iter().map(|(heading, _)| heading.clone()).collect());
        let body = String::from_iter(rows.map(|row| line("td", row)));
        self.0 += &format!("<div class=\"scroll\"><table>\n{head}{body}</table></div>\n");
    }

    pub(crate) fn lines(&mut self, chart: &Lines<'_>) {
        self.figure(chart.title, chart.series.iter().map(|(name, _)| name), chart.svg());
    }

    pub(crate) fn bars(&mut self, chart: &Bars<'_>) {
        self.figure(chart.title, chart.series.iter().map(|(name, _)| name), chart.svg());
    }

    /// The legend is HTML, so that long names wrap. A chart with nothing to show is left out.
    fn figure<'a>(&mut self, title: &str, names: impl Iterator<Item = &'a String>, svg: Option<String>) {
        let Some(svg) = svg else { return };
        let keys = names.enumerate().filter(|(_, name)| !name.is_empty()).map(|(n, name)| {
            let plotters::style::RGBColor(r, g, b) = chart::colour(n);
            format!("<span><i style=\"background:#{r:02x}{g:02x}{b:02x}\"></i>{}</span>", escape(name))
        });
        let (title, legend) = (escape(title), String::from_iter(keys));
        self.0 += &format!("<figure><figcaption><b>{title}</b>{legend}</figcaption>\n{svg}</figure>\n");
    }

    pub(crate) fn finish(self) -> String {
        self.0 + "</html>\n"
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
