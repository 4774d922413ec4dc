//! `ismcts`: single-observer information-set Monte Carlo tree search.
//!
//! Each iteration walks one tree in one sampled world, choosing among the actions open in that world
//! by how often they were available, and each seat maximises its own score. A reward is how much better
//! the world went than it does when simply rolled out from the root, which takes the luck of the world
//! out of it and leaves an untried action worth 0.

use oudler_engine::{Action, Dice, Kernel, Scores, Seat, View};

use super::race::{Race, Terms};
use super::{BATCH, Candidates, Rollouts, Simulator};
use crate::bots::Bot;
use crate::param::Params;
use crate::{Agent, AgentError, Param, Playable};

/// Each batch of worlds serves this many batches of leaves.
const REUSE: usize = 4;

pub(crate) fn bot<G: Playable>() -> Bot<G> {
    Bot {
        name: "ismcts",
        about: "information-set Monte Carlo tree search, with the policy as its prior",
        params: |variant| {
            super::params::<G>(
                variant,
                [
                    Param::integer(
                        "iterations",
                        1024,
                        (1, 1_000_000),
                        "walks down the tree, each ending in a rollout",
                    ),
                    Param::real(
                        "exploration",
                        2.0,
                        (0.0, 100.0),
                        "how readily little-tried actions are tried, in stakes",
                    ),
                    Param::real(
                        "prior",
                        0.15,
                        (0.0, 10.0),
                        "how strongly the policy steers the seat's own exploration; 0 not at all",
                    ),
                    Param::real("trust", 1.0, (0.0, 10.0), "the same for the other seats"),
                ],
            )
        },
        build: |variant, params, kernel| Box::new(Ismcts::<G>::new(variant, params, kernel)),
    }
}

struct Ismcts<G: Playable> {
    simulator: Simulator<G>,
    iterations: usize,
    /// For the choices before the play, where a tree would add nothing.
    race: Race<G>,
    tree: Tree<G>,
    drawn: Vec<G>,
    leaves: Vec<G>,
    iterations_done: u64,
}

impl<G: Playable> Ismcts<G> {
    fn new(variant: G::Variant, params: &Params, kernel: Kernel) -> Self {
        let iterations = params.integer("iterations") as usize;
        let real = |name| params.real(name) as f32;
        Self {
            simulator: Simulator::with_params(variant, params, kernel),
            iterations,
            race: Race::new(Terms { worlds: iterations.div_ceil(REUSE), ..Terms::default() }),
            tree: Tree {
                nodes: Vec::with_capacity(iterations + 1),
                candidates: Candidates::default(),
                exploration: real("exploration"),
                priors: [real("prior"), real("trust")],
            },
            drawn: Vec::with_capacity(BATCH),
            leaves: Vec::with_capacity(BATCH),
            iterations_done: 0,
        }
    }

    fn search(&mut self, view: &View<'_, G>, dice: &mut Dice) -> Option<G::Action> {
        let Simulator { rollouts, sampler, scratch } = &mut self.simulator;
        let (worlds, stake) = (sampler.worlds(view), G::stake(view));
        let (mut seeds, mut baselines) = ([0; BATCH], [Scores::default(); BATCH]);
        self.tree.clear();
        for batch in 0..self.iterations.div_ceil(BATCH) {
            let count = (self.iterations - batch * BATCH).min(BATCH);
            if batch % REUSE == 0 {
                self.drawn.clear();
                G::draw(rollouts, scratch, &worlds, dice, count, &mut self.drawn);
                seeds.fill_with(|| dice.next_u32());
                self.leaves.clone_from(&self.drawn);
                rollouts.play_out(&mut self.leaves, &seeds[..count], &mut baselines[..count]);
            }
            // Turning the worlds keeps one that serves again from meeting the same turn of the tree.
            self.drawn[..count].rotate_left(1);
            seeds[..count].rotate_left(1);
            baselines[..count].rotate_left(1);
            self.leaves.clear();
            self.leaves.extend_from_slice(&self.drawn[..count]);

            let (mut ends, mut scores) = ([ROOT; BATCH], [Scores::default(); BATCH]);
            for (end, leaf) in ends.iter_mut().zip(&mut self.leaves) {
                *end = self.tree.descend(rollouts, leaf, view.seat());
            }
            rollouts.play_out(&mut self.leaves, &seeds[..count], &mut scores[..count]);
            for ((&end, scores), baseline) in ends[..count].iter().zip(scores).zip(baselines) {
                self.tree.reward(end, |seat| (scores[seat] - baseline[seat]) as f32 / stake);
            }
        }
        self.iterations_done += self.iterations as u64;
        self.tree.favourite()
    }
}

