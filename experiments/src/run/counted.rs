//! What a run needs to know of a game.

use std::fmt::{Debug, Display};

use oudler_agents::{Playable, Unknown};
use oudler_engine::{BySeat, Dice, Scores, Seat};

use super::{Book, Ledger};

use crate::record::Recorded;
use crate::report::Sheet;

/// A whole win, in parts that any tie among four divides.
pub(crate) const WIN: u8 = 12;

/// A game that a [`Run`](super::Run) can play. Every game of the engine is one.
#[expect(private_bounds, reason = "the methods are no promise to other crates")]
pub trait Counted: Playable + Counting {}

impl<G: Counting> Counted for G {}

/// How a game is dealt and counted. A *game* here is the deals that are won or lost together, and so
/// make one independent sample: in Tarot, a single deal.
pub(crate) trait Counting: Recorded {
    /// What can be imposed on every deal.
    type Contract: Copy + Debug + Display + Send + Sync + 'static;

    /// The cells in each bot's part of the [`Ledger`].
    const CELLS: usize;

    fn contracts(variant: Self::Variant) -> &'static [Self::Contract];

    /// The name of its rules, if there is a choice.
    fn rules(_: Self::Variant) -> Option<&'static str> {
        None
    }

    fn with_rules(variant: Self::Variant, name: &str) -> Result<Self::Variant, Unknown> {
        Err(Unknown::new(format!("rules of {}", variant.into()), name, [""; 0]))
    }

    /// The deals in a game.
    fn span(variant: Self::Variant, imposed: Option<Self::Contract>) -> u64;

    /// The first deal of a game, ready for its first free action.
    fn open(variant: Self::Variant, imposed: Option<Self::Contract>, dealer: Seat, dice: &mut Dice) -> Self;

    /// Deal `step`, from 0, of the game in which this finished deal came just before.
    fn follow(&self, step: usize, dice: &mut Dice) -> Self;

    /// Enters in the book this finished deal, which began as `dealt`.
    fn count(&self, dealt: &Self, scores: &Scores, book: &mut Book<'_>);

    /// Each seat's share of a [`WIN`] in the game that this deal ended, unless it was never played.
    fn wins(&self, totals: &Scores) -> Option<BySeat<u8>>;

    /// The contract of this finished deal, and the part that `seat` had in it.
    fn part(&self, seat: Seat) -> [&'static str; 2];

    /// What the ledger says of the bots with these names.
    fn sheets(variant: Self::Variant, ledger: &Ledger, names: &[&str]) -> Vec<Sheet>;
}
