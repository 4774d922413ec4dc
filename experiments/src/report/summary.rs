//! A run's outcome in plain words.

use super::{Pair, Results};
use crate::sheet::{grouped, plural};
use crate::stats::{Estimate, SprtState, Verdict};

impl Results {
    pub(super) fn summarize(&self) -> String {
        let deals = plural(self.deals, "deal");
        let mut pairs: Vec<_> = self.ranked_pairs().into_iter().map(|(_, pair)| pair).collect();
        pairs.truncate(pairs.partition_point(|pair| pair.a == pairs[0].a));
        match (pairs.as_slice(), self.sprt) {
            _ if self.deals == 0 => "No deal was finished.".to_owned(),
            ([], _) => {
                let bot = &self.bots[0];
                format!("{} played {deals} against itself; a tournament compares it with others.", bot.name)
            }
            ([pair, ..], Some(test)) => format!("{} {}", self.tested(test), self.compare(pair)),
            (_, None) if self.is_sweep() => {
                let best = self
                    .pairs
                    .iter()
                    .reduce(|best, pair| if pair.edge.mean > best.edge.mean { pair } else { best });
                best.map(|pair| format!("The best point is {}. {}", pair.a, self.compare(pair)))
                    .unwrap_or_default()
            }
            (pairs, None) => self.ranked(pairs),
        }
    }

    /// What the leader's pairs show. It leads only as surely as it beats its closest rival.
    fn ranked(&self, rivals: &[Pair]) -> String {
        let (beaten, close): (Vec<_>, Vec<_>) = rivals.iter().partition(|pair| pair.edge.low > Some(0.0));
        let leads: Vec<_> =
            beaten.iter().take(2).map(|pair| format!("{} by {}", pair.b, lead(pair.edge))).collect();
        let clear = beaten
            .first()
            .map(|pair| format!("{} is ahead of {} points a deal.", pair.a, leads.join(", and of ")));
        clear.into_iter().chain(close.first().map(|pair| self.compare(pair))).collect::<Vec<_>>().join(" ")
    }

    fn compare(&self, Pair { a, b, edge, differing, .. }: &Pair) -> String {
        let (a, b, edge) = if edge.mean < 0.0 { (b, a, edge.reversed()) } else { (a, b, *edge) };
        let sample = if self.samples == self.deals { "deal" } else { "game" };
        let Some(margin) = edge.margin() else {
            return match differing {
                0 => format!("No {sample} told {a} and {b} apart, in {}.", plural(self.samples, sample)),
                _ => format!(
                    "It is too close to call between {a} and {b}: they differed in {} of {}, too few for an interval.",
                    differing,
                    plural(self.samples, sample)
                ),
            };
        };
        let lead = format!("{} points a deal", lead(edge));
        if edge.is_clear_of_zero() {
            format!("{a} is ahead of {b} by {lead}.")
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

    fn tested(&self, SprtState { e0, e1, llr, bound, verdict, indistinguishable }: SprtState) -> String {
        let (Pair { a, b, .. }, deals) = (&self.pairs[0], plural(self.deals, "deal"));
        let (accepted, rejected) = match verdict {
            Verdict::E0 => (e0, e1),
            Verdict::E1 => (e1, e0),
            Verdict::Undecided if indistinguishable => {
                return format!(
                    "After {deals} the test stops with no verdict: an edge of {e0} or of {e1} would have shown by now."
                );
            }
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

fn lead(edge: Estimate) -> String {
    format!("{:.2} ± {:.2}", edge.mean, edge.margin().unwrap_or_default())
}

/// Rounds up to two significant digits.
fn two_digits(count: f64) -> u64 {
    let count = count.min(1e18).ceil() as u64;
    count.next_multiple_of(10u64.pow(count.max(1).ilog10().saturating_sub(1)))
}
