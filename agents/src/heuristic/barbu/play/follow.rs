//! Playing to a trick that has been led.

use oudler_engine::barbu::{SEATS, TrickSight};
use oudler_engine::lanes::{Flag, Isa, Word};

use super::reading::{HEARTS, KING, QUEEN, Reading, dangers};
use crate::heuristic::barbu::weights::FEATURES;
use crate::heuristic::features::{Scorer, candidate};

#[inline(always)]
pub(super) fn propose<I: Isa>(sight: &TrickSight<'_, I>, reading: &Reading<I>, scorer: &mut impl Scorer<I>) {
    let mine = sight.legal.ranks_in(sight.led);
    // Points aimed at a seat count double or triple when there is a bet with it.
    let bet = sight.seats[sight.place].bet_with(sight.winner);
    if mine.some().anywhere() {
        follow_suit(sight, reading, mine, bet, scorer);
    }
    if mine.none().anywhere() {
        shed(sight, reading, mine.none(), bet, scorer);
    }
}

/// Duck as high as possible; and if the trick must be won, or is worth winning, choose how.
#[inline(always)]
fn follow_suit<I: Isa>(
    sight: &TrickSight<'_, I>,
    reading: &Reading<I>,
    mine: Word<I>,
    bet: Word<I>,
    scorer: &mut impl Scorer<I>,
) {
    let (base, unseen, hearts) = (sight.led << 4, sight.unseen.ranks_in(sight.led), sight.led.is(HEARTS));
    let winners = mine.above(sight.top & 15).when((sight.top >> 4).is(sight.led));
    // Seats that cannot follow leave the trick alone, unless there are trumps for them to ruff with.
    let unruffed = sight.trump.gt(3) | sight.led.is(sight.trump) | sight.unseen.ranks_in(sight.trump).none();
    let unopposed = (reading.dead.has(sight.led.bit()) | unseen.none()) & unruffed;
    let (losers, last) = (mine ^ winners, unopposed | mine.isa().flag(sight.place == SEATS - 1));
    let (lacked, behind) = (reading.lacked.has(sight.led.bit()), (SEATS - 1 - sight.place) as i32);
    let queens = sight.trick.of_ranks(1 << QUEEN).count();
    let (heart_count, barbu) =
        (sight.trick.ranks(HEARTS as usize).count(), sight.trick.ranks(HEARTS as usize).has(1 << KING));

    candidate!(scorer, "duck high", losers.highest() + base, if losers.some(), {});
    candidate!(scorer, "duck low", losers.lowest() + base, if losers.some(), {
        "late" => reading.lateness,
    });
    let danger = dangers(losers, sight.led);
    candidate!(scorer, "drop a penalty card", danger.highest() + base, if danger.some(), {
        "the barbu" => danger.has(1 << KING),
        "per bet with the winner" => bet,
    });

    // Nothing makes up for the barbu: a trick that holds it is ducked whenever it can be.
    let costs = sight.contract.stakes(sight.variant).barbu < 0;
    let winners = winners.when(!(barbu & losers.some() & mine.isa().flag(costs)));
    let low = winners.lowest();
    let covers = unseen.above(low).count().min(3).when(!last);
    candidate!(scorer, "cover low", low + base, if winners.some(), {
        "as last" => last,
        "per higher card out" => covers,
        "per higher card and seat behind" => covers * behind,
        "no lower card out" => unseen.below(low).none() & !last,
        "with the queen" => low.is(QUEEN),
        "with the barbu" => hearts & low.is(KING),
        "hearts" => hearts,
        "late" => reading.lateness,
        "per queen in the trick" => queens,
        "the barbu in the trick" => barbu,
    });
    let high = (winners ^ dangers(winners, sight.led)).or(winners).highest();
    candidate!(scorer, "win high", high + base, if winners.some(), {
        "as last" => last,
        "per seat behind" => (!last).then(behind),
        "a seat behind lacks it" => lacked,
        "per card out" => (unseen.count(), !last),
        "master" => high.bit().gt(unseen),
        "the queen out, under it" => unseen.has(1 << QUEEN) & high.gt(QUEEN) & !last,
        "the barbu out, under it" => hearts & unseen.has(1 << KING) & high.gt(KING) & !last,
        "with the queen" => high.is(QUEEN),
        "with the barbu" => hearts & high.is(KING),
        "keeps the lowest" => mine.lowest_bit().lt(unseen.lowest_bit()),
        "per card held" => mine.count(),
        "late" => reading.lateness,
        "among the last three" => sight.tricks_left.lt(4),
        "among the last two" => sight.tricks_left.lt(3),
        "per heart in the trick" => heart_count,
        "per queen in the trick" => queens,
        "the barbu in the trick" => barbu,
        "per bet with the winner" => bet,
    });
}

/// With none of the suit: be rid of the most dangerous card, or at trumps of the least useful.
#[inline(always)]
fn shed<I: Isa>(
    sight: &TrickSight<'_, I>,
    reading: &Reading<I>,
    can: Flag<I>,
    bet: Word<I>,
    scorer: &mut impl Scorer<I>,
) {
    for suit in 0..4 {
        let (mine, unseen, base) = (sight.legal.ranks(suit), sight.unseen.ranks(suit), 16 * suit as i32);
        let (low, high, length, hearts) =
            (mine.lowest(), mine.highest(), mine.count(), suit as i32 == HEARTS);
        let trumps = sight.trump.is(suit as i32);
        candidate!(scorer, "shed high", high + base, if can & mine.some(), {
            "per lower card out" => unseen.below(high).count().min(6),
            "master" => mine.gt(unseen),
            "none out" => unseen.none(),
            "a trump" => trumps,
            "per card under its lowest" => unseen.below(low).count().min(4),
            "per card held" => length,
            "singleton" => length.is(1),
            "hearts" => hearts,
            "hearts, per bet with the winner" => bet * i32::from(hearts),
            "over the queen" => unseen.has(1 << QUEEN) & high.gt(QUEEN),
            "over the barbu" => (unseen.has(1 << KING) & high.gt(KING)).then(i32::from(hearts)),
        });
        let danger = dangers(mine, mine.isa().word(suit as i32));
        candidate!(scorer, "shed a penalty card", danger.highest() + base, if can & danger.some(), {
            "the barbu" => danger.has(1 << KING),
            "per card held" => length,
            "per bet with the winner" => bet,
        });
        candidate!(scorer, "shed low", low + base, if can & length.gt(1), {
            "per card held" => length,
            "a trump" => trumps,
            "guards a master" => mine.gt(unseen),
            "late" => reading.lateness,
        });
    }
}
