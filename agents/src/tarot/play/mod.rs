//! Tarot card play: the one policy that `rule` plays by and the searches roll out with.

mod follow;
mod lead;
pub(super) mod reading;
mod trump;

use oudler_engine::lanes::{Flag, Isa, Word};
use oudler_engine::tarot::{Policy, Sight};
use reading::{EXCUSE, FIRST_TRUMP, PETIT, Reading};

use crate::ballot::{Ballot, Vote, Weights};

/// Has every technique that bears on the position make its offer.
#[inline(always)]
pub(super) fn offers<I: Isa>(sight: &Sight<'_, I>, ballot: &mut impl Ballot<I>) {
    let table = Reading::new(sight);
    let (free, open) = (sight.led.is(Sight::<I>::FREE), !spend_the_excuse(sight, &table, ballot));
    if sight.place < 2 && free.anywhere() {
        lead::offers(sight, &table, open & free, ballot);
    }
    if sight.place > 0 {
        follow::offers(sight, &table, open & !free, ballot);
    }
}

/// The last trick takes the Excuse, so it goes on the one before, unless a chelem or the petit is at
/// stake. Returns where that leaves no choice.
#[inline(always)]
fn spend_the_excuse<I: Isa>(
    sight: &Sight<'_, I>,
    table: &Reading<I>,
    ballot: &mut impl Ballot<I>,
) -> Flag<I> {
    let isa = sight.led.isa();
    let due = isa.flag(sight.fft)
        & sight.tricks_left.is(2)
        & (sight.hand.trumps & (EXCUSE | PETIT)).is(EXCUSE)
        & !table.sweeping;
    ballot.cast(isa.word(FIRST_TRUMP + 21), due);
    due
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
