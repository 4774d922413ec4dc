//! Several deals in a row, such as a whole game of Barbu.

use std::num::NonZeroUsize;

use crate::{Game, Scores, Seat, Streams};

/// Deals that follow one another by the rules, with their running totals. In Barbu the contracts and the
/// doubles owed carry over, and in Tarot the deal passes to the next seat.
///
/// ```
/// use oudler_engine::barbu::{Barbu, Variant};
/// use oudler_engine::{Dice, Game, Seat};
///
/// let (mut series, mut dice) = (Barbu::whole_game(Variant::Classic, Seat::new(0), 7, 0)?, Dice::new(1));
/// while !series.is_over() {
///     match series.deal().legal().choose(&mut dice) {
///         Some(action) => series.deal_mut().play(action)?,
///         None => assert!(series.advance()),
///     }
/// }
/// assert_eq!((series.number(), series.totals().iter().sum::<i32>()), (27, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[doc(alias("whole game", "match", "partie"))]
pub struct Series<G> {
    deal: G,
    streams: Streams,
    seed: u64,
    number: u64,
    /// The deals before the current one, and after it.
    done: usize,
    left: usize,
    /// The totals of the deals before the current one.
    earlier: Scores,
}

impl<G: Game> Series<G> {
    /// `deals` deals that open with `setup`. They take the cards that `seed` gives its deals from number
    /// `first` on. In short Barbu the later contracts go by a deal's place in the series, whichever the
    /// first was, and from the seventh on each is the suite.
    #[inline]
    pub fn new(setup: G::Setup, deals: NonZeroUsize, seed: u64, first: u64) -> Self {
        let streams = Streams::new(seed, first);
        let deal = G::deal(setup, &mut streams.cards());
        let earlier = Scores::filled(deal.seats(), 0);
        Self { deal, streams, seed, number: first, done: 0, left: deals.get() - 1, earlier }
    }

    /// The current deal.
    #[inline]
    pub fn deal(&self) -> &G {
        &self.deal
    }

    /// The current deal, to play in.
    #[inline]
    pub fn deal_mut(&mut self) -> &mut G {
        &mut self.deal
    }

    /// The random streams of the current deal.
    #[inline]
    pub fn streams(&self) -> Streams {
        self.streams
    }

    /// The number of the current deal among those of the seed.
    #[inline]
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Each seat's total over the finished deals.
    #[inline]
    pub fn totals(&self) -> Scores {
        let Some(scores) = self.deal.scores() else { return self.earlier };
        Scores::from_fn(scores.len(), |seat: Seat| self.earlier[seat] + scores[seat])
    }

    /// Whether its last deal is over.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.left == 0 && self.deal.to_move().is_none()
    }

    /// Moves on to the next deal and returns true, if the current one is over and is not the last.
    #[inline]
    pub fn advance(&mut self) -> bool {
        self.deal.to_move().is_none() && self.skip()
    }

    /// The same from a deal whose play has only begun, which settles the next. Its scores are left out of the totals.
    #[doc(hidden)]
    #[inline]
    pub fn skip(&mut self) -> bool {
        if self.left == 0 {
            return false;
        }
        self.earlier = self.totals();
        (self.number, self.done, self.left) = (self.number.wrapping_add(1), self.done + 1, self.left - 1);
        self.streams = Streams::new(self.seed, self.number);
        self.deal = G::deal(self.deal.setup_after(self.done), &mut self.streams.cards());
        true
    }
}
