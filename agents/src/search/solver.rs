//! Exact play of an ending with every hand face up: alpha-beta with a transposition table.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use oudler_engine::{ActionSet, Game, Seat};

const SLOTS: usize = 1 << 12;

/// A game between two sides, in which each seat gains just when the rest of its side does.
pub trait TwoSided: Game {
    fn same_side(&self, a: Seat, b: Seat) -> bool;

    /// The legal actions, less any that are equal to another in all but name.
    fn distinct_actions(&self) -> ActionSet<Self::Action>;

    /// A guess at the best action, to try first.
    fn likely_best(&self, actions: ActionSet<Self::Action>) -> Option<Self::Action>;

    /// All that the rest of this deal depends on, for positions worth remembering. It need only tell
    /// apart the positions that one ending can lead to.
    fn key(&self) -> Option<u128>;
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u128,
    ending: u64,
    least: i32,
    most: i32,
}

/// Solves Tarot endings. The time grows about fivefold with each trick.
///
/// ```
/// use oudler_agents::Solver;
/// use oudler_engine::tarot::{Setup, Tarot, Variant};
/// use oudler_engine::{Dice, Game, Seat};
///
/// let mut dice = Dice::new(1);
/// let mut deal = Tarot::deal(Setup::new(Variant::FOUR, Seat::new(0))?, &mut dice);
/// while deal.public().tricks_left() > 4 {
///     deal.play(deal.legal().choose(&mut dice).unwrap())?;
/// }
/// let mut solver = Solver::default();
/// assert_eq!(Seat::all(4).map(|seat| solver.solve(&deal, seat)).sum::<i32>(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solver<G> {
    table: Vec<Entry>,
    /// Counts the endings solved, so that the table never needs clearing.
    ending: u64,
    /// Once this is set, it returns at once with a meaningless score.
    pub(crate) stop: Option<Arc<AtomicBool>>,
    game: std::marker::PhantomData<G>,
}

impl<G> Default for Solver<G> {
    fn default() -> Self {
        Self { table: Vec::new(), ending: 0, stop: None, game: std::marker::PhantomData }
    }
}

impl<G: TwoSided> Solver<G> {
    /// The final score of `seat` if both sides play perfectly from here, seeing every card.
    /// The sides must be settled, so the deal must have reached the play of the cards.
    pub fn solve(&mut self, deal: &G, seat: Seat) -> i32 {
        self.table.resize(SLOTS, Entry::default());
        self.ending += 1;
        self.search(&mut { *deal }, seat, i32::MIN, i32::MAX)
    }

    /// The value if it lies between `alpha` and `beta`, and otherwise a bound on that side of them.
    fn search(&mut self, deal: &mut G, seat: Seat, mut alpha: i32, mut beta: i32) -> i32 {
        let mut actions = deal.distinct_actions();
        while let Some(forced) = actions.forced().filter(|_| deal.key().is_none()) {
            deal.play_unchecked(forced);
            actions = deal.distinct_actions();
        }
        let Some(mover) = deal.to_move() else { return deal.scores().map_or(0, |scores| scores[seat]) };

        let known = deal.key().map(|key| self.recall(key));
        if let Some(Entry { least, most, .. }) = known {
            if self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed)) {
                return 0;
            } else if least >= beta || least == most {
                return least;
            } else if most <= alpha {
                return most;
            }
            (alpha, beta) = (alpha.max(least), beta.min(most));
        }

        let (window, maximises) = ((alpha, beta), deal.same_side(mover, seat));
        let mut best = if maximises { i32::MIN } else { i32::MAX };
        while let Some(action) = deal.likely_best(actions).filter(|_| alpha < beta) {
            actions = actions.without(action);
            let mut next = *deal;
            next.play_unchecked(action);
            let value = self.search(&mut next, seat, alpha, beta);
            if maximises {
                (best, alpha) = (best.max(value), alpha.max(value));
            } else {
                (best, beta) = (best.min(value), beta.min(value));
            }
        }

        if let Some(known) = known {
            let least = if best > window.0 { best } else { known.least };
            let most = if best < window.1 { best } else { known.most };
            self.table[slot(known.key)] = Entry { least, most, ..known };
        }
        best
    }

    fn recall(&self, key: u128) -> Entry {
        let entry = self.table[slot(key)];
        let unknown = Entry { key, ending: self.ending, least: i32::MIN, most: i32::MAX };
        if (entry.key, entry.ending) == (key, self.ending) { entry } else { unknown }
    }
}

fn slot(key: u128) -> usize {
    let folded = (key as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (key >> 64) as u64;
    (folded.wrapping_mul(0xD6E8_FEB8_6659_FD93) >> (64 - SLOTS.ilog2())) as usize
}
