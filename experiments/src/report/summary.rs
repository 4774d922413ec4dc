//! A run's outcome in plain words.

use super::{Pair, Results};
use crate::sheet::{grouped, plural};
use crate::stats::{SprtState, Verdict};

impl Results {
    pub(super) fn summarize(&self) -> String {
        let deals = plural(self.deals, "deal");
        match (self.ranked_pairs().as_slice(), self.sprt) {
            _ if self.deals == 0 => "No deal was finished.".to_owned(),
            ([], _) => {
                let bot = &self.bots[0];
                format!("{} played {deals} against itself; a tournament compares it with others.", bot.name)
            }
            ([pair, ..], Some(test)) => format!("{} {}", self.tested(test), self.compare(pair)),
            // The leader's pairs come first, and it leads only as surely as it beats the closest rival.
            (pairs, None) => {
                let rivals = &pairs[..self.bots.len() - 1];
                self.compare(rivals.iter().find(|pair| pair.edge.low <= Some(0.0)).unwrap_or(&pairs[0]))
            }
        }
    }

    fn compare(&self, Pair { a, b, edge }: &Pair) -> String {
        let (a, b, edge) = if edge.mean < 0.0 { (b, a, edge.reversed()) } else { (a, b, *edge) };
        let Some(margin) = edge.margin() else {
            return format!("It is too close to call between {a} and {b}: one sample gives no interval.");
        };
        let lead = format!("{:.2} ± {margin:.2} points a deal", edge.mean);
        if edge.is_clear_of_zero() {
            format!("{a} is ahead of {b} by {lead}.")
        } else if margin == 0.0 {
            format!("{a} and {b} are level: no deal told them apart.")
        } else if edge.mean == 0.0 {
            format!("It is too close to call: {a} and {b} are level, within {margin:.2} points a deal.")
        } else {
            // Twice the deals that bring the margin down to the lead show it four times in five.
            let needed = two_digits(2.0 * self.deals as f64 * (margin / edge.mean) * (margin / edge.mean));
            format!(
                "It is too close to call: {a} leads {b} by {lead}. If that lead is real, about {} deals would \
                 settle it.",
                grouped(needed)
            )
        }
    }

    fn tested(&self, SprtState { e0, e1, llr, bound, verdict }: SprtState) -> String {
        let (Pair { a, b, .. }, deals) = (&self.pairs[0], plural(self.deals, "deal"));
        let (accepted, rejected) = match verdict {
            Verdict::E0 => (e0, e1),
            Verdict::E1 => (e1, e0),
            Verdict::Undecided => {
                return format!(
                    "After {deals} the test has not chosen between edges of {e0} and {e1} for {a} over {b}: \
                     its log-likelihood ratio is {llr:.2}, and must reach ±{bound:.2}."
                );
            }
        };
        format!(
            "After {deals} the test accepts an edge of {accepted} rather than {rejected} for {a} over {b}. An \
             interval after stopping early is not an exact one."
        )
    }
}

/// Rounds up to two significant digits.
fn two_digits(count: f64) -> u64 {
    let count = count.min(1e18).ceil() as u64;
    count.next_multiple_of(10u64.pow(count.max(1).ilog10().saturating_sub(1)))
}
