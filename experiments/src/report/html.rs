//! Results as a page with plots.

use std::collections::HashMap;

use super::tables::FEW_PAIRS;
use super::{Plot, Results};
use crate::page::Page;
use crate::schedule::OWN_AGENT;

impl Results {
    /// The summary and the tables as a piece of HTML, with no plots and no style, for a notebook.
    pub fn to_html(&self) -> String {
        let (mut page, first) = (Page::new(""), self.first_screen());
        page.paragraph(&self.summary);
        page.paragraph(&self.heading());
        for sheet in &first {
            page.paragraph(sheet.title);
            page.figures(sheet);
        }
        for sheet in self
            .pair_sheets()
            .iter()
            .chain(&self.sheets)
            .filter(|it| !it.rows.is_empty() && !first.contains(it))
        {
            page.folded(sheet.title, |page| page.figures(sheet));
        }
        page.paragraph(&self.footnote());
        page.body().into_string()
    }

    /// A self-contained HTML page of every table, with plots.
    pub fn page(&self) -> String {
        self.laid_out().finish()
    }

    /// The plots of that page.
    pub fn plots(&self) -> Vec<Plot> {
        self.laid_out().plots
    }

    fn laid_out(&self) -> Page {
        let (mut page, is_long) = (Page::new(&self.heading()), self.pairs.len() > FEW_PAIRS);
        page.paragraph(&self.summary);
        page.sheet(&self.standings());
        self.plot_bots(&mut page);
        if !self.pairs.is_empty() {
            let [edges, parts, swings] = self.pair_sheets();
            if self.against.is_empty() {
                self.cross_table(&mut page);
            }
            page.sheet_or_fold(&edges, is_long);
            self.plot_pairs(&mut page);
            [parts, swings].iter().for_each(|sheet| page.sheet_or_fold(sheet, self.pairs.len() > 3));
        }
        page.paragraph(&self.footnote());
        for sheet in self.sheets.iter().filter(|sheet| !sheet.rows.is_empty()) {
            page.sheet_or_fold(sheet, sheet.is_detail || is_long);
            sheet.plots.iter().for_each(|plot| page.bars(&self.bars(sheet, plot)));
        }
        page.folded("The bots in full", |page| {
            for bot in &self.bots {
                page.paragraph(&format!("{} = {}", bot.name, bot.spec.as_deref().unwrap_or(OWN_AGENT)));
            }
        });
        page
    }

    fn cross_table(&self, page: &mut Page) {
        let names: Vec<_> = self.ranking().into_iter().map(|(_, bot)| &bot.name).collect();
        let edges = self
            .pairs
            .iter()
            .flat_map(|it| [((&it.a, &it.b), it.edge), ((&it.b, &it.a), it.edge.reversed())]);
        let edges = HashMap::<_, _>::from_iter(edges);
        let columns =
            [(String::new(), true)].into_iter().chain(names.iter().map(|&name| (name.clone(), false)));
        let rows = names.iter().map(|&a| {
            let cells =
                names.iter().map(|&b| edges.get(&(a, b)).map(ToString::to_string).unwrap_or_default());
            [a.clone()].into_iter().chain(cells).collect()
        });
        page.heading("Cross table: the row's edge over the column");
        page.table(&Vec::from_iter(columns), rows);
    }
}
