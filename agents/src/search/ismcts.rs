//! Single-observer information-set Monte Carlo tree search.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use oudler_engine::{BySeat, Dice, Game, View};

use super::flat::Flat;
use super::root::{Root, Search, SearchResult, within};
use super::walk::Walk;
use crate::agent::{Agent, AgentError};
use crate::evaluator::{BATCH, Evaluator};

/// Each batch of worlds serves this many batches of leaves.
const REUSE: usize = 4;

/// Single-observer information-set Monte Carlo tree search, the search of `ismcts`. A setting out of its
/// range is brought to the nearest end.
///
/// Each iteration walks one tree in one sampled world, choosing among the actions open in that world by
/// how often they were available, and each seat maximises its own score. A reward is how much better the
/// leaf's value is than that of the same world at the root, which takes the luck of the world out of it and
/// leaves an untried action worth 0. An action's value is the mean value at the root plus its mean reward.
///
/// The most visited action is taken. [`Agent::act`] stops once no other could catch up with it, and
/// [`Search::search`] goes on to the end.
pub struct Ismcts<G: Game> {
    root: Root<G>,
    /// For the choices before the play, where a tree would add nothing.
    flat: Flat<G>,
    walk: Walk<G>,
    iterations: usize,
    drawn: Vec<G>,
    iterations_done: u64,
}

impl<G: Game> Ismcts<G> {
    pub(crate) const ITERATIONS: i32 = 1024;
    pub(crate) const EXPLORATION: f64 = 2.0;
    pub(crate) const PRIOR: f64 = 0.15;
    pub(crate) const TRUST: f64 = 1.0;

    /// The search at the defaults of `ismcts`.
    pub fn new(evaluator: Evaluator<G>) -> Self {
        let walk = Walk::new(Self::EXPLORATION as f32, [Self::PRIOR as f32, Self::TRUST as f32]);
        let (root, drawn) = (Root::new(evaluator), Vec::with_capacity(BATCH));
        Self { root, flat: Flat::new(1), walk, iterations: 1, drawn, iterations_done: 0 }
            .iterations(Self::ITERATIONS as usize)
    }

    /// Walks down the tree this many times, from 1 to a million.
    #[must_use]
    pub fn iterations(mut self, iterations: usize) -> Self {
        self.iterations = iterations.clamp(1, 1_000_000);
        self.flat.worlds = self.iterations.div_ceil(REUSE);
        self
    }

    /// How readily little-tried actions are tried, in [reward scales](View::reward_scale) from 0 to 100.
    #[must_use]
    pub fn exploration(mut self, exploration: f64) -> Self {
        self.walk.exploration = within(exploration, 100.0);
        self
    }

    /// How strongly the policy steers the seat's own exploration, from 0 to 10.
    #[must_use]
    pub fn prior(mut self, prior: f64) -> Self {
        self.walk.steering[0] = within(prior, 10.0);
        self
    }

    /// The same for the other seats.
    #[must_use]
    pub fn trust(mut self, trust: f64) -> Self {
        self.walk.steering[1] = within(trust, 10.0);
        self
    }

    /// Whether to search the choices before the play too, by flat Monte Carlo. By default the policy
    /// makes them.
    #[must_use]
    pub fn all_phases(mut self, all: bool) -> Self {
        self.root.all_phases = all;
        self
    }

    /// Unless it searches `in_full`, it stops when the iterations that are left could not change the choice.
    fn run(
        &mut self,
        view: &View<'_, G>,
        seed: u64,
        in_full: bool,
    ) -> Result<SearchResult<'_, G::Action>, AgentError> {
        let mut dice = Dice::new(seed);
        self.root.open(view, seed)?;
        if self.root.candidates.len() == 1 || !view.is_card_play() {
            return self.flat.run(&mut self.root, view, &mut dice);
        }
        let baseline = self.grow(view, &mut dice, in_full)?;
        let tried = || self.walk.tree.root_actions();
        let most_visited = tried().max_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));
        Ok(self.root.report(most_visited.ok_or("a search tries at least one action")?.0, |_, action| {
            let (_, visits, reward) = tried().find(|found| found.0 == action).unwrap_or((action, 0, 0.0));
            (visits, visits as f32 * baseline + reward * view.reward_scale())
        }))
    }

    /// Grows the tree, and returns the seat's mean value at the root.
    fn grow(&mut self, view: &View<'_, G>, dice: &mut Dice, in_full: bool) -> Result<f32, AgentError> {
        let (Root { evaluator, sampler, candidates, .. }, walk) = (&mut self.root, &mut self.walk);
        let (worlds, scale) = (sampler.worlds(view), view.reward_scale());
        let (mut seeds, mut baselines, mut total) = ([0; BATCH], [BySeat::default(); BATCH], 0.0);
        let (mut order, mut done) = ([0; BATCH], 0);
        evaluator.belief.begin(&worlds, dice, self.iterations.div_ceil(REUSE))?;
        walk.clear(self.iterations);
        for batch in 0..self.iterations.div_ceil(BATCH) {
            let count = (self.iterations - done).min(BATCH);
            if batch % REUSE == 0 {
                evaluator.draw(&worlds, dice, count, &mut self.drawn)?;
                seeds.fill_with(|| dice.next_u32());
                walk.leaves.clone_from(&self.drawn);
                baselines = evaluator.evaluate(view, &mut walk.leaves, &seeds)?;
                order = std::array::from_fn(|n| n);
            }
            // Each iteration sees the visits of those before it in the batch, so its place there sways its
            // path. A world that serves again takes another place.
            order[..count].rotate_left(1);
            seeds[..count].rotate_left(1);
            baselines[..count].rotate_left(1);
            walk.leaves.clear();
            order[..count].iter().for_each(|&n| walk.leaves.extend_from_slice(&self.drawn[n..=n]));

            let cursors = walk.descend(evaluator, &worlds, candidates)?;
            let values = evaluator.evaluate(view, &mut walk.leaves, &seeds)?;
            for ((&cursor, value), baseline) in cursors[..count].iter().zip(&values).zip(&baselines) {
                walk.tree.back_up(cursor, |seat| (value[seat] - baseline[seat]) / scale);
                total += f64::from(baseline[view.seat()]);
            }
            done += count;
            if !in_full && walk.tree.lead(view.seat(), candidates) > self.iterations - done {
                break;
            }
        }
        self.iterations_done += done as u64;
        Ok((total / done as f64) as f32)
    }
}

impl<G: Game> Search<G> for Ismcts<G> {
    fn search(&mut self, view: &View<'_, G>, seed: u64) -> Result<SearchResult<'_, G::Action>, AgentError> {
        self.run(view, seed, true)
    }
}

impl<G: Game> Agent<G> for Ismcts<G> {
    fn act(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, AgentError> {
        Ok(self.run(view, seed, false)?.best)
    }

    fn stop_on(&mut self, flag: Arc<AtomicBool>) {
        self.root.evaluator.stop_on(flag);
    }

    fn effort(&self) -> u64 {
        self.iterations_done
    }
}
