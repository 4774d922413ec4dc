//! Which trump to play, when one must be played.

use oudler_engine::lanes::{Flag, Isa};
use oudler_engine::tarot::Sight;

use super::reading::{FIRST_TRUMP, PETIT, Reading, TRUMPS, TWENTY_ONE};
use super::trick::Trick;
use crate::heuristic::features::{Scorer, candidate};
use crate::heuristic::tarot::weights::FEATURES;

#[inline(always)]
pub(super) fn propose<I: Isa>(
    sight: &Sight<'_, I>,
    reading: &Reading<I>,
    trick: &Trick<I>,
    can: Flag<I>,
    scorer: &mut impl Scorer<I>,
) {
    let legal = sight.legal.trumps & TRUMPS;
    let (spare, wins) = (legal.without(PETIT), legal.has(trick.over));
    let low = spare.lowest();
    candidate!(scorer, "trump low", low + FIRST_TRUMP, if can & spare.some(), {});

    // Go up to shut out a foe behind, and above all so that an ally can bring the petit home.
    let masters = spare.above(reading.foes.trumps.highest());
    let (high, contested) = (masters.or(spare.highest().bit()).lowest(), wins & trick.foe_trumps);
    let (shuts_out, ally_petit) =
        (contested & masters.some(), trick.ally_trumps & reading.allies.trumps.has(PETIT));
    candidate!(scorer, "trump high", high + FIRST_TRUMP, if can & spare.some() & high.gt(low), {
        "per rank spent" => high - low,
        "a foe trumps behind" => contested,
        "shuts a foe out" => shuts_out,
        "shuts out, per point in the trick" => (trick.pot, shuts_out),
        "contested, per point in the trick" => (trick.pot, contested),
        "scarce suit, per point in the trick" => trick.pot * trick.scarcity,
        "shelters an ally's petit" => shuts_out & ally_petit,
        "an ally trumps behind" => trick.ally_trumps,
        "a foe may hold the petit" => contested & reading.foes.trumps.has(PETIT),
        "the 21" => high.bit().has(TWENTY_ONE),
        "trumps led" => trick.trumps_led,
        "per master" => masters.count(),
        "per trump held" => reading.trump_count,
        "the last but one" => reading.trump_count.is(2),
    });
    play_the_petit(sight, reading, trick, can & legal.has(PETIT), scorer);
}

/// Save the petit while it is safe, unless the hand is long enough to take it to the end.
#[inline(always)]
fn play_the_petit<I: Isa>(
    sight: &Sight<'_, I>,
    reading: &Reading<I>,
    trick: &Trick<I>,
    can: Flag<I>,
    scorer: &mut impl Scorer<I>,
) {
    if !can.anywhere() {
        return;
    }
    let first_ruff = trick.over.has(PETIT) & !trick.foe_trumps;
    let safe = trick.safe | first_ruff & reading.foes.trumps.none();
    let likely = !safe & (trick.likely | first_ruff);
    candidate!(scorer, "play the petit", sight.led.isa().word(FIRST_TRUMP), if can, {
        "safe" => safe,
        "likely safe" => likely,
        "likely safe, first round" => likely & trick.fresh,
        "likely safe, scarce suit" => (trick.scarcity, likely),
        "to a lost trick" => trick.lost & !first_ruff,
        "under a foe's trump" => trick.foe_trumps,
        "under an ally's high trump" => ((sight.top - (FIRST_TRUMP + 14)).max(0), trick.ally_wins & !safe),
        "before an ally's trump" => trick.ally_trumps,
        "per trump held" => reading.trump_count.min(8),
        "the last but one" => reading.trump_count.is(2),
        "per trump of edge" => reading.trump_edge,
        "safe, per trump of edge" => (reading.trump_edge, safe),
        "per side card" => reading.side_cards,
        "more trumps than are out" => reading.trump_count.gt(reading.trumps_out),
        "a trump lead would take it" => reading.trump_count.lt(4) & reading.trumps_out.gt(7),
        "safe, per side card" => (reading.side_cards, safe),
        "no trumps out" => reading.trumps_out.none(),
        "partner unknown" => reading.doubt & !first_ruff,
    });
}
