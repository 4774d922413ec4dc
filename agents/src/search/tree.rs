//! The tree of an information-set search, in an arena.

use std::hint::select_unpredictable;

use oudler_engine::{Action, Seat};

use crate::evaluator::Candidate;

/// The root's place in the arena. It is nobody's child, so it also stands for "no node".
const ROOT: u32 = 0;
/// The index has at least this many slots for each node, so that a search of it seldom meets another.
const SLOTS: usize = 8;

#[derive(Clone, Copy, Default)]
struct Node {
    edge: Edge,
    /// Counted on the way down, as a virtual loss is, so that the leaves of one batch spread out.
    visits: u32,
    /// How often its action was legal when its parent was visited.
    available: u32,
    reward: f32,
}

/// What leads to a node: its parent, who acted there, and the code of the action.
#[derive(Clone, Copy, Default, PartialEq)]
struct Edge(u32);

impl Edge {
    #[inline]
    fn new(parent: u32, seat: Seat, code: u8) -> Self {
        Self(parent << 11 | (seat.index() as u32) << 8 | u32::from(code))
    }

    #[inline]
    fn parent(self) -> u32 {
        self.0 >> 11
    }

    #[inline]
    fn code(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    fn seat(self) -> Seat {
        Seat::new((self.0 >> 8 & 7) as _)
    }
}

/// Where one iteration has got to.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    node: u32,
    /// The node's visits once this iteration had reached it. Later ones may have reached it since.
    visits: u32,
}

#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    len: u32,
    /// The iterations so far. The root's own node stays without visits or reward.
    passes: u32,
    /// A hash table of the nodes by their edges, with linear probing.
    index: Vec<u32>,
}

impl Tree {
    /// Starts afresh, with room for `iterations` nodes, which is less than 2²¹.
    pub(super) fn clear(&mut self, iterations: usize) {
        self.nodes.clear();
        self.nodes.resize(iterations + 1, Node::default());
        self.index.clear();
        self.index.resize((SLOTS * iterations).next_power_of_two(), ROOT);
        (self.len, self.passes) = (1, 0);
    }

    /// The slot of the index that has the node of `edge`, or that is free for it.
    #[inline]
    fn slot(&self, edge: Edge) -> usize {
        // Siblings lie close together.
        let mut slot = (u64::from(edge.0 >> 8).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize
            + usize::from(edge.code());
        loop {
            slot &= self.index.len() - 1;
            let node = self.index[slot];
            if node.min(self.nodes[node as usize].edge.0 ^ edge.0) == 0 {
                return slot;
            }
            slot += 1;
        }
    }

    /// Moves `cursor` down by the one of `candidates` that has the highest upper bound, in the manner of PUCT. Each is
    /// the code of an action, and its share of the exploration. Returns that code, and whether its node is new.
    #[inline]
    pub(super) fn descend(
        &mut self,
        cursor: &mut Cursor,
        seat: Seat,
        candidates: &[(u8, f32)],
    ) -> (u8, bool) {
        let (parent, at_root) = (cursor.node, u32::from(cursor.node == ROOT));
        let passes = select_unpredictable(parent == ROOT, self.passes, cursor.visits);
        self.passes += at_root;
        let (mut best, mut chosen) = (f32::MIN, usize::MAX);
        for &(code, share) in candidates {
            // No branch could be foreseen here, so the root stands in for an untried action.
            let slot = self.slot(Edge::new(parent, seat, code));
            let child = self.index[slot];
            let node = &mut self.nodes[child as usize];
            node.available = select_unpredictable(child == ROOT, passes.max(1), node.available + 1);
            let bound = (node.reward + share * (node.available as f32).sqrt()) / (1 + node.visits) as f32;
            let leads = (bound > best) | (chosen == usize::MAX);
            chosen = select_unpredictable(leads, slot << 8 | usize::from(code), chosen);
            best = if bound > best { bound } else { best };
        }
        let (code, slot) = (chosen as u8, chosen >> 8);
        let (child, edge) = (&mut self.index[slot], Edge::new(parent, seat, code));
        let is_new = *child == ROOT;
        // The next free node is made ready whether or not it is needed, which costs less than a branch.
        self.nodes[self.len as usize] = Node { edge, available: passes + at_root, ..Node::default() };
        *child = select_unpredictable(is_new, self.len, *child);
        self.len += u32::from(is_new);
        let node = &mut self.nodes[*child as usize];
        node.visits += 1;
        *cursor = Cursor { node: *child, visits: node.visits };
        (code, is_new)
    }

    /// Credits each node from `cursor` up with the `gain` of the seat that chose it.
    #[inline]
    pub(super) fn back_up(&mut self, cursor: Cursor, gain: impl Fn(Seat) -> f32) {
        let mut at = cursor.node;
        while at != ROOT {
            let node = &mut self.nodes[at as usize];
            node.reward += gain(node.edge.seat());
            at = node.edge.parent();
        }
    }

    /// How many more visits the most visited of the root's `candidates` has than any other.
    pub(super) fn lead(&self, seat: Seat, candidates: &[Candidate<impl Action>]) -> usize {
        let (mut most, mut next) = (0, 0);
        for candidate in candidates {
            let child = self.index[self.slot(Edge::new(ROOT, seat, candidate.action.code()))];
            let visits = self.nodes[child as usize].visits;
            (most, next) = (most.max(visits), next.max(most.min(visits)));
        }
        (most - next) as usize
    }

    /// Each action tried at the root, the latest first, with its visits and its total reward.
    pub(super) fn root_actions<A: Action>(&self) -> impl Iterator<Item = (A, u32, f32)> {
        let nodes = self.nodes[1..self.len as usize].iter().rev().filter(|node| node.edge.parent() == ROOT);
        nodes.filter_map(|node| Some((A::from_code(node.edge.code())?, node.visits, node.reward)))
    }
}
