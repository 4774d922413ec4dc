//! Tarot card play: the one policy that `rule` plays by and the searches roll out with.

mod follow;
mod lead;
pub(super) mod reading;
pub(super) mod sure;
mod trick;
mod trump;

use oudler_engine::lanes::{Flag, Isa, Word};
use oudler_engine::tarot::{Policy, Sight};

use crate::heuristic::features::{Argmax, Scorer, Weights};
use reading::{EXCUSE, FIRST_TRUMP, PETIT, Reading};

/// Has every technique that bears on the position propose its candidates. With `sure`, a hand that cannot
/// lose a trick has only one.
#[inline(always)]
pub(crate) fn propose<I: Isa>(sight: &Sight<'_, I>, sure: bool, scorer: &mut impl Scorer<I>) {
    let reading = Reading::new(sight);
    let (free, mut open) = (sight.led.is(Sight::<I>::FREE), sight.led.isa().flag(true));
    if sure {
        let (card, is_sure) = sure::cash(sight);
        scorer.submit(card, is_sure);
        open = !is_sure;
    }
    open &= !spend_the_excuse(sight, &reading, open, scorer);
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
    open: Flag<I>,
    scorer: &mut impl Scorer<I>,
) -> Flag<I> {
    let isa = sight.led.isa();
    let due = open
        & isa.flag(sight.fft)
        & sight.tricks_left.is(2)
        & (sight.hand.trumps & (EXCUSE | PETIT)).is(EXCUSE)
        & !reading.sweeping;
    scorer.submit(isa.word(FIRST_TRUMP + 21), due);
    due
}

/// The techniques under some weights.
#[derive(Clone, Debug)]
pub(crate) struct CardPlay {
    pub(crate) weights: Weights,
    /// Whether sure tricks are cashed as such.
    pub(crate) sure: bool,
}

impl CardPlay {
    /// How far the card at `index` falls short of the best, in weights.
    #[inline(always)]
    pub(super) fn regret<I: Isa>(&self, sight: &Sight<'_, I>, index: Word<I>) -> Word<I> {
        let mut argmax = Argmax::new(index.isa(), &self.weights).watching(index);
        propose(sight, self.sure, &mut argmax);
        argmax.regret()
    }
}

impl Policy for &CardPlay {
    #[inline(always)]
    fn choose<I: Isa>(&mut self, sight: &Sight<'_, I>, die: Word<I>) -> Word<I> {
        if !sight.tricks_left.gt(1).anywhere() {
            return sight.legal.choose(die);
        }
        let mut argmax = Argmax::new(die.isa(), &self.weights);
        propose(sight, self.sure, &mut argmax);
        argmax.action()
    }
}
