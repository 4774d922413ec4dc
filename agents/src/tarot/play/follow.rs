//! Playing to a trick that has been led: following, throwing away, and the Excuse.

use oudler_engine::lanes::{Flag, Isa, Suits, Word};
use oudler_engine::tarot::Sight;

use super::reading::{EXCUSE, FIRST_TRUMP, KING, PETIT, Reading, TRUMPS, TWENTY_ONE, points, points_of};
use super::trump;
use crate::ballot::{Ballot, offer};
use crate::tarot::weights::TERMS;

/// How the trick stands.
pub(super) struct Trick<I: Isa> {
    /// The ranks of the suit led that it holds, and that are unseen.
    mine: Word<I>,
    unseen: Word<I>,
    pub(super) trumps_led: Flag<I>,
    /// Where this is the suit's first round.
    pub(super) fresh: Flag<I>,
    /// The trumps that would take the lead.
    pub(super) over: Word<I>,
    /// Where a foe or an ally behind is known to be playing a trump, and may have a winning one.
    pub(super) foe_trumps: Flag<I>,
    pub(super) ally_trumps: Flag<I>,
    /// How likely a foe behind is to ruff, with none known to.
    pub(super) scarcity: Word<I>,
    pub(super) ally_wins: Flag<I>,
    /// Where an ally wins and no foe can change that; where one can only by a surprise ruff; where the
    /// foes win and no ally is left to play.
    pub(super) safe: Flag<I>,
    pub(super) likely: Flag<I>,
    pub(super) lost: Flag<I>,
    /// The whole points in it.
    pub(super) pot: Word<I>,
}

impl<I: Isa> Trick<I> {
    #[inline(always)]
    fn new(sight: &Sight<'_, I>, table: &Reading<I>) -> Self {
        let (suit, trumps_led) = (sight.led.bit(), sight.led.is(Sight::<I>::TRUMPS));
        let (trumped, unseen) =
            (sight.top.gt(FIRST_TRUMP - 1), sight.unseen.plain.ranks_in(sight.led).when(!trumps_led));
        let over = trumped.select(suit.isa().word(TRUMPS).above(sight.top), TRUMPS);
        let foe_may_trump = table.foes.trumps.has(over);
        let foe_trumps = foe_may_trump & (trumps_led | table.foes.ruffs.has(suit) | unseen.none());
        let foe_may_cover = table.foes.any & !trumped & unseen.above(sight.top & 15).some();
        let ally_wins = !(table.suspects.attacks(sight.winner) ^ sight.attacks);
        let holds = ally_wins & !foe_may_cover & !foe_trumps;
        let oudlers = sight.trick.trumps.has(PETIT).then(6) + sight.trick.trumps.has(TWENTY_ONE).then(4);
        Self {
            mine: sight.hand.plain.ranks_in(sight.led).when(!trumps_led),
            unseen,
            trumps_led,
            fresh: (unseen | sight.hand.plain.ranks_in(sight.led) | sight.trick.plain.ranks_in(sight.led))
                .count()
                .gt(10)
                & !trumps_led,
            over,
            foe_trumps,
            ally_trumps: table.allies.trumps.has(over) & (trumps_led | table.allies.ruffs.has(suit)),
            scarcity: (-unseen.count() + 9).max(0).when(foe_may_trump & !foe_trumps),
            ally_wins,
            safe: holds & !foe_may_trump,
            likely: holds & foe_may_trump,
            lost: !ally_wins & !table.allies.any,
            pot: points_of(sight.trick.plain.all_ranks()) + oudlers,
        }
    }
}

