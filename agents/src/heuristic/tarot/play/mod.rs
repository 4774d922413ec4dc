//! Tarot card play: the one policy that `rule` plays by and the searches roll out with.

mod follow;
mod lead;
pub(super) mod reading;
mod trick;
mod trump;

use oudler_engine::lanes::{Flag, Isa, Word};
use oudler_engine::tarot::{Policy, Sight};

use crate::heuristic::features::{Argmax, Scorer, Weights};
use reading::{EXCUSE, FIRST_TRUMP, PETIT, Reading};

/// Has every technique that bears on the position propose its candidates.
#[inline(always)]
pub(crate) fn propose<I: Isa>(sight: &Sight<'_, I>, scorer: &mut impl Scorer<I>) {
    let reading = Reading::new(sight);
    let (free, open) = (sight.led.is(Sight::<I>::FREE), !spend_the_excuse(sight, &reading, scorer));
    if sight.place < 2 && free.anywhere() {
        lead::propose(sight, &reading, open & free, scorer);
    }
    if sight.place > 0 {
        follow::propose(sight, &reading, open & !free, scorer);
    }
}

/// The last trick takes the Excuse, so it goes on the one before, unless a chelem or the petit is at
/// stake. Returns where that leaves no choice.
#[inline(always)]
fn spend_the_excuse<I: Isa>(
    sight: &Sight<'_, I>,
    reading: &Reading<I>,
    scorer: &mut impl Scorer<I>,
) -> Flag<I> {
    let isa = sight.led.isa();
    let due = isa.flag(sight.fft)
        & sight.tricks_left.is(2)
        & (sight.hand.trumps & (EXCUSE | PETIT)).is(EXCUSE)
        & !reading.sweeping;
    scorer.submit(isa.word(FIRST_TRUMP + 21), due);
    due
}

/// The techniques under some weights, as a policy for the kernel.
pub(super) struct OnLanes<'a>(pub(super) &'a Weights);

impl Policy for OnLanes<'_> {
    #[inline(always)]
    fn choose<I: Isa>(&mut self, sight: &Sight<'_, I>, die: Word<I>) -> Word<I> {
        let mut argmax = Argmax::new(die.isa(), self.0);
        propose(sight, &mut argmax);
        argmax.action()
    }
}
