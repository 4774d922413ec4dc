//! Flat Monte Carlo. Every candidate meets the same worlds and the same dice, so that luck cancels
//! out of their differences; and one that is clearly losing may be dropped, to give the rest its worlds.

use oudler_engine::{Dice, Scores, View};

use super::candidates::MOST;
use super::{BATCH, Candidate, Simulator};
use crate::Playable;

/// No candidate is dropped on fewer worlds than this.
const PATIENCE: usize = 2 * BATCH;

pub(super) struct Race<G: Playable> {
    /// The worlds for each candidate, if none is dropped.
    pub(super) worlds: usize,
    /// How many standard errors behind the leader a candidate is dropped, or 0 for never.
    drop: f32,
    /// The stakes that one unit of `rule`'s log-odds is worth, added to a candidate's total.
    prior: f32,
    drawn: Vec<G>,
    deals: Vec<G>,
    /// For each pair of candidates, the sum of the squares of their differences.
    spread: Box<[[f32; MOST]; MOST]>,
}

impl<G: Playable> Race<G> {
    pub(super) fn new(worlds: usize, drop: f32, prior: f32) -> Self {
        let batch = || Vec::with_capacity(BATCH);
        Self { worlds, drop, prior, drawn: batch(), deals: batch(), spread: Box::new([[0.0; MOST]; MOST]) }
    }

    /// The best of `candidates`, the earliest on a tie, and the rollouts that it took.
    pub(super) fn run(
        &mut self,
        simulator: &mut Simulator<G>,
        view: &View<'_, G>,
        candidates: &[Candidate<G::Action>],
        dice: &mut Dice,
    ) -> (G::Action, usize) {
        let worlds = simulator.sampler.worlds(view);
        let (mut totals, mut values) = ([0.0; MOST], [[0.0; BATCH]; MOST]);
        for (total, candidate) in totals.iter_mut().zip(candidates) {
            *total = -candidate.shortfall * self.prior * G::stake(view);
        }
        self.spread[..candidates.len()].fill([0.0; MOST]);

        let budget = self.worlds * candidates.len();
        let (mut running, mut seen, mut spent) = (u32::MAX >> (MOST - candidates.len()), 0, 0);
        let mut leader = 0;
        while running.count_ones() > 1 && spent < budget {
            let count = (budget - spent).div_ceil(running.count_ones() as usize).min(BATCH);
            self.drawn.clear();
            self.drawn.extend((0..count).map(|_| worlds.draw(dice)));
            let seeds: [u32; BATCH] = std::array::from_fn(|_| dice.next_u32());
            for c in members(running) {
                self.deals.clone_from(&self.drawn);
                self.deals.iter_mut().for_each(|deal| deal.play_unchecked(candidates[c].action));
                let mut scores = [Scores::default(); BATCH];
                simulator.rollouts.play_out(&mut self.deals, &seeds[..count], &mut scores[..count]);
                values[c] = scores.map(|scores| scores[view.seat()] as f32);
                totals[c] += values[c].iter().sum::<f32>() + candidates[c].correction * count as f32;
                spent += count;
            }
            seen += count;
            leader = members(running).reduce(|a, b| if totals[b] > totals[a] { b } else { a }).unwrap_or(0);
            if self.drop > 0.0 {
                self.add_spread(running, &values);
                if seen >= PATIENCE {
                    running = self.survivors(running, leader, &totals, seen);
                }
            }
        }
        (candidates[leader].action, spent)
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
    fn survivors(&self, running: u32, leader: usize, totals: &[f32; MOST], seen: usize) -> u32 {
        let in_reach = |&c: &usize| {
            let (gap, squares) = (totals[leader] - totals[c], self.spread[leader.min(c)][leader.max(c)]);
            gap * gap < self.drop * self.drop * (squares - gap * gap / seen as f32)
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
