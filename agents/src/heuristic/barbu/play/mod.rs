//! Barbu card play: the one policy that `rule` plays by and the searches roll out with. The techniques
//! are the same in every trick contract, and each contract has its own weights for them.

mod follow;
mod lead;
mod reading;
mod rows;
pub(super) mod sure;

use oudler_engine::barbu::{Contract, Policy, RowSight, TrickSight};
use oudler_engine::lanes::{Isa, Word};
use reading::Reading;
pub(super) use rows::propose as propose_rows;

use crate::heuristic::features::{Argmax, Scorer, Weights};

/// Has every technique that bears on the position propose its candidates. With `sure`, a leader that cannot
/// lose a trick at trumps has only one.
#[inline(always)]
pub(super) fn propose_tricks<I: Isa>(sight: &TrickSight<'_, I>, sure: bool, scorer: &mut impl Scorer<I>) {
    let reading = Reading::new(sight);
    if sight.place == 0 {
        let mut open = sight.trump.isa().flag(true);
        if sure && sight.contract == Contract::Trumps {
            let (card, is_sure) = sure::cash(sight);
            scorer.submit(card, is_sure);
            open = !is_sure;
        }
        lead::propose(sight, &reading, open, scorer)
    } else {
        follow::propose(sight, &reading, scorer)
    }
}

/// The techniques under one contract's weights, as a policy for the kernel.
#[derive(Clone, Copy)]
pub(super) struct CardPlay<'a> {
    pub(super) weights: &'a Weights,
    pub(super) sure: bool,
}

impl Policy for CardPlay<'_> {
    #[inline(always)]
    fn play<I: Isa>(&mut self, sight: &TrickSight<'_, I>, die: Word<I>) -> Word<I> {
        let mut argmax = Argmax::new(die.isa(), self.weights);
        propose_tricks(sight, self.sure, &mut argmax);
        argmax.action()
    }

    #[inline(always)]
    fn lay<I: Isa>(&mut self, sight: &RowSight<I>, die: Word<I>) -> Word<I> {
        let mut argmax = Argmax::new(die.isa(), self.weights);
        propose_rows(sight, &mut argmax);
        argmax.action()
    }
}
