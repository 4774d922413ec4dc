//! Leading to a trick.

use oudler_engine::barbu::TrickSight;
use oudler_engine::lanes::{Flag, Isa};

use super::reading::{HEARTS, KING, QUEEN, Reading};
use crate::heuristic::barbu::weights::FEATURES;
use crate::heuristic::features::{Scorer, candidate};

/// A low card gets off lead or smokes out a queen; a high one is shed while that is safe, or wins at trumps.
#[inline(always)]
pub(super) fn propose<I: Isa>(
    sight: &TrickSight<'_, I>,
    reading: &Reading<I>,
    open: Flag<I>,
    scorer: &mut impl Scorer<I>,
) {
    let trumps_out = sight.unseen.ranks_in(sight.trump).count();
    for suit in 0..4 {
        let (mine, unseen, base) = (sight.legal.ranks(suit), sight.unseen.ranks(suit), 16 * suit as i32);
        let (low, high, length, out) = (mine.lowest(), mine.highest(), mine.count(), unseen.count());
        let (hearts, trumps) = (suit as i32 == HEARTS, sight.trump.is(suit as i32));
        let (lacked, queen_out) = (reading.lacked.has(1 << suit), unseen.has(1 << QUEEN));
        let (under, winner) = (unseen.below(low).count(), unseen.above(low).none());
        candidate!(scorer, "lead low", low + base, if open & mine.some(), {
            "per lower card out" => under.min(4),
            "the lowest" => under.none() & unseen.some(),
            "sure to win" => winner,
            "none out" => unseen.none(),
            "sure to win, late" => (reading.lateness, winner),
            "per lower card out, late" => reading.lateness * under.min(3),
            "per card held" => length,
            "singleton" => length.is(1),
            "per card out" => out,
            "leaves high cards bare" => unseen.below((mine ^ low.bit()).lowest()).count().min(4),
            "a seat lacks it" => lacked,
            "a seat lacks it, per lower card" => (under.min(3), lacked),
            "hearts" => hearts,
            "smokes out the barbu" => (unseen.has(1 << KING) & mine.lt(1 << KING)).then(i32::from(hearts)),
            "the barbu or its ace held" => mine.gt((1 << KING) - 1).then(i32::from(hearts)),
            "smokes out the queen" => queen_out & mine.lt(1 << QUEEN),
            "the queen held" => mine.has(1 << QUEEN),
            "the queen itself" => low.is(QUEEN),
            "over the queen" => queen_out & low.gt(QUEEN),
            "trumps" => trumps,
        });
        let master = mine.gt(unseen);
        candidate!(scorer, "lead high", high + base, if open & length.gt(1), {
            "master" => master,
            "per lower card out" => unseen.below(high).count().min(6),
            "per card held" => length,
            "per card out" => out,
            "late" => reading.lateness,
            "keeps an exit" => under.none(),
            "a seat lacks it" => lacked,
            "hearts" => hearts,
            "the queen itself" => high.is(QUEEN),
            "over the queen" => queen_out & high.gt(QUEEN),
            "master trump" => master & trumps,
            "master, per trump out" => (trumps_out, master & !trumps),
        });
    }
}
