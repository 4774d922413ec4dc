//! Results as text for a terminal.

use std::fmt;

use super::Results;
use crate::sheet::{Sheet, plural};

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
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.heading())?;
        if let Some(timing) = &self.timing {
            let threads = plural(timing.threads as u64, "thread");
            writeln!(f, "{:.2} s on {threads} with the {} kernel", timing.seconds, timing.kernel)?;
        }
        let standings = self.standings();
        let shown = |sheet: &&Sheet| self.deals > 0 && !sheet.is_detail && !sheet.rows.is_empty();
        standings.iter().chain(&self.sheets).filter(shown).try_for_each(|sheet| write!(f, "\n{sheet}"))?;
        writeln!(f, "\n{}", self.summary)
    }
}
