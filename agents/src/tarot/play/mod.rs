//! Tarot card play: the one policy that `rule` plays by and the searches roll out with.

mod follow;
mod lead;
mod reading;
mod trump;

use oudler_engine::lanes::{Isa, Word};
use oudler_engine::tarot::{Policy, Sight};
use reading::Reading;

use crate::ballot::{Ballot, Vote, Weights};

/// Has every technique that bears on the position make its offer.
#[inline(always)]
pub(super) fn offers<I: Isa>(sight: &Sight<'_, I>, ballot: &mut impl Ballot<I>) {
    let table = Reading::new(sight);
    let free = sight.led.is(Sight::<I>::FREE);
    if sight.place < 2 && free.anywhere() {
        lead::offers(sight, &table, free, ballot);
    }
    if sight.place > 0 {
        follow::offers(sight, &table, !free, ballot);
    }
}

/// The techniques under some weights, as a policy for the kernel.
pub(super) struct Techniques<'a>(pub(super) &'a Weights);

impl Policy for Techniques<'_> {
    #[inline(always)]
    fn choose<I: Isa>(&mut self, sight: &Sight<'_, I>, die: Word<I>) -> Word<I> {
        let mut vote = Vote::new(die.isa(), self.0);
        offers(sight, &mut vote);
        vote.winner()
    }
}
