//! The result of a tuning: as data, as JSON, as text and as a bot file.

use std::fmt;

use oudler_agents::Spec;
use serde::Serialize;
use serde_json::{Map, Value};

use super::method::Chart;
use super::{Fit, Method, Tunable, Tuning};
use crate::botfile;
use crate::report::{Results, Timing};
use crate::schedule::Counted;
use crate::sheet::{Figure, Row, Sheet, by_key, plural};
use crate::stats::Estimate;

/// A tuned bot, with the evidence for it. It displays as tables, and serialises as `--json` prints it.
#[derive(Clone, Debug, Serialize)]
#[serde(bound = "")]
pub struct Tuned<G: Counted> {
    game: &'static str,
    rules: Option<&'static str>,
    contract: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scoring: Option<Value>,
    seed: u64,
    method: &'static str,
    complete: bool,
    training_deals: u64,
    holdout_deals: u64,
    #[serde(serialize_with = "spelled")]
    untuned: Spec<G>,
    #[serde(serialize_with = "spelled")]
    tuned: Spec<G>,
    against: Option<String>,
    play: Option<String>,
    holdout: Option<Estimate>,
    holdout_against: Option<Estimate>,
    #[serde(flatten, serialize_with = "by_key")]
    pub(crate) sheets: Vec<Sheet>,
    /// The tuned numbers after so many deals.
    path: Vec<Map<String, Value>>,
    #[serde(rename = "curves")]
    pub(crate) charts: Vec<Chart>,
    #[serde(skip)]
    pub(crate) paths: Vec<Chart>,
    pub(crate) notes: Vec<String>,
    pub(crate) summary: String,
    timing: Timing,
}

fn spelled<S: serde::Serializer>(bot: &impl fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(bot)
}

impl<G: Tunable> Tuned<G> {
    pub(crate) fn new(
        tuning: &Tuning<G>,
        method: &dyn Method<G>,
        fit: Fit<G>,
        holdout_against: Option<Estimate>,
        closing: Option<&Results>,
        timing: Timing,
    ) -> Self {
        let (deals, names, tuned) = (&tuning.deals, method.names(), fit.best().clone());
        let trail: Vec<_> =
            fit.path.into_iter().map(|(samples, bot)| (samples * deals.span(), bot)).collect();
        let step = |(deals, bot): &(u64, Spec<G>)| {
            let values = names.iter().map(|&name| (name.to_owned(), method.value(bot, name).into()));
            [("deals".to_owned(), (*deals).into())].into_iter().chain(values).collect()
        };
        let change = |&name: &&str| {
            let value = |bot| Figure::Exact(method.value(bot, name).unwrap_or(f64::NAN));
            Row::default()
                .with("name", Figure::text(name))
                .with("before", value(&tuning.bot))
                .with("after", value(&tuned))
        };
        let changes = Sheet::new("parameters", "Parameters", names.iter().map(change));
        let mut result = Self {
            game: deals.game().name(),
            rules: G::rules(deals.variant()),
            contract: deals.contract(),
            scoring: deals.scoring_json(),
            seed: deals.seed(),
            method: method.name(),
            complete: closing.is_some_and(|results| results.complete),
            training_deals: trail.last().map_or(0, |&(deals, _)| deals),
            holdout_deals: closing.map_or(0, |results| results.deals),
            untuned: tuning.bot.clone(),
            against: tuning.field.as_ref().map(|field| field.name().to_owned()),
            play: method.handover().map(|handover| handover.player.name().to_owned()),
            holdout: closing.filter(|results| results.deals > 0).map(|results| results.pairs[0].edge),
            holdout_against,
            sheets: [changes].into_iter().chain(fit.sheets).collect(),
            path: trail.iter().map(step).collect(),
            charts: fit.charts,
            notes: fit.notes,
            summary: String::new(),
            tuned,
            paths: fit.paths,
            timing,
        };
        result.summary = result.verdict();
        result
    }

    /// The tuned bot, or after an interruption the best so far.
    pub fn bot(&self) -> &Spec<G> {
        &self.tuned
    }

    /// Its edge over the untuned bot on fresh deals, unless it was interrupted before any.
    pub fn holdout(&self) -> Option<Estimate> {
        self.holdout
    }

    /// Whether it ran to the end.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// The text of the bot's file, with what was found as comments.
    pub fn bot_file(&self) -> String {
        let note = format!("{}\n{}", self.heading(), self.summary.replace(". ", ".\n"));
        botfile::write(&self.tuned, &note)
    }

    pub(crate) fn heading(&self) -> String {
        let parts = [
            Some(format!("{} tuned for {}", self.tuned.name(), self.game)),
            self.rules.map(|rules| format!("{rules} rules")),
            self.scoring.as_ref().map(|_| "house scoring".to_owned()),
            self.contract.as_ref().map(|contract| format!("every deal {contract}")),
            self.against.as_ref().map(|field| format!("against {field}")),
            self.play.as_ref().map(|player| format!("cards played by {player}")),
            Some(format!("seed {}", self.seed)),
            Some(plural(self.training_deals, "training deal")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn verdict(&self) -> String {
        let Some(edge) = self.holdout else {
            return "Interrupted: this is the best bot so far, and it has not been measured.".to_owned();
        };
        let reading = |edge: Estimate| match edge.is_clear_of_zero() {
            _ if edge.margin().is_none() => {
                "They differed too seldom for an interval: no gain has been shown."
            }
            true if edge.mean > 0.0 => "That is clear of zero: the tuned bot is better.",
            true => "That is clear of zero the wrong way: the tuned bot is worse.",
            false => "That is not clear of zero: no gain has been shown.",
        };
        let (deals, cut) =
            (plural(self.holdout_deals, "fresh deal"), if self.complete { "" } else { ", cut short" });
        let duplicate =
            format!("Tuned against untuned, on {deals}{cut}: {edge} points a deal. {}", reading(edge));
        match (self.holdout_against, &self.against) {
            (Some(gain), Some(field)) => {
                format!(
                    "{duplicate} Among {field}, on other fresh deals, tuning gains {gain}. {}",
                    reading(gain)
                )
            }
            _ => duplicate,
        }
    }
}

impl<G: Tunable> fmt::Display for Tuned<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Timing { seconds, threads, kernel, .. } = &self.timing;
        writeln!(f, "{}", self.heading())?;
        writeln!(f, "{seconds:.2} s on {} with the {kernel} kernel", plural(*threads as u64, "thread"))?;
        self.sheets.iter().try_for_each(|sheet| write!(f, "\n{sheet}"))?;
        writeln!(f)?;
        self.notes.iter().chain([&self.summary]).try_for_each(|line| writeln!(f, "{line}"))
    }
}
