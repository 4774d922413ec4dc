//! The policy's priors for the views that a tree search meets. Most come up again, so each is asked for once.

use oudler_engine::Action;

use crate::evaluator::{BATCH, Candidate, MOST};

/// Once so many priors are kept, they are forgotten, which costs only time.
const ROOM: usize = 1 << 16;

/// A hash of all that tells a view from the others of one search.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Key(u64);

impl Key {
    /// That of the view at the root. An empty slot has the default.
    pub(super) const ROOT: Self = Self(1);

    #[inline]
    pub(super) fn with(self, value: u64) -> Self {
        let product = u128::from(self.0 ^ value ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
        Self(product as u64 ^ (product >> 64) as u64)
    }

    #[inline]
    pub(super) fn with_cards(self, bits: u128) -> Self {
        self.with(bits as u64).with((bits >> 64) as u64)
    }
}

/// Where one view's priors are kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

pub(super) struct Priors {
    /// A newer view takes the slot of an older one.
    table: Vec<(Key, Span)>,
    /// The code of each candidate, with its share of the exploration.
    shares: Vec<(u8, f32)>,
}

impl Priors {
    pub(super) fn new() -> Self {
        Self { table: Vec::new(), shares: Vec::with_capacity(ROOM + BATCH * MOST) }
    }

    /// Starts afresh, for a search of so many `iterations`.
    pub(super) fn clear(&mut self, iterations: usize) {
        self.table.clear();
        self.table.resize((4 * iterations).next_power_of_two().min(ROOM), Default::default());
        self.shares.clear();
    }

    /// Makes room for a batch of views, which may outdate every earlier span.
    #[inline]
    pub(super) fn make_room(&mut self) {
        if self.shares.len() > ROOM {
            self.table.fill(Default::default());
            self.shares.clear();
        }
    }

    #[inline]
    fn slot(&self, key: Key) -> usize {
        key.0 as usize & (self.table.len() - 1)
    }

    /// The span of the view with this `key`, and whether it is known at all.
    #[inline]
    pub(super) fn find(&self, key: Key) -> (Span, bool) {
        let (found, span) = self.table[self.slot(key)];
        (span, found == key)
    }

    /// Shares `exploration` among the `candidates` of a view, the more unevenly the higher `prior` is.
    #[inline]
    pub(super) fn add(
        &mut self,
        key: Key,
        candidates: &[Candidate<impl Action>],
        [exploration, prior]: [f32; 2],
    ) -> Span {
        let (start, mut total) = (self.shares.len(), 0.0);
        self.shares.extend(candidates.iter().map(|candidate| {
            // A rational curve in place of the exponential: as good a prior, and the same on every platform.
            let root = 1.0 - prior * candidate.logit / 2.0;
            let weight = 1.0 / (root * root);
            total += weight;
            (candidate.action.code(), weight)
        }));
        self.shares[start..].iter_mut().for_each(|(_, weight)| *weight = exploration * *weight / total);
        let (span, slot) = (Span { start: start as u32, end: self.shares.len() as u32 }, self.slot(key));
        self.table[slot] = (key, span);
        span
    }

    #[inline]
    pub(super) fn get(&self, span: Span) -> &[(u8, f32)] {
        &self.shares[span.start as usize..span.end as usize]
    }
}

#[cfg(test)]
mod tests {
    use oudler_engine::tarot::Action::{Chelem, NoChelem};

    use super::*;

    #[test]
    fn a_view_gets_its_own_priors_or_none_however_many_have_come_since() {
        let (mut priors, mut known) = (Priors::new(), 0);
        priors.clear(ROOM);
        let key = |n: usize| Key::default().with(n as u64);
        let list =
            [(Chelem, 0.0), (NoChelem, -2.0)].map(|(action, logit)| Candidate { action, logit, bonus: 0.0 });
        for n in 0..2 * ROOM {
            priors.make_room();
            priors.add(key(n), &list, [5.0 * n as f32, 1.0]);
            let earlier = n.saturating_sub(1000);
            if let (span, true) = priors.find(key(earlier)) {
                let share = earlier as f32;
                assert_eq!(priors.get(span), [(Chelem.code(), 4.0 * share), (NoChelem.code(), share)]);
                known += 1;
            }
        }
        assert!(known > ROOM && priors.shares.len() <= ROOM + 2, "{known}");
    }
}
