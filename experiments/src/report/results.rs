//! The results of a run, worked out from its tally.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Pair, Timing};
use crate::page::SERIES;
use crate::schedule::{BY_SEAT, Counted, Schedule, Settings, Shard, Tally, WIN};
use crate::sheet::{Figure, Sheet, by_key};
use crate::stats::{Estimate, Meeting, Ratio, SprtState, anchored};

/// What a run found. It serializes as `--json` prints it, the bid statistics included, and displays as
/// the first screen of tables, or with `{:#}` as all of them. Everything but `timing` and the times of `points` is a function of the run's settings.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// The game's name.
    pub game: String,
    /// The name of its rules, if it has a choice of them.
    pub rules: Option<String>,
    /// The contract imposed on every deal.
    pub contract: Option<String>,
    /// Every value of the game's house scoring, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scoring: Option<serde_json::Value>,
    /// The seed.
    pub seed: u64,
    /// The checksum of the list of deals, if they came from a file.
    pub deals_from: Option<String>,
    /// The part of the run that was played, if not all of it.
    pub shard: Option<Shard>,
    /// Whether nothing is left to play.
    pub complete: bool,
    /// The distinct deals played.
    pub deals: u64,
    /// The independent samples: whole games in Barbu, and otherwise deals.
    pub samples: u64,
    /// The deals, each counted once for every table that played it.
    pub tables: u64,
    /// The entrants, in the order given.
    pub bots: Vec<BotResults>,
    /// The names of the rivals, if each bot met only those.
    pub against: Vec<String>,
    /// With three bots or more, the name of the one that the `anchored` ratings are relative to.
    pub anchor: Option<String>,
    /// Every pair that met.
    pub pairs: Vec<Pair>,
    /// In a sweep, its points.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<Point>,
    /// The sequential test, if there was one.
    pub sprt: Option<SprtState>,
    #[serde(flatten, serialize_with = "by_key")]
    pub(crate) sheets: Vec<Sheet>,
    #[serde(skip)]
    pub(crate) overview: Sheet,
    /// The few pairs that are plotted in full, each with its edge after so many deals.
    #[serde(skip)]
    pub(super) featured: Vec<(Pair, Vec<(u64, Ratio)>)>,
    /// The outcome in plain words.
    pub summary: String,
    /// How the last stretch of play went, if that is known.
    pub timing: Option<Timing>,
}

/// How one bot did, in points a deal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BotResults {
    /// Its name, which no other bot of the run has.
    pub name: String,
    /// The bot with every parameter spelled out, unless it is the caller's own agent.
    pub spec: Option<String>,
    /// Its mean score alone among each opponent, or in every seat in self-play.
    pub score: Estimate,
    /// The share of played deals, or of whole games in Barbu, that it won in those seats.
    pub win_rate: Estimate,
    /// With three bots or more that all met, its mean edge over all of them, itself included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Estimate>,
    /// With three bots or more, its lead over the anchor, as fitted to every edge by how well that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchored: Option<Estimate>,
}

/// One bot of a sweep.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Point {
    /// Its name.
    pub bot: String,
    /// The value of each parameter that is swept.
    pub parameters: Map<String, Value>,
    /// Its edge over the rival.
    pub edge: Estimate,
    /// The CPU time of its moves, if that is known.
    pub seconds_per_move: Option<f64>,
}

