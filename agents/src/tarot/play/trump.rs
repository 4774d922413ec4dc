//! Which trump to play, when one must be played.

use oudler_engine::lanes::{Flag, Isa};
use oudler_engine::tarot::Sight;

use super::follow::Trick;
use super::reading::{FIRST_TRUMP, PETIT, Reading, TRUMPS, TWENTY_ONE};
use crate::ballot::{Ballot, offer};
use crate::tarot::weights::TERMS;

#[inline(always)]
pub(super) fn offers<I: Isa>(
    sight: &Sight<'_, I>,
    table: &Reading<I>,
    trick: &Trick<I>,
    can: Flag<I>,
    ballot: &mut impl Ballot<I>,
) {
    let legal = sight.legal.trumps & TRUMPS;
    let (spare, wins) = (legal.without(PETIT), legal.has(trick.over));
    let low = spare.lowest();
    offer!(ballot, "trump low", low + FIRST_TRUMP, if can & spare.some(), {});

    // Go up to shut out a foe behind, and above all so that an ally can bring the petit home.
    let masters = spare.above(table.foes.trumps.highest());
    let (high, contested) = (masters.or(spare.highest().bit()).lowest(), wins & trick.foe_trumps);
    let (shuts_out, ally_petit) =
        (contested & masters.some(), trick.ally_trumps & table.allies.trumps.has(PETIT));
    offer!(ballot, "trump high", high + FIRST_TRUMP, if can & spare.some() & high.gt(low), {
        "per rank spent" => high - low,
        "a foe trumps behind" => contested,
        "shuts a foe out" => shuts_out,
        "shuts out, per point in the trick" => trick.pot.when(shuts_out),
        "contested, per point in the trick" => trick.pot.when(contested),
        "scarce suit, per point in the trick" => trick.pot * trick.scarcity,
        "shelters an ally's petit" => shuts_out & ally_petit,
        "an ally trumps behind" => trick.ally_trumps,
        "a foe may hold the petit" => contested & table.foes.trumps.has(PETIT),
        "the 21" => high.bit().has(TWENTY_ONE),
        "trumps led" => trick.trumps_led,
        "per master" => masters.count(),
        "per trump held" => table.trump_count,
        "the last but one" => table.trump_count.is(2),
    });
    play_the_petit(sight, table, trick, can & legal.has(PETIT), ballot);
}

/// Save the petit while it is safe, unless the hand is long enough to take it to the end.
#[inline(always)]
fn play_the_petit<I: Isa>(
    sight: &Sight<'_, I>,
    table: &Reading<I>,
    trick: &Trick<I>,
    can: Flag<I>,
    ballot: &mut impl Ballot<I>,
) {
    if !can.anywhere() {
        return;
    }
    let first_ruff = trick.over.has(PETIT) & !trick.foe_trumps;
    let safe = trick.safe | first_ruff & table.foes.trumps.none();
    let likely = !safe & (trick.likely | first_ruff);
    offer!(ballot, "play the petit", sight.led.isa().word(FIRST_TRUMP), if can, {
        "safe" => safe,
        "likely safe" => likely,
        "likely safe, first round" => likely & trick.fresh,
        "likely safe, scarce suit" => trick.scarcity.when(likely),
        "to a lost trick" => trick.lost & !first_ruff,
        "under a foe's trump" => trick.foe_trumps,
        "under an ally's high trump" => (sight.top - (FIRST_TRUMP + 14)).max(0).when(trick.ally_wins & !safe),
        "before an ally's trump" => trick.ally_trumps,
        "per trump held" => table.trump_count.min(8),
        "the last but one" => table.trump_count.is(2),
        "per trump of edge" => table.trump_edge,
        "safe, per trump of edge" => table.trump_edge.when(safe),
        "per side card" => table.side_cards,
        "more trumps than are out" => table.trump_count.gt(table.trumps_out),
        "a trump lead would take it" => table.trump_count.lt(4) & table.trumps_out.gt(7),
        "safe, per side card" => table.side_cards.when(safe),
        "no trumps out" => table.trumps_out.none(),
        "partner unknown" => table.doubt & !first_ruff,
    });
}