impl<G: Playable> Agent<G> for Ismcts<G> {
    fn act(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, AgentError> {
        let (candidates, mut dice) = (&mut self.tree.candidates, Dice::new(seed));
        self.simulator.rollouts.shortlist(view, candidates);
        if let [only] = **candidates {
            Ok(only.action)
        } else if G::is_card_play(view) {
            Ok(self.search(view, &mut dice).ok_or("a search tries at least one action")?)
        } else {
            Ok(self.race.run(&mut self.simulator, view, candidates, &mut dice).0)
        }
    }

    fn effort(&self) -> u64 {
        self.iterations_done
    }
}

/// The root's place in the arena. It is nobody's child, so it also stands for "no node".
const ROOT: u32 = 0;

#[derive(Clone, Copy, Default)]
struct Node {
    parent: u32,
    first_child: u32,
    sibling: u32,
    /// The action that leads here, and who took it.
    code: u8,
    seat: Seat,
    /// Counted on the way down, so that the leaves of one batch spread out.
    visits: f32,
    available: f32,
    reward: f32,
}

struct Tree<G: Playable> {
    nodes: Vec<Node>,
    candidates: Candidates<G::Action>,
    exploration: f32,
    /// For the searching seat, and for the others.
    priors: [f32; 2],
}

impl<G: Playable> Tree<G> {
    fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.push(Node::default());
    }

    fn children(&self, parent: u32) -> impl Iterator<Item = u32> {
        let link = |node: u32| (node != ROOT).then_some(node);
        std::iter::successors(link(self.nodes[parent as usize].first_child), move |&child| {
            link(self.nodes[child as usize].sibling)
        })
    }

    /// Plays `world` down the tree until it adds a node or the deal ends, and returns the last node.
    /// Forced moves get no node, so lines that differ only in those share their statistics.
    fn descend(&mut self, rollouts: &Rollouts<G>, world: &mut G, searcher: Seat) -> u32 {
        let mut at = ROOT;
        while let Some(view) = world.view() {
            if let Some(forced) = view.legal().forced() {
                world.play_unchecked(forced);
                continue;
            }
            rollouts.shortlist(&view, &mut self.candidates);
            let (seat, prior) = (view.seat(), self.priors[usize::from(view.seat() != searcher)]);
            let (action, child) = self.select(at, seat, prior);
            world.play_unchecked(action);
            let Some(child) = child else { return self.add(at, action, seat) };
            self.nodes[child as usize].visits += 1.0;
            at = child;
        }
        at
    }

    /// The candidate with the highest upper bound, and its node if it has one.
    fn select(&mut self, parent: u32, seat: Seat, prior: f32) -> (G::Action, Option<u32>) {
        let mut known = [ROOT; 128];
        for child in self.children(parent).filter(|&child| self.nodes[child as usize].seat == seat) {
            known[usize::from(self.nodes[child as usize].code % 128)] = child;
        }
        // A rational curve in place of the exponential: as good a prior, and the same on every platform.
        let liking = |shortfall: f32| {
            let root = 1.0 + prior * shortfall / 2.0;
            1.0 / (root * root)
        };
        let total: f32 = self.candidates.iter().map(|candidate| liking(candidate.shortfall)).sum();
        let passes = self.nodes[parent as usize].visits;
        let mut best = (f32::MIN, self.candidates[0].action, None);
        for candidate in self.candidates.iter() {
            let child =
                Some(known[usize::from(candidate.action.code() % 128)]).filter(|&child| child != ROOT);
            let Node { visits, available, reward, .. } = match child {
                Some(child) => {
                    self.nodes[child as usize].available += 1.0;
                    self.nodes[child as usize]
                }
                None => Node { available: passes.max(1.0), ..Node::default() },
            };
            let bound = (reward + self.exploration * liking(candidate.shortfall) / total * available.sqrt())
                / (1.0 + visits);
            if bound > best.0 {
                best = (bound, candidate.action, child);
            }
        }
        self.nodes[ROOT as usize].visits += f32::from(parent == ROOT);
        (best.1, best.2)
    }

    fn add(&mut self, parent: u32, action: G::Action, seat: Seat) -> u32 {
        let node = self.nodes.len() as u32;
        let available = self.nodes[parent as usize].visits;
        let sibling = std::mem::replace(&mut self.nodes[parent as usize].first_child, node);
        self.nodes.push(Node {
            parent,
            sibling,
            code: action.code(),
            seat,
            visits: 1.0,
            available,
            ..Node::default()
        });
        node
    }

    fn reward(&mut self, mut at: u32, gain: impl Fn(Seat) -> f32) {
        while at != ROOT {
            let node = &mut self.nodes[at as usize];
            node.reward += gain(node.seat);
            at = node.parent;
        }
    }

    /// The root's most visited action.
    fn favourite(&self) -> Option<G::Action> {
        let nodes = self.children(ROOT).map(|child| self.nodes[child as usize]);
        G::Action::from_code(
            nodes.max_by(|a, b| a.visits.total_cmp(&b.visits).then(a.reward.total_cmp(&b.reward)))?.code,
        )
    }
}