#[inline(always)]
pub(super) fn offers<I: Isa>(
    sight: &Sight<'_, I>,
    table: &Reading<I>,
    follows: Flag<I>,
    ballot: &mut impl Ballot<I>,
) {
    // A defender sits best behind the taker.
    ballot.role(table.role(sight, !table.taker_behind));
    let trick = Trick::new(sight, table);
    let (in_suit, with_trump) = (follows & trick.mine.some(), follows & sight.legal.trumps.has(TRUMPS));
    let throws = follows & !in_suit & sight.legal.plain.some();
    let excuses = follows & sight.legal.trumps.has(EXCUSE);
    if in_suit.anywhere() {
        follow_suit(sight, table, &trick, in_suit, ballot);
    }
    if with_trump.anywhere() {
        trump::offers(sight, table, &trick, with_trump, ballot);
    }
    if throws.anywhere() {
        throw_away(sight, table, &trick, throws, ballot);
    }
    if excuses.anywhere() {
        time_the_excuse(sight, table, &trick, excuses, ballot);
    }
}

/// Play low, or the highest card to bank its points, or the next highest, or just enough to win.
#[inline(always)]
fn follow_suit<I: Isa>(
    sight: &Sight<'_, I>,
    table: &Reading<I>,
    trick: &Trick<I>,
    can: Flag<I>,
    ballot: &mut impl Ballot<I>,
) {
    let (base, mine, length) = (sight.led << 4, trick.mine, trick.mine.count());
    let winners = mine.above(sight.top & 15).when(sight.top.lt(FIRST_TRUMP) & !trick.foe_trumps);
    let (low, high) = (mine.lowest(), mine.highest());
    let (last, master) = (!table.foes.any, mine.gt(trick.unseen));
    offer!(ballot, "follow low", low + base, if can, {});

    let (gift, takes) = (points(high) - points(low), winners.some() & (last | master));
    let unclear = !takes & !trick.safe & !trick.likely;
    offer!(ballot, "follow high", high + base, if can & length.gt(1), {
        "no points in it" => gift.none(),
        "takes the trick" => takes & !trick.ally_wins,
        "takes, per point in the trick" => trick.pot.when(takes & !trick.ally_wins),
        "takes, per point" => gift.when(takes),
        "takes as last, per point" => gift.when(takes & last),
        "per point, to a safe trick" => gift.when(trick.safe),
        "per point, to a likely trick" => gift.when(trick.likely),
        "per point, scarce suit" => (gift * trick.scarcity).when(!unclear),
        "per point, to an unclear trick" => gift.when(unclear),
        "per point, to a lost trick" => gift.when(unclear & trick.lost),
        "per point, under a foe's trump" => gift.when(unclear & trick.foe_trumps),
        "per point, before an ally's trump" => gift.when(trick.ally_trumps),
        "per point, with an ally to come" => gift.when(unclear & table.allies.any),
        "per point, with the king out" => gift.when(unclear & trick.unseen.has(KING)),
        "per point, first round" => gift.when(trick.fresh),
        "per point, in a suit the taker ruffs" => gift.when(table.takers_voids.has(sight.led.bit())),
        "per point, partner unknown" => gift.when(table.doubt),
        "per point, to a possible partner" => gift.when(table.suspects.include(sight.winner) & !takes),
        "per point, one of two" => gift.when(length.is(2) & !master),
        "per point, few of the suit out" => gift.when(trick.unseen.count().lt(3)),
        "gives up the master" => master & !takes,
        "per card held" => length,
        "in the taker's suit" => table.takers_suits.has(sight.led.bit()),
        "with trumps drawn" => table.trumps_out.lt(2),
        "the called card" => sight.called.ranks_in(sight.led).has(high.bit()),
    });

    let second = mine.below(high).highest();
    let (gift, takes) =
        (points(second) - points(low), winners.has(second.bit()) & (last | second.bit().gt(trick.unseen)));
    offer!(ballot, "follow second highest", second + base, if can & length.gt(2), {
        "no points in it" => gift.none(),
        "takes, per point" => gift.when(takes),
        "per point, to a safe trick" => gift.when(trick.safe),
        "per point, to a likely trick" => gift.when(trick.likely),
        "per point, otherwise" => gift.when(!takes & !trick.safe & !trick.likely),
        "keeps the master" => master & (takes | trick.safe),
    });

    let cheapest = winners.lowest();
    offer!(ballot, "cover cheaply", cheapest + base, if can & winners.some(), {
        "as last" => last & !trick.ally_wins,
        "an ally's card" => trick.ally_wins,
        "per point, not as last" => points(cheapest).when(!last),
        "keeps the master" => last & master & cheapest.lt(high),
        "with few side cards" => table.side_cards.lt(4),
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
    table: &Reading<I>,
    trick: &Trick<I>,
    can: Flag<I>,
    ballot: &mut impl Ballot<I>,
) {
    let cards = sight.legal.plain;
    let (low, high) = (cards.all_ranks().lowest(), cards.all_ranks().highest());
    offer!(ballot, "throw low", of_rank(cards, low), if can, {
        "per point" => points(low),
    });
    let unclear = !trick.safe & !trick.likely;
    offer!(ballot, "throw high", of_rank(cards, high), if can, {
        "per point, to a safe trick" => points(high).when(trick.safe),
        "per point, to a likely trick" => points(high).when(trick.likely),
        "per point, to an unclear trick" => points(high).when(unclear),
        "per point, to a lost trick" => points(high).when(trick.lost),
        "per point, to an ally who may be beaten" => points(high).when(unclear & trick.ally_wins),
        "per point, before an ally's trump" => points(high).when(trick.ally_trumps),
        "per point, partner unknown" => points(high).when(table.doubt),
        "per point, to a possible partner" => points(high).when(table.suspects.include(sight.winner)),
        "with trumps drawn" => table.trumps_out.lt(2),
    });

    // Cards guard nothing in a suit that the taker lacks, and most in one that the taker has led.
    let lacking = Suits::of_suits(table.takers_voids);
    let idle = (cards & lacking).or(cards - Suits::of_suits(table.takers_suits));
    let (low, high) = (idle.all_ranks().lowest(), idle.all_ranks().highest());
    offer!(ballot, "throw low, keeping a guard", of_rank(idle, low), if can & idle.some(), {
        "per point" => points(low),
    });
    offer!(ballot, "throw high, keeping a guard", of_rank(idle, high), if can & idle.some(), {
        "per point, to a safe trick" => points(high).when(trick.safe),
        "per point, to a likely trick" => points(high).when(trick.likely),
        "per point, to an unclear trick" => points(high).when(unclear),
        "per point, to a lost trick" => points(high).when(trick.lost),
        "per point, before an ally's trump" => points(high).when(trick.ally_trumps),
    });
}

/// Spend the Excuse to spare a card that matters, and before the last trick takes it.
#[inline(always)]
fn time_the_excuse<I: Isa>(
    sight: &Sight<'_, I>,
    table: &Reading<I>,
    trick: &Trick<I>,
    can: Flag<I>,
    ballot: &mut impl Ballot<I>,
) {
    let trumps = sight.legal.trumps & TRUMPS;
    let (ours, fft) = (trick.safe | trick.likely, trumps.isa().flag(sight.fft));
    let cheapest = points(trick.mine.or(sight.legal.plain.all_ranks()).lowest());
    offer!(ballot, "excuse", trumps.isa().word(FIRST_TRUMP + 21), if can, {
        "last chance" => fft & sight.tricks_left.lt(3),
        "three tricks left" => fft & sight.tricks_left.is(3),
        "per trick left" => sight.tricks_left.min(10),
        "an ally's trick" => ours,
        "per point spared" => cheapest.when(!ours),
        "spares the last of a suit" => trick.mine.count().is(1),
        "spares a trump" => trumps.some(),
        "spares a trump, per trump held" => table.trump_count.when(trumps.some()),
        "spares a high trump" => (trumps.lowest() - 10).max(0),
        "spares a losing trump" => trumps.some() & !trumps.has(trick.over),
        "spares a trump, trumps led" => trumps.some() & trick.trumps_led,
        "spares a trump, per point in the trick" => trick.pot.when(trumps.has(trick.over) & !ours),
        "spares the petit" => trumps.is(PETIT) & !trick.safe,
        "spares the petit's guard" => trumps.some() & table.has_petit,
    });
}
