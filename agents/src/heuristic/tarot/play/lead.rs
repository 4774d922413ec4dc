//! Leading to a trick.

use oudler_engine::lanes::{Flag, Isa};
use oudler_engine::tarot::Sight;

use super::reading::{
    EXCUSE, FIRST_TRUMP, KING, PETIT, QUEEN, Reading, TRUMPS, TWENTY_ONE, points, points_of,
};
use crate::heuristic::features::{Scorer, candidate};
use crate::heuristic::tarot::weights::FEATURES;

#[inline(always)]
pub(super) fn propose<I: Isa>(
    sight: &Sight<'_, I>,
    reading: &Reading<I>,
    leads: Flag<I>,
    scorer: &mut impl Scorer<I>,
) {
    // A defender leads best through the taker, with a partner last to play.
    scorer.role(reading.role(sight, !sight.seats[sight.seats.len() - 1].is_taker()));
    for suit in 0..4 {
        lead_a_suit(sight, reading, suit, leads, scorer);
    }
    lead_trumps(sight, reading, leads, scorer);
    let fft = sight.led.isa().flag(sight.fft);
    candidate!(scorer, "lead the Excuse", sight.led.isa().word(FIRST_TRUMP + 21), if leads & sight.legal.trumps.has(EXCUSE), {
        "last chance" => fft & sight.tricks_left.lt(3),
        "on the way to a chelem" => reading.sweeping & sight.tricks_left.lt(8),
        "three tricks left" => fft & sight.tricks_left.is(3),
        "nothing but trumps besides" => reading.side_cards.lt(2),
    });
}

/// A low card runs a long suit, makes the taker ruff or opens a suit; a high one cashes a trick.
#[inline(always)]
fn lead_a_suit<I: Isa>(
    sight: &Sight<'_, I>,
    reading: &Reading<I>,
    suit: usize,
    leads: Flag<I>,
    scorer: &mut impl Scorer<I>,
) {
    let (bit, base) = (1 << suit, 16 * suit as i32);
    let (mine, unseen) = (sight.legal.plain.ranks(suit), sight.unseen.plain.ranks(suit));
    let (low, high, length, out) = (mine.lowest(), mine.highest(), mine.count(), unseen.count());
    let (foe_ruffs, ally_ruffs) = (reading.foes.ruffs.has(bit), reading.allies.ruffs.has(bit));
    let (fresh, takers) = (!reading.opened.has(bit), reading.takers_suits.has(bit));
    let (master, unruffed) = (mine.gt(unseen), reading.foes.trumps.none());
    let scarcity = (-out + 9).max(0).when(!foe_ruffs & !unruffed);
    let (called, points_out) = (sight.called.ranks(suit).some() & reading.doubt, points_of(unseen));
    candidate!(scorer, "lead low", low + base, if leads & mine.some(), {
        "per card held" => length,
        "singleton" => length.is(1),
        "per card out" => out,
        "per point led" => points(low),
        "per point led into a ruff" => (points(low), foe_ruffs),
        "per point out" => points_out,
        "per point out, into a ruff" => (points_out, foe_ruffs),
        "per point held" => points_of(mine),
        "into a foe's ruff" => foe_ruffs,
        "into two foes' ruffs" => reading.foes.double_ruffs.has(bit),
        "into a ruff, per trump of edge" => (reading.trump_edge, foe_ruffs),
        "the foes out of trumps, per card of surplus" => (length - out, unruffed),
        "into an ally's ruff" => ally_ruffs,
        "into both ruffs" => foe_ruffs & ally_ruffs,
        "into a ruff, with the petit out" => foe_ruffs & reading.petit_out,
        "scarce suit" => scarcity,
        "new suit" => fresh,
        "new suit, per card in the chien" => (sight.chien.plain.ranks(suit).count(), fresh),
        "the taker's suit" => takers,
        "an ally's suit" => reading.allies.led.has(bit),
        "own suit" => sight.seats[sight.place].suits_led().has(bit),
        "bares a court card" => (points(high), length.is(2) & !master),
        "the king seen in the chien" => (unseen & sight.chien.plain.ranks(suit)).has(KING),
        "into a ruff, with few trumps left" => foe_ruffs & reading.trump_count.lt(3),
        "new suit, per card held" => (length, fresh),
        "under the master" => master,
        "under a queen, king out" => mine.has(QUEEN) & unseen.has(KING),
        "all masters, no ruff" => mine.lowest_bit().gt(unseen) & unruffed,
        "short, with the petit to save" => reading.has_petit & length.lt(3),
        "the called suit" => called,
    });
    candidate!(scorer, "lead high", high + base, if leads & length.gt(1), {
        "per card held" => length,
        "per point led" => points(high),
        "master" => master,
        "master, per point" => (points(high), master & !foe_ruffs),
        "master, no ruff" => master & unruffed,
        "master, with the next" => (mine ^ high.bit()).gt(unseen),
        "master, with trumps drawn, per card held" => (length, master & unruffed),
        "master, per foe with trumps" => (reading.foes.holders, master),
        "master, new suit" => master & fresh,
        "master, per point out" => (points_out, master),
        "per point, scarce suit" => scarcity * points(high),
        "into a foe's ruff" => foe_ruffs,
        "per point into a foe's ruff" => (points(high), foe_ruffs),
        "per point into an ally's ruff" => (points(high), ally_ruffs),
        "per point, the taker void" => (points(high), reading.takers_voids.has(bit) & !foe_ruffs),
        "the taker's suit" => takers,
        "the called suit" => called,
    });
}

