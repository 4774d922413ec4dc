//! Results as text for a terminal.

use std::fmt;

use super::Results;
use crate::sheet::plural;

impl Results {
    /// What was played, in a line.
    pub(super) fn heading(&self) -> String {
        let parts = [
            Some(format!("{} {}", self.game, if self.pairs.is_empty() { "self-play" } else { "tournament" })),
            self.rules.as_ref().map(|rules| format!("{rules} rules")),
            self.contract.as_ref().map(|contract| format!("every deal {contract}")),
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
        let rest = if f.alternate() { &self.sheets[..] } else { std::slice::from_ref(&self.overview) };
        let standings = self.standings();
        standings
            .iter()
            .chain(rest)
            .filter(|sheet| !sheet.rows.is_empty())
            .try_for_each(|sheet| write!(f, "\n{sheet}"))?;
        writeln!(f, "\n{}", self.footnote())
    }
}
