//! How a trick that has been led stands.

use oudler_engine::lanes::{Flag, Isa, Word};
use oudler_engine::tarot::Sight;

use super::reading::{FIRST_TRUMP, PETIT, Reading, TRUMPS, TWENTY_ONE, points_of};

pub(super) struct Trick<I: Isa> {
    /// The ranks of the suit led that it holds, and that are unseen.
    pub(super) mine: Word<I>,
    pub(super) unseen: Word<I>,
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
    pub(super) fn new(sight: &Sight<'_, I>, reading: &Reading<I>) -> Self {
        let (suit, trumps_led) = (sight.led.bit(), sight.led.is(Sight::<I>::TRUMPS));
        let (trumped, unseen) =
            (sight.top.gt(FIRST_TRUMP - 1), sight.unseen.plain.ranks_in(sight.led).when(!trumps_led));
        let over = trumped.select(suit.isa().word(TRUMPS).above(sight.top), TRUMPS);
        let foe_may_trump = reading.foes.trumps.has(over);
        let foe_trumps = foe_may_trump & (trumps_led | reading.foes.ruffs.has(suit) | unseen.none());
        let foe_may_cover = reading.foes.any & !trumped & unseen.above(sight.top & 15).some();
        let ally_wins = !(reading.suspects.attacks(sight.winner) ^ sight.attacks);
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
            ally_trumps: reading.allies.trumps.has(over) & (trumps_led | reading.allies.ruffs.has(suit)),
            scarcity: (-unseen.count() + 9).max(0).when(foe_may_trump & !foe_trumps),
            ally_wins,
            safe: holds & !foe_may_trump,
            likely: holds & foe_may_trump,
            lost: !ally_wins & !reading.allies.any,
            pot: points_of(sight.trick.plain.all_ranks()) + oudlers,
        }
    }
}
