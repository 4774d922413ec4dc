//! Policy iteration. At each decision of a self-played deal, every offer is played out in the true
//! deal under the current weights; the weights then move so that a softmax over the offers expects a
//! better score.

use std::ops::{DerefMut, Range};

use oudler_engine::{Dice, Kernel, Scores, View};

use super::Recorder;
use super::sheet::quantize;
use crate::Playable;
use crate::ballot::Weights;
use crate::param::Params;
use crate::search::Rollouts;

const DEALS_PER_STEP: usize = 128;
const FIRST_RATE: f32 = 0.08;
/// The stakes that one unit of log-odds should stand for. It keeps the merits on one scale, which the
/// searches rely on, and keeps close offers in the running.
const TEMPERATURE: f32 = 0.012;

/// The deals and decisions that one set of weights is fitted on.
pub(crate) trait Course<G: Playable> {
    fn deal(&self, dice: &mut Dice) -> G;
    fn weights<'a>(&self, advisor: &'a mut G::Advisor) -> &'a mut Weights;
    fn offers(&self, view: &View<'_, G>, recorder: &mut Recorder);
    fn action(&self, view: &View<'_, G>, offered: u8) -> G::Action;
}

/// Improves `weights` over `deals` deals, and returns rollouts that play by the result.
pub(crate) fn improve<G: Playable>(
    course: &impl Course<G>,
    variant: G::Variant,
    mut weights: impl DerefMut<Target = [[f32; 4]]>,
    deals: usize,
) -> Rollouts<G> {
    let mut rollouts = Rollouts::<G>::new(variant, &Params(G::rule_params(variant)), Kernel::best());
    let (mut dice, mut adam) = (Dice::new(deals as u64), Adam::new(weights.len()));
    let mut lesson = Lesson {
        recorder: Recorder::default(),
        decisions: Vec::new(),
        branches: Vec::new(),
        branch_of: Vec::new(),
    };
    let steps = deals.div_ceil(DEALS_PER_STEP);
    for step in 0..=steps {
        let installed = course.weights(&mut rollouts.advisor);
        for (term, row) in weights.iter().enumerate() {
            (0..4).for_each(|role| installed.set(term, role, quantize(row[role])));
        }
        let mut gradient = vec![[0.0; 4]; weights.len()];
        for _ in 0..DEALS_PER_STEP {
            lesson.play(course, &rollouts, &weights, &mut dice);
            lesson.grade(&rollouts, &weights, &mut gradient);
        }
        adam.step(&mut weights, &gradient, FIRST_RATE * (steps - step) as f32 / steps.max(1) as f32);
    }
    rollouts
}

struct Decision {
    offers: Range<usize>,
    seat: oudler_engine::Seat,
    stake: f32,
}

/// One deal's decisions, with the deal as it would stand after each distinct offer.
struct Lesson<G> {
    recorder: Recorder,
    decisions: Vec<Decision>,
    branches: Vec<G>,
    /// For each offer, its branch.
    branch_of: Vec<usize>,
}

impl<G: Playable> Lesson<G> {
    fn play(
        &mut self,
        course: &impl Course<G>,
        rollouts: &Rollouts<G>,
        weights: &[[f32; 4]],
        dice: &mut Dice,
    ) {
        self.recorder.clear();
        self.decisions.clear();
        self.branches.clear();
        self.branch_of.clear();
        let mut deal = course.deal(dice);
        while let Some(view) = deal.view() {
            let first = self.recorder.len();
            if view.legal().forced().is_none() {
                course.offers(&view, &mut self.recorder);
            }
            let offers = first..self.recorder.len();
            if offers.is_empty() {
                deal.play_unchecked(
                    view.legal()
                        .forced()
                        .unwrap_or_else(|| G::advise(&rollouts.advisor, rollouts.kernel, &view)),
                );
                continue;
            }
            for offer in offers.clone() {
                let twin =
                    (first..offer).find(|&other| self.recorder.action(other) == self.recorder.action(offer));
                self.branch_of.push(twin.map_or(self.branches.len(), |twin| self.branch_of[twin]));
                if twin.is_none() {
                    let mut branch = deal;
                    branch
                        .play(course.action(&view, self.recorder.action(offer)))
                        .expect("techniques offer legal actions");
                    self.branches.push(branch);
                }
            }
            self.decisions.push(Decision {
                offers: offers.clone(),
                seat: view.seat(),
                stake: G::stake(&view),
            });
            let mut draw = dice.unit() as f32;
            let chosen = offers.zip(softmax(&self.recorder, first..self.recorder.len(), weights)).find(
                |&(_, chance)| {
                    draw -= chance;
                    draw < 0.0
                },
            );
            deal = self.branches[self.branch_of[chosen.map_or(first, |(offer, _)| offer)]];
        }
    }

    fn grade(&mut self, rollouts: &Rollouts<G>, weights: &[[f32; 4]], gradient: &mut [[f32; 4]]) {
        let mut scores = vec![Scores::default(); self.branches.len()];
        rollouts.play_out(&mut self.branches, &vec![0; scores.len()], &mut scores);
        for Decision { offers, seat, stake } in &self.decisions {
            let chances = offers.clone().zip(softmax(&self.recorder, offers.clone(), weights));
            let mut values = [0.0; MOST_OFFERS];
            let mut mean = 0.0;
            for ((offer, chance), value) in chances.clone().zip(&mut values) {
                *value = scores[self.branch_of[offer]][*seat] as f32 / stake
                    - TEMPERATURE * libm::logf(chance.max(1e-20));
                mean += chance * *value;
            }
            for ((offer, chance), value) in chances.zip(values) {
                for term in self.recorder.terms(offer) {
                    gradient[usize::from(term.row)][usize::from(term.role)] +=
                        chance * (value - mean) * term.amount;
                }
            }
        }
    }
}

const MOST_OFFERS: usize = 16;

fn softmax(recorder: &Recorder, offers: Range<usize>, weights: &[[f32; 4]]) -> [f32; MOST_OFFERS] {
    let mut all = [0.0; MOST_OFFERS];
    let chances = &mut all[..offers.len()];
    chances.iter_mut().zip(offers).for_each(|(chance, offer)| *chance = recorder.merit(offer, weights));
    let top = chances.iter().copied().fold(f32::MIN, f32::max);
    chances.iter_mut().for_each(|chance| *chance = libm::expf(*chance - top));
    let total: f32 = chances.iter().sum();
    all.map(|chance| chance / total)
}

/// Steps each weight by its gradient's running mean over its running size, so that rare terms learn too.
struct Adam {
    moments: Vec<(f32, f32)>,
    /// What is left of the zeros that the two averages started from.
    start: (f32, f32),
}

impl Adam {
    const DECAY: (f32, f32) = (0.9, 0.995);

    fn new(terms: usize) -> Self {
        Self { moments: vec![(0.0, 0.0); 4 * terms], start: (1.0, 1.0) }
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
