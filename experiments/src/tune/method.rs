//! A way to tune, and what it leaves behind.

use oudler_agents::Spec;
use oudler_engine::View;
use serde::Serialize;

use super::{Training, TuneError, Tuning};
use crate::schedule::Counted;
use crate::sheet::Sheet;
use crate::stats::Estimate;
use crate::workers::{Entrant, Halt};

/// A game whose bots can be tuned. Every game of the engine is one.
#[expect(private_bounds, reason = "the methods are no promise to other crates")]
pub trait Tunable: Counted + DefaultMethod {}

impl<G: DefaultMethod> Tunable for G {}

/// What a game tunes when no parameter is named.
pub(crate) trait DefaultMethod: Counted {
    fn default_method(tuning: &Tuning<Self>) -> Result<Box<dyn Method<Self>>, TuneError> {
        Err(tuning.nothing_to_tune())
    }
}

pub(crate) trait Method<G: Counted> {
    fn name(&self) -> &'static str;

    /// The deals that it usually gets, among fast bots.
    fn budget(&self) -> u64;

    /// The parameters that it may change.
    fn names(&self) -> Vec<&'static str>;

    /// The value that `bot` plays by for one of those, unless it ignores that parameter.
    fn value(&self, bot: &Spec<G>, name: &str) -> Option<f64> {
        number(bot, name)
    }

    /// Plays `samples` samples, keeping `fit` good to use at every moment, since it may be interrupted.
    fn fit(
        &self,
        tuning: &Tuning<G>,
        training: &mut Training<'_>,
        samples: u64,
        fit: &mut Fit<G>,
    ) -> Result<(), Halt>;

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
pub(crate) struct Handover<G: Counted> {
    pub(crate) player: Spec<G>,
    /// Whether the deal is in its hands by now.
    pub(crate) is_due: fn(&View<'_, G>) -> bool,
}

pub(crate) struct Fit<G: Counted> {
    /// The best bot after so many samples, from the untuned one on.
    pub(crate) path: Vec<(u64, Spec<G>)>,
    pub(crate) sheets: Vec<Sheet>,
    pub(crate) charts: Vec<Chart>,
    /// Plots of the path.
    pub(crate) paths: Vec<Chart>,
    pub(crate) notes: Vec<String>,
}

impl<G: Counted> Fit<G> {
    pub(crate) fn new(untuned: Spec<G>) -> Self {
        Self {
            path: vec![(0, untuned)],
            sheets: Vec::new(),
            charts: Vec::new(),
            paths: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub(crate) fn best(&self) -> &Spec<G> {
        &self.path[self.path.len() - 1].1
    }

    /// Plots the path of these parameters, wherever their values are below `ceiling`.
    pub(crate) fn plot_path(
        &mut self,
        title: &str,
        names: impl IntoIterator<Item = &'static str>,
        ceiling: f64,
    ) {
        let curve = |name| {
            let point = |(x, (samples, bot)): (i64, &(u64, Spec<G>))| {
                let mean = number(bot, name).filter(|&value| value < ceiling)?;
                Some(Point { x, samples: *samples as i64, y: Estimate::point(mean) })
            };
            Curve { name, threshold: None, points: (0..).zip(&self.path).filter_map(point).collect() }
        };
        let curves = names.into_iter().map(curve).collect();
        self.paths.push(Chart { title: title.to_owned(), x: "round", y: "value", curves });
    }
}

fn number<G: Counted>(bot: &Spec<G>, name: &str) -> Option<f64> {
    bot.param(name).ok()?.number()
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) x: &'static str,
    pub(crate) y: &'static str,
    pub(crate) curves: Vec<Curve>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Curve {
    pub(crate) name: &'static str,
    /// Where along it a threshold was put.
    pub(crate) threshold: Option<i32>,
    pub(crate) points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Point {
    pub(crate) x: i64,
    pub(crate) samples: i64,
    #[serde(flatten)]
    pub(crate) y: Estimate,
}
