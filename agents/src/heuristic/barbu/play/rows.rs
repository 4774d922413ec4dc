//! The suite and dominoes: free one's own end cards, and block everyone else's.

use oudler_engine::barbu::{Rank, RowSight};
use oudler_engine::lanes::{Isa, Word};

use crate::heuristic::barbu::weights::FEATURES;
use crate::heuristic::features::{Scorer, candidate};

#[inline(always)]
pub(in crate::heuristic::barbu) fn propose<I: Isa>(sight: &RowSight<I>, scorer: &mut impl Scorer<I>) {
    let isa = sight.start.isa();
    let deck = isa.word(0x1FFF & -1 << sight.variant.lowest_rank() as u8);
    let (upper, lower) = (deck.above(sight.start), deck.below(sight.start));
    for suit in 0..4 {
        let (mine, legal, base) = (sight.hand.ranks(suit), sight.legal.ranks(suit), 16 * suit as i32);
        // The upper end of a row serves for its opening too, when it releases both sides.
        let up = (legal.without(lower)).lowest();
        let beyond = deck.above(up) | lower.when(up.is(sight.start));
        let needed =
            deck.below(mine.highest()).above(up) | lower.above(mine.lowest()).when(up.is(sight.start));
        lay(scorer, up + base, legal.without(lower), mine, beyond, needed);
        let down = (legal & lower).lowest();
        lay(
            scorer,
            down + base,
            legal.without(upper) & lower,
            mine,
            deck.below(down),
            deck.below(down).above(mine.lowest()),
        );
    }
    candidate!(scorer, "stop", isa.word(RowSight::<I>::STOP), if sight.may_stop, {});
}

/// Proposes `card`, which is `bit` in its suit. It leads to the ranks `beyond`, of which `needed` come
/// before the seat's own furthest card.
#[inline(always)]
fn lay<I: Isa>(
    scorer: &mut impl Scorer<I>,
    card: Word<I>,
    bit: Word<I>,
    mine: Word<I>,
    beyond: Word<I>,
    needed: Word<I>,
) {
    let (own, waits) = (mine & beyond, needed.without(mine).count());
    let next = (bit << 1 | bit >> 1) & beyond;
    candidate!(scorer, "lay", card, if bit.some(), {
        "per own card beyond" => own.count(),
        "per card it waits for" => waits,
        "waits for others" => waits.some(),
        "per card freed for others" => beyond.without(mine | needed).count(),
        "frees only others" => own.none() & beyond.some(),
        "holds the next card" => next.some() & next.without(mine).none(),
        "ends the row" => beyond.none(),
        "an ace" => bit.has(1 << Rank::Ace as u8),
    });
}
