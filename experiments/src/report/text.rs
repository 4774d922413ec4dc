//! Results as text for a terminal.

use std::fmt;

use super::Results;
use crate::sheet::plural;

impl Results {
    /// What was played, in a line.
    pub(super) fn heading(&self) -> String {
        let kind = match (self.pairs.len(), self.points.len()) {
            (0, _) => "self-play",
            (_, 0) => "tournament",
            _ => "sweep",
        };
        let parts = [
            Some(format!("{} {kind}", self.game)),
            (!self.against.is_empty()).then(|| format!("against {}", self.against.join(" and "))),
            self.rules.as_ref().map(|rules| format!("{rules} rules")),
            self.scoring.as_ref().map(|_| "house scoring".to_owned()),
            self.contract.as_ref().map(|contract| format!("every deal {contract}")),
            self.deals_from.as_ref().map(|_| "deals from a file".to_owned()),
            Some(format!("seed {}", self.seed)),
            self.shard.map(|shard| format!("shard {shard}")),
            Some(plural(self.deals, "deal")),
            (self.samples != self.deals).then(|| plural(self.samples, "game")),
            (self.tables != self.deals).then(|| plural(self.tables, "table")),
            (!self.complete).then(|| "unfinished".to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// How to read the rows of bid statistics.
    pub(super) fn footnote(&self) -> String {
        let pooled =
            if self.pairs.is_empty() { "" } else { " A bot's rows pool all its seats and opponents." };
        format!("Intervals are 95%, and `deals` counts each deal once.{pooled}")
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n\n{}", self.summary.replace(". ", ".\n"), self.heading())?;
        if let Some(timing) = &self.timing {
            let threads = plural(timing.threads as u64, "thread");
            writeln!(f, "{:.2} s on {threads} with the {} kernel", timing.seconds, timing.kernel)?;
        }
        if self.deals == 0 {
            return Ok(());
        }
        let all =
            || [self.standings()].into_iter().chain(self.pair_sheets()).chain(self.sheets.clone()).collect();
        let sheets: Vec<_> = if f.alternate() { all() } else { self.first_screen() };
        sheets.iter().filter(|sheet| !sheet.rows.is_empty()).try_for_each(|sheet| write!(f, "\n{sheet}"))?;
        if f.alternate() || sheets.contains(&self.overview) {
            writeln!(f, "\n{}", self.footnote())
        } else {
            writeln!(f)
        }
    }
}
