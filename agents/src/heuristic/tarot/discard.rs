//! Making the discard, a card at a time: toward voids, and to bank points that would be lost.

use oudler_engine::lanes::Isa;
use oudler_engine::tarot::{Cards, Variant};

use super::play::reading::{KING, PETIT, QUEEN, points, points_of};
use super::weights::FEATURES;
use crate::heuristic::features::{Scorer, candidate};

/// The taker of `variant` has `left` more cards to put down.
#[inline(always)]
pub(super) fn propose<I: Isa>(
    [hand, legal, called]: [Cards<I>; 3],
    variant: Variant,
    left: i32,
    scorer: &mut impl Scorer<I>,
) {
    let trumps = hand.trumps.count() - (variant.hand_size() / 3) as i32;
    let (called, mut longest) = (called.plain, trumps.isa().word(0));
    scorer.role(longest);
    for suit in 0..4 {
        longest = longest.max(hand.plain.ranks(suit).count());
    }
    candidate!(scorer, "discard a trump", legal.trumps.lowest() + 64, if legal.trumps.some(), {});
    for suit in 0..4 {
        let (mine, open, base) = (hand.plain.ranks(suit), legal.plain.ranks(suit), 16 * suit as i32);
        let (length, king, is_called) = (mine.count(), mine.has(KING), called.ranks(suit).some());
        let (empties, nearly) = (open.count().lt(left + 1), open.count().is(left + 1));
        let (voids, banked) = (empties & !king, points(open.highest()));
        candidate!(scorer, "discard high", open.highest() + base, if open.some(), {
            "makes a void" => voids,
            "makes a void, per card" => length.when(voids),
            "makes a void, per trump" => trumps.when(voids),
            "makes a void, for the petit" => voids & hand.trumps.has(PETIT),
            "bares the king" => empties & king,
            "makes a singleton" => nearly & !king,
            "per point" => banked,
            "per point, behind the king" => banked.when(king),
            "per point, from a long suit" => banked.when(length.gt(4)),
            "breaks a marriage" => king & open.has(QUEEN),
            "per card held" => length,
            "from the longest suit" => length.is(longest),
            "per point, from the longest suit" => banked.when(length.is(longest)),
            "per point, from a suit that stays" => banked.when(!empties & !king),
            "makes a void, per point in the suit" => points_of(open).when(voids),
            "makes a void, with room for another" => voids & open.count().lt(left - 1),
            "per point, with few trumps" => banked.when(trumps.lt(1)),
            "the called suit" => is_called,
        });
        candidate!(scorer, "discard low", open.lowest() + base, if open.count().gt(1), {
            "bares the king" => empties & king,
            "bares a marriage" => king & open.has(QUEEN) & open.count().lt(left + 2),
            "makes a singleton" => nearly & !king,
            "behind the king" => king,
            "per point" => points(open.lowest()),
            "per card held" => length,
            "from a long suit" => length.gt(4),
            "from the longest suit" => length.is(longest),
            "unguards a queen" => !king & open.has(QUEEN) & length.lt(4),
            "the last discard" => left == 1,
            "the called suit" => is_called,
        });
    }
}
