//! Choosing the card to call.

use oudler_engine::View;
use oudler_engine::lanes::{Isa, Suits};
use oudler_engine::tarot::{Action, CardSet, Tarot};

use super::play::reading::QUEEN;
use super::weights::FEATURES;
use crate::heuristic::features::{Scorer, candidate};

/// The highest cards that the taker may call and does not hold, or if it holds them all, any.
pub(super) fn wanted(view: &View<'_, Tarot>) -> CardSet {
    let called = |action| if let Action::Call(card) = action { Some(card) } else { None };
    let open: CardSet = view.legal().iter().filter_map(called).collect();
    (open - view.hand()).or(open)
}

/// A king is called where it best completes the hand. A suit has at most one `wanted` card.
#[inline(always)]
pub(super) fn propose<I: Isa>(hand: Suits<I>, wanted: Suits<I>, scorer: &mut impl Scorer<I>) {
    scorer.role(hand.count().isa().word(0));
    for suit in 0..4 {
        let (mine, card) = (hand.ranks(suit), wanted.ranks(suit));
        candidate!(scorer, "call", card.highest() + 16 * suit as i32, if card.some(), {
            "per card held" => mine.count(),
            "void" => mine.none(),
            "singleton" => mine.count().is(1),
            "long suit" => mine.count().gt(4),
            "with the queen" => mine.has(QUEEN),
            "with the knight" => mine.has(QUEEN >> 1),
        });
    }
}
