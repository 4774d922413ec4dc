//! The tables of a run's bots and pairs.

use super::{Pair, Results};
use crate::sheet::{Figure, Row, Sheet, bare};
use crate::stats::Estimate;

impl Results {
    /// The bots from best to worst; or in a sweep, its points in order.
    pub(super) fn standings(&self) -> Sheet {
        let timed = |row: Row, bot: usize| match self.timing.as_ref().filter(|timing| !timing.bots.is_empty())
        {
            Some(timing) => row.with("a_move", Figure::Time(timing.of(bot).unwrap_or(f64::NAN))),
            None => row,
        };
        if self.is_sweep() {
            let rows = self.points.iter().enumerate().map(|(place, point)| {
                let values = point
                    .parameters
                    .iter()
                    .map(|(name, value)| (name.clone().into(), Figure::Text(bare(value))));
                let row = Row(values.collect())
                    .with(format!("edge over {}", self.against[0]), Figure::Edge(point.edge));
                timed(row, place)
            });
            return Sheet::new("points", "The sweep, in points a deal with 95% intervals", rows);
        }
        let over = format!("over {}", self.anchor.as_deref().unwrap_or_default());
        let rows = self.ranking().into_iter().map(|(place, bot)| {
            let ratings = [(over.clone(), bot.anchored), ("rating".to_owned(), bot.rating)];
            let figure = |it: Estimate| {
                Figure::Edge(if it.margin() == Some(0.0) { Estimate::point(it.mean) } else { it })
            };
            let ratings = ratings.into_iter().filter_map(|(key, rating)| Some((key, figure(rating?))));
            let row = ratings.fold(Row::of(&bot.name), |row, (key, rating)| row.with(key, rating));
            timed(
                row.with("score", Figure::Edge(bot.score)).with("win_rate", Figure::Rate(bot.win_rate)),
                place,
            )
        });
        Sheet::new("bots", "Standings, in points a deal with 95% intervals", rows)
    }

    /// The edges, their parts and the largest swings, with the stronger bot first.
    pub(super) fn pair_sheets(&self) -> [Sheet; 3] {
        let pairs = self.ranked_pairs();
        let start = |pair: &Pair| Row::of(&pair.a).with("over", Figure::text(&pair.b));
        let differ = if self.samples == self.deals { "deals_that_differ" } else { "games_that_differ" };
        let edges = pairs.iter().map(|(_, pair)| {
            let row = start(pair).with("edge", Figure::Edge(pair.edge));
            (pair.adjusted.into_iter().fold(row, |row, edge| row.with("adjusted", Figure::Edge(edge))))
                .with("clear_of_zero", Figure::text(if pair.edge.is_clear_of_zero() { "yes" } else { "no" }))
                .with(differ, Figure::Count(pair.differing as i64))
        });
        let parts = pairs.iter().flat_map(|(_, pair)| {
            pair.parts
                .iter()
                .map(|it| start(pair).with("part", Figure::text(it.part)).with("edge", Figure::Edge(it.edge)))
        });
        let swings = pairs.iter().flat_map(|(_, pair)| {
            pair.swings.iter().map(|swing| {
                (start(pair).with("deal", Figure::Exact(swing.deal as f64)))
                    .with("seat", Figure::Count(swing.seat as i64))
                    .with("swing", Figure::Exact(swing.points.into()))
            })
        });
        [
            Sheet::new("pairs", "Edges: the points a deal that a seat gains by being this bot", edges),
            Sheet::new("parts", "Where each edge comes from", parts),
            Sheet::new("swings", "The largest swings, which `oudler compare` shows", swings),
        ]
    }

    /// The tables that fit on one screen, as far as that can be.
    pub(super) fn first_screen(&self) -> Vec<Sheet> {
        let (mut sheets, [edges, parts, _]) = (vec![self.standings()], self.pair_sheets());
        if !self.is_sweep() {
            sheets.extend((self.pairs.len() <= FEW_PAIRS).then_some(edges));
            sheets.extend((self.pairs.len() == 1).then_some(parts));
            sheets.extend((self.bots.len() <= FEW_BOTS).then(|| self.overview.clone()));
        }
        sheets.retain(|sheet| !sheet.rows.is_empty());
        sheets
    }
}

const FEW_BOTS: usize = 6;
/// As many as those make.
pub(super) const FEW_PAIRS: usize = 15;
