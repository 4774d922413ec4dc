//! Barbu card play: the one policy that `rule` plays by and the searches roll out with. The techniques
//! are the same in every trick contract, and each contract has its own weights for them.

mod follow;
mod lead;
mod reading;
mod rows;

use oudler_engine::barbu::{Policy, RowSight, TrickSight};
use oudler_engine::lanes::{Isa, Word};
use reading::Reading;
pub(super) use rows::offers as row_offers;

use crate::ballot::{Ballot, Vote, Weights};

/// Has every technique that bears on the position make its offer.
#[inline(always)]
pub(super) fn trick_offers<I: Isa>(sight: &TrickSight<'_, I>, ballot: &mut impl Ballot<I>) {
    let table = Reading::new(sight);
    if sight.place == 0 { lead::offers(sight, &table, ballot) } else { follow::offers(sight, &table, ballot) }
}

/// The techniques under one contract's weights, as a policy for the kernel.
pub(super) struct Techniques<'a>(pub(super) &'a Weights);

impl Policy for Techniques<'_> {
    #[inline(always)]
    fn play<I: Isa>(&mut self, sight: &TrickSight<'_, I>, die: Word<I>) -> Word<I> {
        let mut vote = Vote::new(die.isa(), self.0);
        trick_offers(sight, &mut vote);
        vote.winner()
    }

    #[inline(always)]
    fn lay<I: Isa>(&mut self, sight: &RowSight<I>, die: Word<I>) -> Word<I> {
        let mut vote = Vote::new(die.isa(), self.0);
        row_offers(sight, &mut vote);
        vote.winner()
    }
}
