//! How two bots compare.

use serde::Serialize;

use crate::schedule::{Duel, Tally};
use crate::stats::Estimate;

/// How two bots compare.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pair {
    /// The name of the bot entered first.
    pub a: String,
    /// The other's name.
    pub b: String,
    /// The points a deal that a seat gains by being `a` rather than `b`.
    pub edge: Estimate,
    /// The same less the luck of the cards, if the run was [adjusted](crate::run::Run::adjusted).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adjusted: Option<Estimate>,
    /// The samples in which the two bots' lone scores differed. With fewer than five there is no interval.
    pub differing: u64,
    /// Where the edge comes from. Their means sum to it.
    pub parts: Vec<Part>,
    /// The five deals in which it mattered most which bot had a seat, the largest first.
    pub swings: Vec<Swing>,
}

/// A share of an edge.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Part {
    /// In Tarot `auction` or a role, and in Barbu `choice` or a contract.
    pub part: &'static str,
    /// What those seats and deals add to the edge, in points a deal over all the deals.
    pub edge: Estimate,
}

/// A deal in which two bots fared differently in one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Swing {
    /// The deal's number, from 1.
    pub deal: u64,
    /// The seat.
    pub seat: usize,
    /// The score of `a` alone there, less that of `b`.
    pub points: i32,
}

impl Pair {
    /// `parts` has the number and the name of each.
    pub(super) fn new(
        [a, b]: [&str; 2],
        duel: &Duel,
        tally: &Tally,
        parts: &[(usize, &'static str)],
    ) -> Self {
        let part = |&(number, part): &(usize, _)| Part {
            part,
            edge: tally.edge(duel.parts[number], tally.samples()).even_mean(),
        };
        Self {
            a: a.to_owned(),
            b: b.to_owned(),
            edge: duel.edge.even_mean(),
            adjusted: duel.adjusted(),
            differing: duel.edge.non_zero(),
            parts: parts.iter().map(part).collect(),
            swings: duel
                .swings
                .iter()
                .map(|it| Swing { deal: it.deal + 1, seat: it.seat, points: it.points })
                .collect(),
        }
    }

    /// The same as `first` sees it, which is one of the two.
    pub(super) fn seen_by(&self, first: &str) -> Self {
        let mut pair = self.clone();
        if pair.a != first {
            (pair.a, pair.b, pair.edge) = (pair.b, pair.a, pair.edge.reversed());
            pair.adjusted = pair.adjusted.map(Estimate::reversed);
            pair.parts.iter_mut().for_each(|part| part.edge = part.edge.reversed());
            pair.swings.iter_mut().for_each(|swing| swing.points = -swing.points);
        }
        pair
    }
}
