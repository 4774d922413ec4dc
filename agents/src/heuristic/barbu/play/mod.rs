//! Barbu card play: the one policy that `rule` plays by and the searches roll out with. The techniques
//! are the same in every trick contract, and each contract has its own weights for them.

mod follow;
mod lead;
mod reading;
mod rows;

use oudler_engine::barbu::{Policy, RowSight, TrickSight};
use oudler_engine::lanes::{Isa, Word};
use reading::Reading;
pub(super) use rows::propose as propose_rows;

use crate::heuristic::features::{Argmax, Scorer, Weights};

/// Has every technique that bears on the position propose its candidates.
#[inline(always)]
pub(super) fn propose_tricks<I: Isa>(sight: &TrickSight<'_, I>, scorer: &mut impl Scorer<I>) {
    let reading = Reading::new(sight);
    if sight.place == 0 {
        lead::propose(sight, &reading, scorer)
    } else {
        follow::propose(sight, &reading, scorer)
    }
}

/// The techniques under one contract's weights, as a policy for the kernel.
pub(super) struct OnLanes<'a>(pub(super) &'a Weights);

impl Policy for OnLanes<'_> {
    #[inline(always)]
    fn play<I: Isa>(&mut self, sight: &TrickSight<'_, I>, die: Word<I>) -> Word<I> {
        let mut argmax = Argmax::new(die.isa(), self.0);
        propose_tricks(sight, &mut argmax);
        argmax.action()
    }

    #[inline(always)]
    fn lay<I: Isa>(&mut self, sight: &RowSight<I>, die: Word<I>) -> Word<I> {
        let mut argmax = Argmax::new(die.isa(), self.0);
        propose_rows(sight, &mut argmax);
        argmax.action()
    }
}
