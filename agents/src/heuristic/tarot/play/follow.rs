//! Playing to a trick that has been led: following, throwing away, and the Excuse.

use oudler_engine::lanes::{Flag, Isa, Suits, Word};
use oudler_engine::tarot::Sight;

use super::reading::{EXCUSE, FIRST_TRUMP, KING, PETIT, Reading, TRUMPS, points};
use super::trick::Trick;
use super::trump;
use crate::heuristic::features::{Scorer, candidate};
use crate::heuristic::tarot::weights::FEATURES;

#[inline(always)]
pub(super) fn propose<I: Isa>(
    sight: &Sight<'_, I>,
    reading: &Reading<I>,
    follows: Flag<I>,
    scorer: &mut impl Scorer<I>,
) {
    // A defender sits best behind the taker.
    scorer.role(reading.role(sight, !reading.taker_behind));
    let trick = Trick::new(sight, reading);
    let (in_suit, with_trump) = (follows & trick.mine.some(), follows & sight.legal.trumps.has(TRUMPS));
    let throws = follows & !in_suit & sight.legal.plain.some();
    let excuses = follows & sight.legal.trumps.has(EXCUSE);
    if in_suit.anywhere() {
        follow_suit(sight, reading, &trick, in_suit, scorer);
    }
    if with_trump.anywhere() {
        trump::propose(sight, reading, &trick, with_trump, scorer);
    }
    if throws.anywhere() {
        throw_away(sight, reading, &trick, throws, scorer);
    }
    if excuses.anywhere() {
        time_the_excuse(sight, reading, &trick, excuses, scorer);
    }
}

/// Play low, or the highest card to bank its points, or the next highest, or just enough to win.
#[inline(always)]
fn follow_suit<I: Isa>(
    sight: &Sight<'_, I>,
    reading: &Reading<I>,
    trick: &Trick<I>,
    can: Flag<I>,
    scorer: &mut impl Scorer<I>,
) {
    let (base, mine, length) = (sight.led << 4, trick.mine, trick.mine.count());
    let winners = mine.above(sight.top & 15).when(sight.top.lt(FIRST_TRUMP) & !trick.foe_trumps);
    let (low, high) = (mine.lowest(), mine.highest());
    let (last, master) = (!reading.foes.any, mine.gt(trick.unseen));
    candidate!(scorer, "follow low", low + base, if can, {});

    let (gift, takes) = (points(high) - points(low), winners.some() & (last | master));
    let unclear = !takes & !trick.safe & !trick.likely;
    candidate!(scorer, "follow high", high + base, if can & length.gt(1), {
        "no points in it" => gift.none(),
        "takes the trick" => takes & !trick.ally_wins,
        "takes, per point in the trick" => (trick.pot, takes & !trick.ally_wins),
        "takes, per point" => (gift, takes),
        "takes as last, per point" => (gift, takes & last),
        "per point, to a safe trick" => (gift, trick.safe),
        "per point, to a likely trick" => (gift, trick.likely),
        "per point, scarce suit" => (gift * trick.scarcity, !unclear),
        "per point, to an unclear trick" => (gift, unclear),
        "per point, to a lost trick" => (gift, unclear & trick.lost),
        "per point, under a foe's trump" => (gift, unclear & trick.foe_trumps),
        "per point, before an ally's trump" => (gift, trick.ally_trumps),
        "per point, with an ally to come" => (gift, unclear & reading.allies.any),
        "per point, with the king out" => (gift, unclear & trick.unseen.has(KING)),
        "per point, first round" => (gift, trick.fresh),
        "per point, in a suit the taker ruffs" => (gift, reading.takers_voids.has(sight.led.bit())),
        "per point, partner unknown" => (gift, reading.doubt),
        "per point, to a possible partner" => (gift, reading.suspects.include(sight.winner) & !takes),
        "per point, one of two" => (gift, length.is(2) & !master),
        "per point, few of the suit out" => (gift, trick.unseen.count().lt(3)),
        "gives up the master" => master & !takes,
        "per card held" => length,
        "in the taker's suit" => reading.takers_suits.has(sight.led.bit()),
        "with trumps drawn" => reading.trumps_out.lt(2),
        "the called card" => sight.called.ranks_in(sight.led).has(high.bit()),
    });

    let second = mine.below(high).highest();
    let (gift, takes) =
        (points(second) - points(low), winners.has(second.bit()) & (last | second.bit().gt(trick.unseen)));
    candidate!(scorer, "follow second highest", second + base, if can & length.gt(2), {
        "no points in it" => gift.none(),
        "takes, per point" => (gift, takes),
        "per point, to a safe trick" => (gift, trick.safe),
        "per point, to a likely trick" => (gift, trick.likely),
        "per point, otherwise" => (gift, !takes & !trick.safe & !trick.likely),
        "keeps the master" => master & (takes | trick.safe),
    });

    let cheapest = winners.lowest();
    candidate!(scorer, "cover cheaply", cheapest + base, if can & winners.some(), {
        "as last" => last & !trick.ally_wins,
        "an ally's card" => trick.ally_wins,
        "per point, not as last" => (points(cheapest), !last),
        "keeps the master" => last & master & cheapest.lt(high),
        "with few side cards" => reading.side_cards.lt(4),
    });
}