/// Trumps are led to draw the other side's, to hunt the petit, or to let a partner save it.
#[inline(always)]
fn lead_trumps<I: Isa>(
    sight: &Sight<'_, I>,
    reading: &Reading<I>,
    leads: Flag<I>,
    scorer: &mut impl Scorer<I>,
) {
    let (spare, unseen) = (reading.trumps.without(PETIT), sight.unseen.trumps & TRUMPS);
    let (drawn, master) = (reading.foes.trumps.none(), spare.gt(reading.foes.trumps));
    let masters = spare.above(reading.foes.trumps.highest());
    let (hunt, few_out) = (reading.foes.trumps.has(PETIT), (-reading.trumps_out + 6).max(0));
    let courts = sight.hand.plain.of_ranks(KING | QUEEN).count();
    let takers_petit = (unseen & sight.chien.trumps).has(PETIT);
    let bringing_it_home = reading.has_petit & reading.side_cards.lt(2);
    let outlasts = reading.trump_count.gt(reading.trumps_out);
    candidate!(scorer, "lead a low trump", spare.lowest() + FIRST_TRUMP, if leads & spare.some(), {
        "per trump held" => reading.trump_count,
        "per trump of edge" => reading.trump_edge,
        "per side card" => reading.side_cards,
        "per king or queen to protect" => courts,
        "few trumps out" => few_out,
        "per foe with trumps" => reading.foes.holders,
        "the petit seen in the chien" => takers_petit,
        "the petit in hand, one side card" => bringing_it_home,
        "foes have none" => drawn,
        "allies have none" => reading.allies.trumps.none(),
        "more than are out" => outlasts,
        "hunting the petit" => hunt,
        "hunting, per trump of edge" => (reading.trump_edge, hunt),
        "hunting, per master" => (masters.count(), hunt),
        "holding the petit" => reading.has_petit,
        "the 21 is out" => unseen.has(TWENTY_ONE),
        "an ally ruffs" => reading.allies.ruffs.some(),
        "a foe ruffs" => reading.foes.ruffs.some(),
        "partner unknown" => reading.doubt,
    });
    candidate!(scorer, "lead a high trump", masters.or(spare.highest().bit()).lowest() + FIRST_TRUMP, if leads & spare.some(), {
        "master" => master,
        "per master" => masters.count(),
        "per trump of edge" => reading.trump_edge,
        "per side card" => reading.side_cards,
        "per king or queen to protect" => courts,
        "master, few trumps out" => (few_out, master),
        "master, per foe with trumps" => (reading.foes.holders, master),
        "master, with the petit in hand, per trump of edge" => (reading.trump_edge, master & reading.has_petit),
        "the petit in hand, one side card" => bringing_it_home,
        "foes have none" => drawn,
        "masters for all that are out" => masters.count().gt(reading.trumps_out - 1),
        "more than are out" => outlasts,
        "master, with the petit out" => master & reading.petit_out,
        "master, the petit falling" => (few_out, master & hunt),
        "holding the petit" => reading.has_petit,
        "on the way to a chelem" => reading.sweeping & master,
        "two tricks left" => sight.tricks_left.is(2),
    });
    candidate!(scorer, "lead the petit", sight.led.isa().word(FIRST_TRUMP), if leads & reading.has_petit, {
        "foes have none" => drawn,
        "last trump" => spare.none(),
        "per side card" => reading.side_cards,
    });
}