impl Results {
    pub(crate) fn new<G: Counted>(schedule: &Schedule<G>, settings: &Settings, tally: &Tally) -> Self {
        let (lineup, span) = (&schedule.lineup, schedule.span());
        let names: Vec<_> = settings.bots.iter().map(|bot| bot.name.as_str()).collect();
        let duels = lineup.pairs.iter().zip(&tally.duels);
        let meetings: Vec<_> =
            duels.clone().map(|(&bots, it)| Meeting { bots, edge: &it.edge, groups: &it.groups }).collect();
        let ratings = (lineup.bots > 2).then(|| {
            anchored(lineup.bots, settings.anchor(), &meetings, &tally.group_sizes, schedule.swing())
        });
        let all_met = 2 * lineup.pairs.len() == lineup.bots * (lineup.bots - 1);
        let bots = settings.bots.iter().zip(&tally.standings).enumerate().map(|(place, (bot, standing))| {
            BotResults {
                name: bot.name.clone(),
                spec: bot.spec.clone(),
                score: standing.score.even_mean(),
                win_rate: standing.wins.rate(),
                rating: (lineup.bots > 2 && all_met).then(|| standing.lead.even_mean()),
                anchored: ratings.as_ref().map(|(_, ratings)| ratings[place]),
            }
        });
        let parts = G::parts(schedule.deals.variant());
        let pairs: Vec<_> =
            duels.map(|(&(a, b), duel)| Pair::new([names[a], names[b]], duel, tally, &parts)).collect();
        // Each point of a sweep has one pair, and they are in order.
        let points = settings.bots.iter().zip(&pairs).filter_map(|(bot, pair)| {
            Some(Point {
                bot: bot.name.clone(),
                parameters: bot.point.clone()?,
                edge: pair.edge,
                seconds_per_move: None,
            })
        });
        let mut sheets = G::sheets(schedule.deals.variant(), &tally.ledger, &names);
        let overview = G::overview(&sheets, &names);
        sheets.push(Sheet::by_bot("seats", "By turn, from the seat after the dealer", &names, |bot, row| {
            (0..lineup.seats).map(move |turn| {
                let [all, played] = [0, 1].map(|column| tally.ledger.get(bot, BY_SEAT.at(turn, column)));
                let wins = played.wins().over(WIN.into());
                (row.clone().with("seat", Figure::Count(turn as i64 + 1)))
                    .with("distinct_deals", Figure::Count(all.deals * span as i64))
                    .with(if span == 1 { "deals" } else { "games" }, Figure::Count(all.times()))
                    .with("wins", Figure::Plain(wins.part.own.sum as f64 / f64::from(WIN)))
                    .with("win_rate", Figure::rate(wins))
                    .with("mean_score", Figure::points(all.points().over(span as i64)))
            })
        }));
        let mut results = Self {
            game: settings.game.clone(),
            rules: settings.rules.clone(),
            scoring: settings.scoring.clone(),
            contract: settings.contract.clone(),
            seed: settings.seed,
            deals_from: settings.deals_from.clone(),
            shard: settings.shard,
            complete: tally.left().is_empty(),
            deals: tally.samples() * span,
            samples: tally.samples(),
            tables: tally.samples() * span * lineup.width(),
            bots: bots.collect(),
            against: settings
                .bots
                .iter()
                .filter(|bot| !bot.role.is_usual())
                .map(|bot| bot.name.clone())
                .collect(),
            anchor: ratings.as_ref().map(|&(anchor, _)| names[anchor].to_owned()),
            points: points.collect(),
            pairs,
            featured: Vec::new(),
            sprt: tally.sprt(),
            sheets,
            overview,
            summary: String::new(),
            timing: None,
        };
        results.summary = results.summarize();
        results.featured = results
            .main_pairs(SERIES)
            .into_iter()
            .take(SERIES)
            .map(|(place, pair)| (pair, tally.trail(place)))
            .collect();
        results
    }

    /// The same with this `timing`.
    pub(crate) fn timed(mut self, timing: Option<Timing>) -> Self {
        for (place, point) in self.points.iter_mut().enumerate() {
            point.seconds_per_move = timing.as_ref().and_then(|timing| timing.of(place));
        }
        Self { timing, ..self }
    }

    /// Whether it is a sweep, with no bot added.
    pub(super) fn is_sweep(&self) -> bool {
        !self.points.is_empty() && self.points.len() == self.pairs.len()
    }

    /// The bots from best to worst, each with its place.
    pub(super) fn ranking(&self) -> Vec<(usize, &BotResults)> {
        let mut bots: Vec<_> = self.bots.iter().enumerate().collect();
        let strength = |bot: &BotResults| bot.anchored.unwrap_or(bot.score).mean;
        bots.sort_by(|a, b| strength(b.1).total_cmp(&strength(a.1)));
        bots
    }

    /// The edge of the bot named `a` over the one named `b`.
    pub fn edge(&self, a: &str, b: &str) -> Option<Estimate> {
        let find = |a, b| self.pairs.iter().find(|pair| pair.a == a && pair.b == b).map(|pair| pair.edge);
        find(a, b).or_else(|| find(b, a).map(Estimate::reversed))
    }

    /// Every pair with its place, by rank and with the higher-ranked bot first.
    pub(super) fn ranked_pairs(&self) -> Vec<(usize, Pair)> {
        let ranks: HashMap<_, _> =
            self.ranking().into_iter().zip(0..).map(|((_, bot), rank)| (&*bot.name, rank)).collect();
        let seen =
            |pair: &Pair| pair.seen_by(if ranks[&*pair.a] < ranks[&*pair.b] { &pair.a } else { &pair.b });
        let mut pairs: Vec<_> = self.pairs.iter().map(seen).enumerate().collect();
        pairs.sort_by_cached_key(|(_, pair)| (ranks[&*pair.a], ranks[&*pair.b]));
        pairs
    }

    /// The same; or if they are more than `most` or have one rival, each bot's pair with the anchor, with that bot first.
    pub(super) fn main_pairs(&self, most: usize) -> Vec<(usize, Pair)> {
        let pairs = self.ranked_pairs();
        let Some(anchor) =
            self.anchor.as_ref().filter(|&anchor| pairs.len() > most || self.against == [anchor.as_str()])
        else {
            return pairs;
        };
        let other = |pair: &Pair| {
            [(&pair.a, &pair.b), (&pair.b, &pair.a)]
                .into_iter()
                .find(|it| it.0 == anchor)
                .map(|it| it.1.clone())
        };
        pairs.into_iter().filter_map(|(place, pair)| Some((place, pair.seen_by(&other(&pair)?)))).collect()
    }
}