/// The first card of `cards` that has this rank.
#[inline(always)]
fn of_rank<I: Isa>(cards: Suits<I>, rank: Word<I>) -> Word<I> {
    let bit = rank.bit();
    rank + cards
        .ranks(0)
        .has(bit)
        .select(0, cards.ranks(1).has(bit).select(16, cards.ranks(2).has(bit).select(32, 48)))
}

/// With neither the suit nor a trump: give points to one's own side, and keep a guard against the other.
#[inline(always)]
fn throw_away<I: Isa>(
    sight: &Sight<'_, I>,
    reading: &Reading<I>,
    trick: &Trick<I>,
    can: Flag<I>,
    scorer: &mut impl Scorer<I>,
) {
    let cards = sight.legal.plain;
    let (low, high) = (cards.all_ranks().lowest(), cards.all_ranks().highest());
    candidate!(scorer, "throw low", of_rank(cards, low), if can, {
        "per point" => points(low),
    });
    let unclear = !trick.safe & !trick.likely;
    candidate!(scorer, "throw high", of_rank(cards, high), if can, {
        "per point, to a safe trick" => (points(high), trick.safe),
        "per point, to a likely trick" => (points(high), trick.likely),
        "per point, to an unclear trick" => (points(high), unclear),
        "per point, to a lost trick" => (points(high), trick.lost),
        "per point, to an ally who may be beaten" => (points(high), unclear & trick.ally_wins),
        "per point, before an ally's trump" => (points(high), trick.ally_trumps),
        "per point, partner unknown" => (points(high), reading.doubt),
        "per point, to a possible partner" => (points(high), reading.suspects.include(sight.winner)),
        "with trumps drawn" => reading.trumps_out.lt(2),
    });

    // Cards guard nothing in a suit that the taker lacks, and most in one that the taker has led.
    let lacking = Suits::of_suits(reading.takers_voids);
    let idle = (cards & lacking).or(cards - Suits::of_suits(reading.takers_suits));
    let (low, high) = (idle.all_ranks().lowest(), idle.all_ranks().highest());
    candidate!(scorer, "throw low, keeping a guard", of_rank(idle, low), if can & idle.some(), {
        "per point" => points(low),
    });
    candidate!(scorer, "throw high, keeping a guard", of_rank(idle, high), if can & idle.some(), {
        "per point, to a safe trick" => (points(high), trick.safe),
        "per point, to a likely trick" => (points(high), trick.likely),
        "per point, to an unclear trick" => (points(high), unclear),
        "per point, to a lost trick" => (points(high), trick.lost),
        "per point, before an ally's trump" => (points(high), trick.ally_trumps),
    });
}

/// Spend the Excuse to spare a card that matters, and before the last trick takes it.
#[inline(always)]
fn time_the_excuse<I: Isa>(
    sight: &Sight<'_, I>,
    reading: &Reading<I>,
    trick: &Trick<I>,
    can: Flag<I>,
    scorer: &mut impl Scorer<I>,
) {
    let trumps = sight.legal.trumps & TRUMPS;
    let (ours, fft) = (trick.safe | trick.likely, trumps.isa().flag(sight.fft));
    let cheapest = points(trick.mine.or(sight.legal.plain.all_ranks()).lowest());
    candidate!(scorer, "excuse", trumps.isa().word(FIRST_TRUMP + 21), if can, {
        "last chance" => fft & sight.tricks_left.lt(3),
        "three tricks left" => fft & sight.tricks_left.is(3),
        "per trick left" => sight.tricks_left.min(10),
        "an ally's trick" => ours,
        "per point spared" => (cheapest, !ours),
        "spares the last of a suit" => trick.mine.count().is(1),
        "spares a trump" => trumps.some(),
        "spares a trump, per trump held" => (reading.trump_count, trumps.some()),
        "spares a high trump" => (trumps.lowest() - 10).max(0),
        "spares a losing trump" => trumps.some() & !trumps.has(trick.over),
        "spares a trump, trumps led" => trumps.some() & trick.trumps_led,
        "spares a trump, per point in the trick" => (trick.pot, trumps.has(trick.over) & !ours),
        "spares the petit" => trumps.is(PETIT) & !trick.safe,
        "spares the petit's guard" => trumps.some() & reading.has_petit,
    });
}
