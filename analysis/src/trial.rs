//! How plans fared, and how they rank.

use oudler_records::Lang;
use oudler_records::display::Displayed;
use oudler_records::faces::phrase;

use crate::Rating;
use crate::estimate::Estimate;
use crate::sample::Sample;

/// How often a contract is made is told only if it was played in this many worlds.
const FEWEST_TAKEN: usize = 100;

/// How one plan fared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trial {
    /// The plan as records spell it, and as a person reads it.
    pub(crate) label: String,
    pub(crate) phrase: String,
    /// The seat's score in each world.
    pub(crate) scores: Vec<i32>,
    /// Whether the plan leaves the seat with the highest bid so far.
    pub(crate) bids: bool,
    /// The worlds in which the seat was the taker, and in how many of them it is expected to gain.
    pub(crate) taken: usize,
    pub(crate) made: f64,
    /// What any hand scores on average with this plan, where that is the yardstick.
    pub(crate) usual: Option<f64>,
    /// How far an unseen world may well be from the rest.
    pub(crate) swing: f64,
}

impl Trial {
    /// The same, as the trial of `plan`.
    pub(crate) fn named<G: Displayed>(self, plan: &[G::Action], lang: Lang) -> Self {
        let label = plan.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        Self { label, phrase: phrase::<G>(plan.iter().copied(), lang), ..self }
    }

    pub(crate) fn mean(&self) -> f64 {
        self.scores.iter().map(|&score| f64::from(score)).sum::<f64>() / self.scores.len() as f64
    }

    pub(crate) fn worth(&self) -> f64 {
        self.mean() - self.usual.unwrap_or_default()
    }

    /// How far this falls short of `other`, world by world.
    pub(crate) fn behind(&self, other: &Self) -> Estimate {
        let handicap =
            ((other.usual.unwrap_or_default() - self.usual.unwrap_or_default()) * 100.0).round() as i64;
        let gaps = self.scores.iter().zip(&other.scores).map(|(own, other)| 100 * i64::from(other - own));
        let swing = if self.label == other.label { 0.0 } else { self.swing };
        gaps.map(|gap| gap - handicap).collect::<Sample>().estimate(100.0, swing)
    }

    pub(crate) fn sample(&self) -> Sample {
        self.scores.iter().map(|&score| i64::from(score)).collect()
    }
}

pub(crate) fn best_first<T>(items: &mut [T], trial: impl Fn(&T) -> &Trial) {
    items.sort_by(|a, b| trial(b).worth().total_cmp(&trial(a).worth()));
}

/// The trials, best first. Only `rivals`, among which the seat has a choice, have a loss to the best.
pub(crate) fn ratings(mut trials: Vec<Trial>, rivals: bool) -> Vec<Rating> {
    best_first(&mut trials, |trial| trial);
    let rating = |trial: &Trial| Rating {
        action: trial.label.clone(),
        score: trial.sample().estimate(1.0, trial.swing),
        phrase: trial.phrase.clone(),
        usual: trial.usual,
        loss: rivals.then(|| trial.behind(&trials[0])),
        taken: trial.bids.then(|| trial.taken as f64 / trial.scores.len() as f64),
        made: (trial.taken >= FEWEST_TAKEN).then(|| trial.made / trial.taken as f64),
    };
    trials.iter().map(rating).collect()
}
