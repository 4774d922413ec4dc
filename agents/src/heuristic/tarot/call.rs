//! Choosing the card to call.

use oudler_engine::lanes::{Isa, Scalar};
use oudler_engine::tarot::{Action, Card, CardSet, Tarot};
use oudler_engine::{Element, View};

use super::weights::FEATURES;
use crate::heuristic::features::{Scorer, candidate};

/// The highest cards that the taker may call and does not hold, or if it holds them all, any.
pub(super) fn wanted(view: &View<'_, Tarot>) -> CardSet {
    let called = |action| if let Action::Call(card) = action { Some(card) } else { None };
    let open: CardSet = view.legal().iter().filter_map(called).collect();
    (open - view.hand()).or(open)
}

/// A king is called where it best completes the hand.
pub(super) fn propose(view: &View<'_, Tarot>, scorer: &mut impl Scorer<Scalar>) {
    scorer.role(Scalar.word(0));
    for card in wanted(view) {
        let mine = view.hand() & card.suit().map_or(CardSet::EMPTY, CardSet::of_suit);
        let holds = |rank| mine.intersects(CardSet::of_rank(rank));
        candidate!(scorer, "call", Scalar.word(i32::from(card.index())), if Scalar.flag(true), {
            "per card held" => Scalar.word(mine.len() as i32),
            "void" => mine.is_empty(),
            "singleton" => mine.len() == 1,
            "long suit" => mine.len() > 4,
            "with the queen" => holds(Card::QUEEN),
            "with the knight" => holds(Card::KNIGHT),
        });
    }
}
