//! Policy iteration. At each decision of a self-played deal, every candidate is played out in the true
//! deal under the current weights; the weights then move so that a softmax over the candidates expects a
//! better score.

use std::ops::Range;

use oudler_engine::{Dice, Game, Scores, View};

use super::quantize::{store, unquantized};
use super::recorder::Recorder;
use crate::heuristic::policy::{Player, Rollout};
use crate::weights::{Section, WeightFile};

const DEALS_PER_STEP: usize = 128;
const FIRST_RATE: f32 = 0.08;
/// What one unit of log-odds should be worth, in reward scales. It keeps the logits on one scale, which the
/// searches rely on, and keeps close candidates in the running.
const TEMPERATURE: f32 = 0.012;

/// A training task: the deals and decisions that one set of weights is fitted on.
pub(crate) trait Task<G: Game> {
    fn deal(&self, dice: &mut Dice) -> G;
    fn player(&self, file: &WeightFile) -> impl Player<G> + use<Self, G>;
    fn propose(&self, view: &View<'_, G>, recorder: &mut Recorder);
    fn action(&self, view: &View<'_, G>, proposed: u8) -> G::Action;
}

/// Improves these `columns` of a `section` of `file` over `deals` deals.
pub(crate) fn improve<G: Game>(
    task: &impl Task<G>,
    file: &mut WeightFile,
    section: &Section,
    columns: Range<usize>,
    deals: usize,
) {
    let mut weights = unquantized(file.rows(section), &columns);
    let (mut dice, mut adam) = (Dice::new(deals as u64), Adam::new(weights.len()));
    let steps = deals.div_ceil(DEALS_PER_STEP);
    for step in 0..steps {
        let (player, mut gradient) = (task.player(file), vec![[0.0; 4]; weights.len()]);
        for _ in 0..DEALS_PER_STEP {
            Episode::play(task, &player, &weights, &mut dice).grade(&player, &weights, &mut gradient);
        }
        adam.step(&mut weights, &gradient, FIRST_RATE * (steps - step) as f32 / steps as f32);
        store(file.rows_mut(section), &columns, &weights);
    }
}

struct Decision {
    candidates: Range<usize>,
    seat: oudler_engine::Seat,
    scale: f32,
}

/// One deal's decisions, with the deal as it would stand after each distinct candidate.
struct Episode<G> {
    recorder: Recorder,
    decisions: Vec<Decision>,
    branches: Vec<G>,
    /// For each candidate, its branch.
    branch_of: Vec<usize>,
}

impl<G: Game> Episode<G> {
    fn play(task: &impl Task<G>, player: &impl Player<G>, weights: &[[f32; 4]], dice: &mut Dice) -> Self {
        let mut episode = Self {
            recorder: Recorder::default(),
            decisions: Vec::new(),
            branches: Vec::new(),
            branch_of: Vec::new(),
        };
        let mut deal = task.deal(dice);
        while let Some(view) = deal.view() {
            let first = episode.recorder.len();
            if view.legal().forced().is_none() {
                task.propose(&view, &mut episode.recorder);
            }
            let candidates = first..episode.recorder.len();
            if candidates.is_empty() {
                deal.play_unchecked(view.legal().forced().unwrap_or_else(|| player.choose(&view)));
                continue;
            }
            for candidate in candidates.clone() {
                let twin = (first..candidate)
                    .find(|&other| episode.recorder.action(other) == episode.recorder.action(candidate));
                episode.branch_of.push(twin.map_or(episode.branches.len(), |twin| episode.branch_of[twin]));
                if twin.is_none() {
                    let mut branch = deal;
                    branch
                        .play(task.action(&view, episode.recorder.action(candidate)))
                        .expect("techniques propose legal actions");
                    episode.branches.push(branch);
                }
            }
            episode.decisions.push(Decision {
                candidates: candidates.clone(),
                seat: view.seat(),
                scale: view.reward_scale(),
            });
            let mut draw = dice.unit() as f32;
            let chosen = candidates
                .zip(softmax(&episode.recorder, first..episode.recorder.len(), weights))
                .find(|&(_, chance)| {
                    draw -= chance;
                    draw < 0.0
                });
            deal = episode.branches[episode.branch_of[chosen.map_or(first, |(candidate, _)| candidate)]];
        }
        episode
    }

    fn grade(mut self, player: &impl Player<G>, weights: &[[f32; 4]], gradient: &mut [[f32; 4]]) {
        let mut scores = vec![Scores::default(); self.branches.len()];
        player.play_out(Rollout::Policy, &mut self.branches, &vec![0; scores.len()], &mut scores);
        for Decision { candidates, seat, scale } in &self.decisions {
            let chances = candidates.clone().zip(softmax(&self.recorder, candidates.clone(), weights));
            let mut values = [0.0; MOST_CANDIDATES];
            let mut mean = 0.0;
            for ((candidate, chance), value) in chances.clone().zip(&mut values) {
                *value = scores[self.branch_of[candidate]][*seat] as f32 / scale
                    - TEMPERATURE * libm::logf(chance.max(1e-20));
                mean += chance * *value;
            }
            for ((candidate, chance), value) in chances.zip(values) {
                for feature in self.recorder.features(candidate) {
                    gradient[usize::from(feature.row)][usize::from(feature.role)] +=
                        chance * (value - mean) * feature.amount;
                }
            }
        }
    }
}

const MOST_CANDIDATES: usize = 16;

fn softmax(recorder: &Recorder, candidates: Range<usize>, weights: &[[f32; 4]]) -> [f32; MOST_CANDIDATES] {
    let mut all = [0.0; MOST_CANDIDATES];
    let chances = &mut all[..candidates.len()];
    chances
        .iter_mut()
        .zip(candidates)
        .for_each(|(chance, candidate)| *chance = recorder.logit(candidate, weights));
    let top = chances.iter().copied().fold(f32::MIN, f32::max);
    chances.iter_mut().for_each(|chance| *chance = libm::expf(*chance - top));
    let total: f32 = chances.iter().sum();
    all.map(|chance| chance / total)
}

/// Steps each weight by its gradient's running mean over its running size, so that rare features learn too.
struct Adam {
    moments: Vec<(f32, f32)>,
    /// What is left of the zeros that the two averages started from.
    start: (f32, f32),
}

impl Adam {
    const DECAY: (f32, f32) = (0.9, 0.995);

    fn new(features: usize) -> Self {
        Self { moments: vec![(0.0, 0.0); 4 * features], start: (1.0, 1.0) }
    }

    fn step(&mut self, weights: &mut [[f32; 4]], gradient: &[[f32; 4]], rate: f32) {
        let (a, b) = Self::DECAY;
        self.start = (self.start.0 * a, self.start.1 * b);
        for ((weight, &slope), (mean, square)) in
            weights.as_flattened_mut().iter_mut().zip(gradient.as_flattened()).zip(&mut self.moments)
        {
            (*mean, *square) = (a * *mean + (1.0 - a) * slope, b * *square + (1.0 - b) * slope * slope);
            *weight += rate * *mean / (1.0 - self.start.0) / ((*square / (1.0 - self.start.1)).sqrt() + 1e-4);
        }
    }
}
