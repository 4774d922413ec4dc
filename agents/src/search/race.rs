//! Flat Monte Carlo. Every candidate meets the same worlds and the same dice, so that luck cancels
//! out of their differences; and one that is clearly losing may be dropped, to give the rest its worlds.

use oudler_engine::{Dice, Scores, View};

use super::candidates::MOST;
use super::{BATCH, Candidate, Rollouts, Simulator};
use crate::Playable;

/// No candidate is dropped on fewer worlds than this, or than an eighth of its share.
const PATIENCE: usize = 2 * BATCH;

/// How a race is run.
#[derive(Clone, Copy, Default)]
pub(super) struct Terms {
    /// The worlds for each candidate, if none is dropped.
    pub(super) worlds: usize,
    /// How much that grows with each further share that rides on the seat.
    pub(super) focus: f32,
    /// How many standard errors behind the leader a candidate is dropped, or 0 for never.
    pub(super) drop: f32,
    /// The stakes that one unit of `rule`'s log-odds is worth, added to a candidate's total.
    pub(super) prior: f32,
}

pub(super) struct Race<G: Playable> {
    terms: Terms,
    drawn: Vec<G>,
    deals: Vec<G>,
    /// For each pair of candidates, the sum of the squares of their differences.
    spread: Box<[[f32; MOST]; MOST]>,
}

impl<G: Playable> Race<G> {
    pub(super) fn new(terms: Terms) -> Self {
        let batch = || Vec::with_capacity(BATCH);
        Self { terms, drawn: batch(), deals: batch(), spread: Box::new([[0.0; MOST]; MOST]) }
    }

    /// The best of `candidates`, the earliest on a tie, and the rollouts that it took.
    pub(super) fn run(
        &mut self,
        simulator: &mut Simulator<G>,
        view: &View<'_, G>,
        candidates: &[Candidate<G::Action>],
        dice: &mut Dice,
    ) -> (G::Action, usize) {
        let Simulator { rollouts, sampler, scratch } = simulator;
        let worlds = sampler.worlds(view);
        let (mut totals, mut values) = ([0.0; MOST], [[0.0; BATCH]; MOST]);
        // `totals` rank the candidates; `sums` are the same without the priors and corrections.
        let mut sums = [0.0; MOST];
        for (total, candidate) in totals.iter_mut().zip(candidates) {
            *total = -candidate.shortfall * self.terms.prior * G::stake(view);
        }
        self.spread[..candidates.len()].fill([0.0; MOST]);

        let focus = 1.0 + self.terms.focus * (G::shares(view) - 1) as f32;
        let budget = (self.terms.worlds as f32 * focus) as usize * candidates.len();
        let (mut running, mut seen, mut spent) = (u32::MAX >> (MOST - candidates.len()), 0, 0);
        let mut leader = 0;
        while running.count_ones() > 1 && spent < budget {
            let count = (budget - spent).div_ceil(running.count_ones() as usize).min(BATCH);
            self.drawn.clear();
            G::draw(rollouts, scratch, &worlds, dice, count, &mut self.drawn);
            let seeds: [u32; BATCH] = std::array::from_fn(|_| dice.next_u32());
            for c in members(running) {
                values[c] = self.values(rollouts, scratch, view, candidates[c].action, &seeds[..count]);
                let sum = values[c].iter().sum::<f32>();
                sums[c] += sum;
                totals[c] += sum + candidates[c].correction * count as f32;
                spent += count;
            }
            seen += count;
            leader = members(running).reduce(|a, b| if totals[b] > totals[a] { b } else { a }).unwrap_or(0);
            if self.terms.drop > 0.0 {
                self.add_spread(running, &values);
                if seen >= PATIENCE.max(self.terms.worlds / 8) {
                    running = self.survivors(running, leader, [&totals, &sums], seen);
                }
            }
        }
        (candidates[leader].action, spent)
    }

    /// What `action` scores in each of the drawn worlds, padded with zeros.
    fn values(
        &mut self,
        rollouts: &Rollouts<G>,
        scratch: &mut G::Scratch,
        view: &View<'_, G>,
        action: G::Action,
        seeds: &[u32],
    ) -> [f32; BATCH] {
        self.deals.clone_from(&self.drawn);
        self.deals.iter_mut().for_each(|deal| deal.play_unchecked(action));
        let mut values = [0.0; BATCH];
        let solved = self.deals.iter().map_while(|deal| G::solve(rollouts, scratch, view, deal));
        if solved.zip(&mut values).map(|(score, value)| *value = score as f32).count() > 0 {
            return values;
        }
        let mut scores = [Scores::default(); BATCH];
        rollouts.play_out(&mut self.deals, seeds, &mut scores[..seeds.len()]);
        scores.map(|scores| scores[view.seat()] as f32)
    }

    fn add_spread(&mut self, running: u32, values: &[[f32; BATCH]; MOST]) {
        for a in members(running) {
            for b in members(running >> a << a) {
                self.spread[a][b] +=
                    values[a].iter().zip(values[b]).map(|(x, y)| (x - y) * (x - y)).sum::<f32>();
            }
        }
    }

    /// The leader, and those within reach of it. One that has never differed from it is no rival.
    fn survivors(&self, running: u32, leader: usize, [totals, sums]: [&[f32; MOST]; 2], seen: usize) -> u32 {
        let in_reach = |&c: &usize| {
            let (gap, squares) = (totals[leader] - totals[c], self.spread[leader.min(c)][leader.max(c)]);
            let difference = sums[leader] - sums[c];
            gap * gap < self.terms.drop * self.terms.drop * (squares - difference * difference / seen as f32)
        };
        members(running).filter(in_reach).fold(1 << leader, |set, c| set | 1 << c)
    }
}

fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}
