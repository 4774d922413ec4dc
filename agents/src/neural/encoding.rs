//! What the networks need to know of a game.

use oudler_engine::{BySeat, Dice, Game, Seat, View};

use super::inputs::{Batch, Part};

/// The expected terms of a deal's final score. Scores are linear in them, so they can be averaged.
pub(super) type Forecast = [f32; 4];

/// The most piles that a belief places cards in, and the most suits that it reads.
pub(super) const MOST_HOLDERS: usize = 5;
pub(super) const MOST_SUITS: usize = 6;

/// A game that networks play. The methods that encode must be `#[inline(always)]`, so that they count bits with the
/// kernel's instructions. A change to what they write needs a new version of the inputs.
pub(crate) trait Encoded: Game {
    const PARTS: &'static [Part];
    const BELIEF: Beliefs;

    /// Appends the actions to choose among: one of each run of equals, and only one where that is plainly right.
    fn candidates(view: &View<'_, Self>, actions: &mut Vec<Self::Action>);

    /// The points that `action` is worth in later deals.
    fn bonus(_: &View<'_, Self>, _: Self::Action) -> f32 {
        0.0
    }

    /// Adds a choice among two or more of its candidates, and returns the part that makes it.
    fn encode_choice(view: &View<'_, Self>, actions: &[Self::Action], batch: &mut Batch) -> &'static Part;

    /// Whether the value can judge it, as between two tricks.
    fn is_quiet(&self) -> bool;

    /// Adds a quiet deal, and returns the part that judges it.
    fn encode_deal(&self, batch: &mut Batch) -> &'static Part;

    /// The forecast for a quiet deal from the value's `answers`.
    fn forecast(&self, answers: &Forecast) -> Forecast;

    /// The answers that would give this `forecast`.
    fn answers(&self, forecast: &Forecast) -> Forecast;

    /// What a finished deal came to.
    fn result(&self) -> Forecast;

    /// The scores that a forecast means, in a deal that is quiet or over.
    fn expected_scores(&self, forecast: &Forecast) -> BySeat<f32>;

    /// The chance that a forecast gives the taker's contract, in a game that has one to make.
    fn chance_made(_: &Forecast) -> f32 {
        0.0
    }

    /// What the history says of the unseen cards.
    fn evidence(view: &View<'_, Self>) -> Evidence;

    /// A deal to learn from, in the variant of `setup`.
    fn practice(setup: Self::Setup, dice: &mut Dice) -> (Self, Origin);

    /// How many times as often as usual the belief should learn from this turn. Among shuffled deals it must depend on
    /// what every seat knows and nothing else, or the belief would be biased.
    fn emphasis(_: &View<'_, Self>, _: Origin) -> f64 {
        1.0
    }
}

/// How a deal for practice was made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Shuffled,
    /// With a contract imposed on it.
    Imposed,
    /// With a strong hand for this seat, so that rare contracts and bonuses come up.
    Stacked(Seat),
}

/// The belief of one game.
pub(crate) struct Beliefs {
    pub(super) part: Part,
    /// For each of its suits, the index of the first card and the bits of them all from there.
    pub(super) suits: &'static [(u32, u32)],
    pub(super) holders: usize,
    /// How many of the inputs of a position, and of a suit, come from the [`Evidence`].
    pub(super) evidence: [usize; 2],
}

impl Beliefs {
    /// The cards that a suit has room for.
    pub(super) const RANKS: usize = 14;

    pub(super) const fn new(
        index: usize,
        suits: &'static [(u32, u32)],
        holders: usize,
        evidence: [usize; 2],
    ) -> Self {
        let part = Part {
            index,
            name: "belief",
            task: super::inputs::Task::Belief,
            position: (evidence[0] + 2 + 2 * holders).next_multiple_of(4),
            suits: suits.len(),
            suit: (evidence[1] + 3 * Self::RANKS + (Self::RANKS + 3) * holders).next_multiple_of(4),
            candidate: 4,
            outputs: holders * Self::RANKS,
        };
        Self { part, suits, holders, evidence }
    }
}

/// The inputs of a belief that stay the same while it places cards.
#[derive(Clone)]
pub(crate) struct Evidence {
    /// For each holder, its place in [`Piles`](oudler_engine::Piles), if the game has that many.
    pub(super) piles: [Option<usize>; MOST_HOLDERS],
    /// The cards that each has played.
    pub(super) played: [u128; MOST_HOLDERS],
    pub(super) position: [u8; 96],
    pub(super) suits: [[u8; 128]; MOST_SUITS],
}

impl Evidence {
    pub(super) fn new(piles: [Option<usize>; MOST_HOLDERS]) -> Self {
        Self { piles, played: [0; _], position: [0; _], suits: [[0; _]; _] }
    }
}
