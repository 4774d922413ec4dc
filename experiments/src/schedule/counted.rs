//! What a run needs to know of a game.

use std::fmt::{Debug, Display};

use oudler_agents::Playable;
use oudler_engine::{BySeat, DealError, Scores, Seat, Series, Unknown};

use super::{Book, Ledger};
use crate::record::Recorded;
use crate::sheet::Sheet;

/// A game that a [`Run`](crate::run::Run) can play. Every game of the engine is one.
#[doc(alias = "stats")]
#[expect(private_bounds, reason = "the methods are no promise to other crates")]
pub trait Counted: Playable + Stats {}

impl<G: Stats> Counted for G {}

/// How a game is dealt and counted. A *sample* is the deals that are won or lost together, and so are
/// independent of the others: a whole game of Barbu, or a single deal of Tarot.
pub(crate) trait Stats: Recorded {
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

    /// The deals in a sample.
    fn span(variant: Self::Variant, imposed: Option<Self::Contract>) -> u64;

    /// The points that a seat gains or loses by a decision of the gravest kind. A sequential test waits for
    /// differences of this size.
    fn swing(variant: Self::Variant, imposed: Option<Self::Contract>) -> f64;

    /// The deals of one sample, on the cards that `seed` gives from deal number `first` on, and ready for
    /// the first free action.
    fn series(
        variant: Self::Variant,
        imposed: Option<Self::Contract>,
        dealer: Seat,
        seed: u64,
        first: u64,
    ) -> Series<Self>;

    /// The cards of a `listed` deal, likewise ready. It keeps its dealer and, unless one is imposed, its contracts.
    fn redeal(
        variant: Self::Variant,
        imposed: Option<Self::Contract>,
        listed: &Self,
    ) -> Result<Self, DealError>;

    /// Enters in the book this finished deal, which began as `dealt`.
    fn count(&self, dealt: &Self, scores: &Scores, book: &mut Book<'_>);

    /// Each seat's share of a [`WIN`](super::WIN) in the sample that this deal ended, unless it was never played.
    fn wins(&self, totals: &Scores) -> Option<BySeat<u8>>;

    /// The contract of this finished deal, and the part that `seat` had in it.
    fn role(&self, seat: Seat) -> [&'static str; 2];

    /// What an export adds of `seat` in this finished deal: its bid, oudlers, trumps and count, and the card points and
    /// the margin.
    fn facts(&self, _: Seat) -> [String; 6] {
        Default::default()
    }

    /// The number and the name of each part that an edge is split into. No number is over 15.
    fn parts(variant: Self::Variant) -> Vec<(usize, &'static str)>;

    /// All that [`Stats::part`] needs to know of `seat` in this finished deal.
    fn situation(&self, seat: Seat) -> u8;

    /// The part under which a seat's two tables count, if it had these situations at them.
    fn part(situations: [u8; 2]) -> usize;

    /// What the ledger says of the bots with these names.
    fn sheets(variant: Self::Variant, ledger: &Ledger, names: &[&str]) -> Vec<Sheet>;

    /// The table of contracts for the first screen, from those sheets.
    fn overview(sheets: &[Sheet], names: &[&str]) -> Sheet;
}
