//! A batch of iterations on their way down the tree.

use std::hint::select_unpredictable;

use oudler_engine::{Action, ActionSet, Game, Seat, Worlds};

use super::priors::{Key, Priors, Span};
use super::tree::{Cursor, Tree};
use crate::agent::AgentError;
use crate::evaluator::{BATCH, Candidates, Evaluator};

pub(super) struct Walk<G: Game> {
    pub(super) tree: Tree,
    pub(super) leaves: Vec<G>,
    pub(super) exploration: f32,
    /// How strongly the policy steers the searching seat, and the others.
    pub(super) steering: [f32; 2],
    priors: Priors,
    lists: [Candidates<G::Action>; BATCH],
}

/// An iteration that is still on its way.
#[derive(Clone, Copy, Default)]
struct Walker {
    leaf: usize,
    /// Of the actions since the root.
    path: Key,
    /// The seat to move, and the key and the priors of its view.
    seat: Seat,
    key: Key,
    priors: Span,
}

impl<G: Game> Walk<G> {
    pub(super) fn new(exploration: f32, steering: [f32; 2]) -> Self {
        let (leaves, lists) =
            (Vec::with_capacity(BATCH), std::array::from_fn(|_| Candidates::new(ActionSet::EMPTY)));
        Self { tree: Tree::default(), leaves, exploration, steering, priors: Priors::new(), lists }
    }

    /// Starts afresh, for a search of so many `iterations`.
    pub(super) fn clear(&mut self, iterations: usize) {
        self.tree.clear(iterations);
        self.priors.clear(iterations);
    }

    /// Plays each leaf down the tree until it adds a node or its deal ends. They go a level at a time, so
    /// that the policy gets a batch; and as a node is only touched from the level above it, and in order,
    /// the tree grows just as it would under one leaf after another.
    pub(super) fn descend(
        &mut self,
        evaluator: &mut Evaluator<G>,
        worlds: &Worlds<'_, G>,
        root_candidates: &Candidates<G::Action>,
    ) -> Result<[Cursor; BATCH], AgentError> {
        self.priors.make_room();
        let (seat, key) = (worlds.view().seat(), Key::ROOT);
        let priors = match self.priors.find(key) {
            (priors, true) => priors,
            _ => self.priors.add(key, root_candidates, [self.exploration, self.steering[0]]),
        };
        let mut walkers: [_; BATCH] =
            std::array::from_fn(|leaf| Walker { leaf, seat, priors, ..Walker::default() });
        let (mut cursors, mut count) = ([Cursor::default(); BATCH], self.leaves.len());
        while count > 0 {
            let mut steps = [(0, false); BATCH];
            for (step, walker) in steps.iter_mut().zip(&walkers[..count]) {
                *step =
                    self.tree.descend(&mut cursors[walker.leaf], walker.seat, self.priors.get(walker.priors));
            }
            for (place, &(code, is_new)) in steps[..std::mem::take(&mut count)].iter().enumerate() {
                let mut walker = walkers[place];
                let goes_on = walker.play(&mut self.leaves[walker.leaf], code, is_new);
                walkers[count] = walker;
                count += usize::from(goes_on);
            }
            self.find_priors(evaluator, worlds, &mut walkers[..count])?;
        }
        Ok(cursors)
    }

    /// Gives each of `walkers` the priors of its view, and asks the policy about the new ones.
    fn find_priors(
        &mut self,
        evaluator: &mut Evaluator<G>,
        worlds: &Worlds<'_, G>,
        walkers: &mut [Walker],
    ) -> Result<(), AgentError> {
        self.priors.make_room();
        let (mut new, mut count) = ([0; BATCH], 0);
        for (place, walker) in walkers.iter_mut().enumerate() {
            let deal = &self.leaves[walker.leaf];
            // A seat that has made a discard knows which cards are in no hand.
            let held = Seat::all(deal.seats()).fold(0, |held, seat| held | deal.hand(seat).bits());
            let held = select_unpredictable(worlds.discarder() == Some(walker.seat), held, 0);
            walker.key = walker.path.with_cards(deal.hand(walker.seat).bits()).with_cards(held);
            let (priors, is_known) = self.priors.find(walker.key);
            (walker.priors, new[count]) = (priors, place);
            count += usize::from(!is_known);
        }
        if count == 0 {
            return Ok(());
        }
        let mut views = [*worlds.view(); BATCH];
        let found = new[..count].iter().filter_map(|&place| self.leaves[walkers[place].leaf].view());
        views.iter_mut().zip(found).for_each(|(view, found)| *view = found);
        evaluator.rate(&views[..count], &mut self.lists)?;
        for (&place, list) in new[..count].iter().zip(&self.lists) {
            let walker = &mut walkers[place];
            let steering = self.steering[usize::from(walker.seat != worlds.view().seat())];
            walker.priors = self.priors.add(walker.key, list, [self.exploration, steering]);
        }
        Ok(())
    }
}

impl Walker {
    /// Plays the action of this `code` and, unless it `is_last`, any forced moves after it. Those get no node, so that
    /// lines which differ only in them share their statistics. Tells whether a choice comes next.
    #[inline]
    fn play<G: Game>(&mut self, deal: &mut G, code: u8, is_last: bool) -> bool {
        let mut next = G::Action::from_code(code);
        while let Some(action) = next {
            deal.play_unchecked(action);
            self.path = self.path.with(action.code().into());
            next = deal.legal().forced().filter(|_| !is_last);
        }
        self.seat = deal.to_move().unwrap_or_default();
        !is_last & deal.to_move().is_some()
    }
}
