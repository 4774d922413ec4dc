//! The results of a run, worked out from its tally.

use std::num::NonZeroUsize;
use std::time::Duration;

use oudler_engine::Kernel;
use serde::{Deserialize, Serialize};

use crate::schedule::{BY_SEAT, Counted, Schedule, Settings, Shard, Tally, WIN};
use crate::sheet::{Figure, Row, Sheet, by_key};
use crate::stats::{Estimate, SprtState};

/// What a run found. It serializes as `--json` prints it, the bid statistics included, and displays as
/// the first screen of tables, or with `{:#}` as all of them. Everything but `timing` is a function of the run's settings.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// The game's name.
    pub game: String,
    /// The name of its rules, if it has a choice of them.
    pub rules: Option<String>,
    /// The contract imposed on every deal.
    pub contract: Option<String>,
    /// The seed.
    pub seed: u64,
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
    /// Every pair of them.
    pub pairs: Vec<Pair>,
    /// The sequential test, if there was one.
    pub sprt: Option<SprtState>,
    #[serde(flatten, serialize_with = "by_key")]
    pub(crate) sheets: Vec<Sheet>,
    #[serde(skip)]
    pub(crate) overview: Sheet,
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
    /// With three bots or more, its mean edge over all of them, itself included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Estimate>,
}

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
    /// The samples in which the two bots' lone scores differed. With fewer than five there is no interval.
    pub differing: u64,
}

/// What a run took, and on what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timing {
    /// Time by the wall clock.
    pub seconds: f64,
    /// The threads asked for.
    pub threads: usize,
    /// The vector kernel's name.
    pub kernel: String,
}

impl Timing {
    pub(crate) fn new(time: Duration, threads: NonZeroUsize, kernel: Kernel) -> Self {
        Self { seconds: time.as_secs_f64(), threads: threads.get(), kernel: kernel.to_string() }
    }
}

impl Results {
    pub(crate) fn new<G: Counted>(schedule: &Schedule<G>, settings: &Settings, tally: &Tally) -> Self {
        let (lineup, span) = (&schedule.lineup, schedule.span());
        let names: Vec<_> = settings.bots.iter().map(|bot| bot.name.as_str()).collect();
        let bots = settings.bots.iter().zip(&tally.standings).map(|(bot, standing)| BotResults {
            name: bot.name.clone(),
            spec: bot.spec.clone(),
            score: standing.score.even_mean(),
            win_rate: standing.wins.rate(),
            rating: (lineup.bots > 2).then(|| standing.lead.even_mean()),
        });
        let pairs = lineup.pairs.iter().zip(&tally.edges).map(|(&(a, b), edge)| Pair {
            a: names[a].to_owned(),
            b: names[b].to_owned(),
            edge: edge.even_mean(),
            differing: edge.non_zero(),
        });
        let mut sheets = G::sheets(schedule.deals.variant(), &tally.ledger, &names);
        let overview = G::overview(&sheets, &names);
        sheets.push(Sheet::by_bot("seats", "By seat, counted from the dealer's next", &names, |bot, row| {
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
            contract: settings.contract.clone(),
            seed: settings.seed,
            shard: settings.shard,
            complete: tally.left().is_empty(),
            deals: tally.samples() * span,
            samples: tally.samples(),
            tables: tally.samples() * span * lineup.width(),
            bots: bots.collect(),
            pairs: pairs.collect(),
            sprt: tally.sprt(),
            sheets,
            overview,
            summary: String::new(),
            timing: None,
        };
        results.summary = results.summarize();
        results
    }

    /// The bots from best to worst, and the edges with the stronger bot first.
    pub(super) fn standings(&self) -> [Sheet; 2] {
        let bots = self.ranking().into_iter().map(|bot| {
            let row = Row::of(&bot.name);
            (bot.rating.into_iter().fold(row, |row, rating| row.with("rating", Figure::Edge(rating))))
                .with("score", Figure::Edge(bot.score))
                .with("win_rate", Figure::Rate(bot.win_rate))
        });
        let edges = self.ranked_pairs().into_iter().map(|Pair { a, b, edge, differing }| {
            let sure = if edge.is_clear_of_zero() { "yes" } else { "no" };
            (Row::of(&a).with("over", Figure::Text(b)))
                .with("edge", Figure::Edge(edge))
                .with("clear_of_zero", Figure::text(sure))
                .with(
                    if self.samples == self.deals { "deals_that_differ" } else { "games_that_differ" },
                    Figure::Count(differing as i64),
                )
        });
        [
            Sheet::new("bots", "Standings, in points a deal with 95% intervals", bots),
            Sheet::new("pairs", "Edges: the points a deal that a seat gains by being this bot", edges),
        ]
    }

    pub(super) fn ranking(&self) -> Vec<&BotResults> {
        let mut bots: Vec<_> = self.bots.iter().collect();
        let strength = |bot: &BotResults| bot.rating.unwrap_or(bot.score).mean;
        bots.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
        bots
    }

    /// The edge of the bot named `a` over the one named `b`.
    pub fn edge(&self, a: &str, b: &str) -> Option<Estimate> {
        let find = |a, b| self.pairs.iter().find(|pair| pair.a == a && pair.b == b).map(|pair| pair.edge);
        find(a, b).or_else(|| find(b, a).map(Estimate::reversed))
    }

    /// Every pair, by rank and with the higher-ranked bot first.
    pub(super) fn ranked_pairs(&self) -> Vec<Pair> {
        let names: Vec<_> = self.ranking().iter().map(|bot| &bot.name).collect();
        let pairs = names.iter().enumerate().flat_map(|(n, &a)| names[n + 1..].iter().map(move |&b| (a, b)));
        let ranked = |(a, b): (&String, &String)| {
            let pair = self
                .pairs
                .iter()
                .find(|pair| [&pair.a, &pair.b] == [a, b] || [&pair.b, &pair.a] == [a, b])?;
            Some(Pair { a: a.clone(), b: b.clone(), edge: self.edge(a, b)?, differing: pair.differing })
        };
        pairs.filter_map(ranked).collect()
    }
}
