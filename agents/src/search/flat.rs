//! Flat Monte Carlo with common random numbers. Every candidate meets the same worlds and the same seeds,
//! so that luck cancels out of their differences; and one that is clearly losing may be dropped, to give
//! the rest its worlds.

use oudler_engine::{Dice, Game, View};

use super::root::{Root, SearchResult};
use crate::agent::AgentError;
use crate::evaluator::{BATCH, Candidate, Evaluator, MOST};

/// The usual [`Flat::glance`].
pub(super) const GLANCE: usize = 2 * BATCH;
/// The value gets the deals of several candidates at once, up to this many: a network is faster with more.
const LEAVES: usize = 2 * BATCH;

pub(super) struct Flat<G> {
    /// The worlds for each candidate, if none is dropped.
    pub(super) worlds: usize,
    /// How much that grows with each further share that rides on the seat.
    pub(super) focus: f32,
    /// How many standard errors behind the leader a candidate is dropped, or 0 for never.
    pub(super) drop: f32,
    /// No candidate is dropped on fewer worlds than this, or than an eighth of its share.
    pub(super) glance: usize,
    /// The points that a candidate must stand to gain on the leader, at its most hopeful, to be kept.
    pub(super) slack: f32,
    /// The reward scales that one unit of the policy's logit adds to a candidate's total.
    pub(super) prior: f32,
    drawn: Vec<G>,
    deals: Vec<G>,
    /// For each pair of candidates, the sum of the squares of their differences.
    squares: Box<[[f32; MOST]; MOST]>,
}

impl<G: Game> Flat<G> {
    /// Each candidate meets `worlds` worlds, and only its score counts.
    pub(super) fn new(worlds: usize) -> Self {
        let (drawn, deals) = (Vec::with_capacity(BATCH), Vec::with_capacity(LEAVES));
        Self {
            worlds,
            focus: 0.0,
            drop: 0.0,
            glance: GLANCE,
            slack: 0.0,
            prior: 0.0,
            drawn,
            deals,
            squares: Box::new([[0.0; MOST]; MOST]),
        }
    }

    /// Compares the root's candidates. The earliest wins a tie, and a lone one is not simulated.
    pub(super) fn run<'a>(
        &mut self,
        root: &'a mut Root<G>,
        view: &View<'_, G>,
        dice: &mut Dice,
    ) -> Result<SearchResult<'a, G::Action>, AgentError> {
        if let [only] = *root.candidates {
            return Ok(root.report(only.action, |_, _| (0, 0.0)));
        }
        let Root { evaluator, sampler, candidates, .. } = root;
        let worlds = sampler.worlds(view);
        // `totals` rank the candidates; `sums` are the same without the priors and bonuses.
        let (mut totals, mut sums, mut visits) = ([0.0; MOST], [0.0; MOST], [0; MOST]);
        let mut values = [[0.0; BATCH]; MOST];
        for (total, candidate) in totals.iter_mut().zip(candidates.iter()) {
            *total = candidate.logit * self.prior * view.reward_scale();
        }
        self.squares[..candidates.len()].fill([0.0; MOST]);

        let focus = 1.0 + self.focus * (view.shares() - 1) as f32;
        let budget = (self.worlds as f32 * focus) as usize * candidates.len();
        evaluator.belief.begin(&worlds, dice, budget / candidates.len())?;
        let (mut running, mut seen, mut spent) = (u32::MAX >> (MOST - candidates.len()), 0, 0);
        let mut leader = 0;
        while running.count_ones() > 1 && spent < budget {
            let count = (budget - spent).div_ceil(running.count_ones() as usize).min(self.glance.min(BATCH));
            evaluator.draw(&worlds, dice, count, &mut self.drawn)?;
            let seeds = std::array::from_fn(|_| dice.next_u32());
            self.simulate(evaluator, view, candidates, running, &seeds, &mut values)?;
            for c in members(running) {
                let sum = values[c].iter().sum::<f32>();
                sums[c] += sum;
                totals[c] += sum + candidates[c].bonus * count as f32;
                visits[c] += count as u32;
                spent += count;
            }
            seen += count;
            leader = members(running).reduce(|a, b| if totals[b] > totals[a] { b } else { a }).unwrap_or(0);
            if self.drop > 0.0 {
                self.add_squares(running, &values);
                if seen >= self.glance.max(self.worlds / 8) {
                    running = self.survivors(running, leader, [&totals, &sums], seen);
                }
            }
        }
        let best = candidates[leader].action;
        Ok(root.report(best, |c, _| (visits[c], sums[c])))
    }

    /// Writes what each `running` candidate is worth in each drawn world, padded with zeros.
    fn simulate(
        &mut self,
        evaluator: &mut Evaluator<G>,
        view: &View<'_, G>,
        candidates: &[Candidate<G::Action>],
        running: u32,
        seeds: &[u32; BATCH],
        values: &mut [[f32; BATCH]; MOST],
    ) -> Result<(), AgentError> {
        let (count, mut repeated, mut waiting) = (self.drawn.len(), [0; LEAVES], running);
        repeated.chunks_exact_mut(count).for_each(|these| these.copy_from_slice(&seeds[..count]));
        while waiting != 0 {
            let group = members(waiting).take(LEAVES / count).fold(0, |group, c| group | 1 << c);
            self.deals.clear();
            for c in members(group) {
                self.deals.extend_from_slice(&self.drawn);
                self.deals
                    .iter_mut()
                    .rev()
                    .take(count)
                    .for_each(|deal| deal.play_unchecked(candidates[c].action));
            }
            let found = evaluator.evaluate(view, &mut self.deals, &repeated)?;
            for (c, found) in members(group).zip(found.chunks(count)) {
                values[c] = std::array::from_fn(|n| found.get(n).map_or(0.0, |value| value[view.seat()]));
            }
            waiting -= group;
        }
        Ok(())
    }

    fn add_squares(&mut self, running: u32, values: &[[f32; BATCH]; MOST]) {
        for a in members(running) {
            for b in members(running >> a << a) {
                self.squares[a][b] +=
                    values[a].iter().zip(values[b]).map(|(x, y)| (x - y) * (x - y)).sum::<f32>();
            }
        }
    }

    /// The leader, and those within reach of it. One that has never differed from it is no rival.
    fn survivors(&self, running: u32, leader: usize, [totals, sums]: [&[f32; MOST]; 2], seen: usize) -> u32 {
        let in_reach = |&c: &usize| {
            let gap = totals[leader] - totals[c] + self.slack * seen as f32;
            let squares = self.squares[leader.min(c)][leader.max(c)];
            let difference = sums[leader] - sums[c];
            gap * gap < self.drop * self.drop * (squares - difference * difference / seen as f32)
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
