//! A way to tune, and what it leaves behind.

use oudler_agents::Spec;
use serde::Serialize;

use super::crew::{Crew, Stop};
use super::{TuneError, Tuning};
use crate::report::Sheet;
use crate::run::{Counted, Entrant};
use crate::stats::Estimate;

/// What a game tunes when no parameter is named.
pub(super) trait Usual: Counted {
    fn usual(tuning: &Tuning<Self>) -> Result<Box<dyn Method<Self>>, TuneError>;
}

pub(super) trait Method<G: Counted> {
    fn name(&self) -> &'static str;

    /// The deals that it usually gets, among fast bots.
    fn budget(&self) -> u64;

    /// The parameters that it may change.
    fn names(&self) -> Vec<&'static str>;

    /// Plays `games` games, keeping `fit` good to use at every moment, since it may be interrupted.
    fn fit(&self, tuning: &Tuning<G>, crew: &mut Crew<'_>, games: u64, fit: &mut Fit<G>) -> Result<(), Stop>;

    /// Who takes over from the bots in mid-deal, if anyone does.
    fn handover(&self) -> Option<&Handover<G>> {
        None
    }

    /// `bot` as it plays while it is tuned.
    fn entrant(&self, bot: &Spec<G>) -> Entrant<G> {
        bot.clone().into()
    }
}

/// One bot that finishes the deal for every seat.
pub(super) struct Handover<G: Counted> {
    pub(super) player: Spec<G>,
    /// Whether the deal is in its hands by now.
    pub(super) is_due: fn(&G) -> bool,
}

pub(super) struct Fit<G: Counted> {
    /// The best bot after so many games, from the untuned one on.
    pub(super) path: Vec<(u64, Spec<G>)>,
    pub(super) sheets: Vec<Sheet>,
    pub(super) charts: Vec<Chart>,
    /// Plots of the path.
    pub(super) paths: Vec<Chart>,
    pub(super) notes: Vec<String>,
}

impl<G: Counted> Fit<G> {
    pub(super) fn new(untuned: Spec<G>) -> Self {
        Self {
            path: vec![(0, untuned)],
            sheets: Vec::new(),
            charts: Vec::new(),
            paths: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub(super) fn best(&self) -> &Spec<G> {
        &self.path[self.path.len() - 1].1
    }

    /// Plots the path of these parameters, wherever their values are below `ceiling`.
    pub(super) fn plot_path(
        &mut self,
        title: &str,
        names: impl IntoIterator<Item = &'static str>,
        ceiling: f64,
    ) {
        let curve = |name| {
            let point = |(x, (games, bot)): (i64, &(u64, Spec<G>))| {
                let mean = number(bot, name).filter(|&value| value < ceiling)?;
                Some(Point { x, samples: *games as i64, y: Estimate { mean, low: None, high: None } })
            };
            Curve { name, threshold: None, points: (0..).zip(&self.path).filter_map(point).collect() }
        };
        let curves = names.into_iter().map(curve).collect();
        self.paths.push(Chart { title: title.to_owned(), x: "round", y: "value", curves });
    }
}

pub(super) fn number<G: Counted>(bot: &Spec<G>, name: &str) -> Option<f64> {
    bot.param(name).ok()?.number()
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Chart {
    pub(super) title: String,
    pub(super) x: &'static str,
    pub(super) y: &'static str,
    pub(super) curves: Vec<Curve>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Curve {
    pub(super) name: &'static str,
    /// Where along it a threshold was put.
    pub(super) threshold: Option<i32>,
    pub(super) points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Point {
    pub(super) x: i64,
    pub(super) samples: i64,
    #[serde(flatten)]
    pub(super) y: Estimate,
}
