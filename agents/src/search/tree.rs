//! The tree of an information-set search, in an arena.

use std::hint::select_unpredictable;

use oudler_engine::{Action, Seat};

use crate::evaluator::{Candidate, MOST};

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
    /// Counted on the way down, as a virtual loss is, so that the leaves of one batch spread out.
    visits: f32,
    /// How often its action was legal when its parent was visited.
    available: f32,
    reward: f32,
}

/// Where one iteration has got to.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    node: u32,
    /// The node's visits once this iteration had reached it. Later ones may have reached it since.
    visits: f32,
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    /// Scratch: the node of each candidate of the step at hand, by the code of its action.
    by_code: [u32; 256],
}

impl Tree {
    pub(super) fn new() -> Self {
        Self { nodes: Vec::new(), by_code: [ROOT; 256] }
    }

    /// Starts afresh, with room for `iterations` nodes.
    pub(super) fn clear(&mut self, iterations: usize) {
        self.nodes.clear();
        self.nodes.reserve(iterations + 1);
        self.nodes.push(Node::default());
    }

    fn children(&self, parent: u32) -> impl Iterator<Item = u32> {
        let link = |node: u32| (node != ROOT).then_some(node);
        std::iter::successors(link(self.nodes[parent as usize].first_child), move |&child| {
            link(self.nodes[child as usize].sibling)
        })
    }

    /// Moves `cursor` down by the one of `candidates` that has the highest upper bound, in the manner of
    /// PUCT. Returns that action, and whether its node is new.
    #[inline]
    pub(super) fn descend<A: Action>(
        &mut self,
        cursor: &mut Cursor,
        seat: Seat,
        candidates: &[Candidate<A>],
        [exploration, prior]: [f32; 2],
    ) -> (A, bool) {
        let Cursor { node: parent, visits: mut passes } = *cursor;
        if parent == ROOT {
            passes = self.nodes[ROOT as usize].visits;
            self.nodes[ROOT as usize].visits += 1.0;
        }
        // A rational curve in place of the exponential: as good a prior, and the same on every platform.
        let (mut weights, mut total) = ([0.0; MOST], 0.0);
        for (weight, candidate) in weights.iter_mut().zip(candidates) {
            let root = 1.0 - prior * candidate.logit / 2.0;
            *weight = 1.0 / (root * root);
            total += *weight;
            self.by_code[usize::from(candidate.action.code())] = ROOT;
        }
        let mut child = self.nodes[parent as usize].first_child;
        while child != ROOT {
            let node = &self.nodes[child as usize];
            if node.seat == seat {
                self.by_code[usize::from(node.code)] = child;
            }
            child = node.sibling;
        }
        let (mut best, untried) = ((f32::MIN, 0), [0.0, passes.max(1.0), 0.0]);
        for (n, (candidate, weight)) in candidates.iter().zip(&weights).enumerate() {
            // No branch could be foreseen here. The root's own `available` means nothing, so it may count up too.
            let child = self.by_code[usize::from(candidate.action.code())];
            let node = &mut self.nodes[child as usize];
            node.available += 1.0;
            let tried = [node.visits, node.available, node.reward];
            let [visits, available, reward] = select_unpredictable(child == ROOT, untried, tried);
            let bound = (reward + exploration * weight / total * available.sqrt()) / (1.0 + visits);
            best = (best.0.max(bound), select_unpredictable(bound > best.0, n, best.1));
        }
        let action = candidates[best.1].action;
        let child = self.by_code[usize::from(action.code())];
        let node = if child == ROOT {
            self.add(parent, action, seat, passes + f32::from(parent == ROOT))
        } else {
            child
        };
        self.nodes[node as usize].visits += 1.0;
        *cursor = Cursor { node, visits: self.nodes[node as usize].visits };
        (action, child == ROOT)
    }

    fn add(&mut self, parent: u32, action: impl Action, seat: Seat, available: f32) -> u32 {
        let node = self.nodes.len() as u32;
        let sibling = std::mem::replace(&mut self.nodes[parent as usize].first_child, node);
        self.nodes.push(Node { parent, sibling, code: action.code(), seat, available, ..Node::default() });
        node
    }

    /// Credits each node from `cursor` up with the `gain` of the seat that chose it.
    #[inline]
    pub(super) fn back_up(&mut self, cursor: Cursor, gain: impl Fn(Seat) -> f32) {
        let mut at = cursor.node;
        while at != ROOT {
            let node = &mut self.nodes[at as usize];
            node.reward += gain(node.seat);
            at = node.parent;
        }
    }

    /// Each action tried at the root, with its visits and its total reward.
    pub(super) fn root_actions<A: Action>(&self) -> impl Iterator<Item = (A, f32, f32)> {
        let nodes = self.children(ROOT).map(|child| self.nodes[child as usize]);
        nodes.filter_map(|node| Some((A::from_code(node.code)?, node.visits, node.reward)))
    }
}
