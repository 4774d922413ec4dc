//! Hands that cannot lose another trick, however the unseen cards lie.

use oudler_engine::lanes::{Flag, Isa, Suits, Word};
use oudler_engine::tarot::Sight;

use super::reading::{EXCUSE, FIRST_TRUMP, PETIT, TRUMPS};

/// Where the seat can be sure of this trick and of all the rest, the card that scores most: trumps are drawn, the
/// suits are run from the top, and then come the petit and, in a chelem, the Excuse.
#[inline(always)]
pub(in crate::heuristic::tarot) fn cash<I: Isa>(sight: &Sight<'_, I>) -> (Word<I>, Flag<I>) {
    let (isa, hand) = (sight.led.isa(), sight.hand);
    let others = || (1..sight.seats.len()).map(|step| sight.seats[(sight.place + step) % sight.seats.len()]);
    let mut dead = isa.word(15);
    for seat in others() {
        dead &= seat.voids();
    }
    // Few hands so much as top each of their suits, which is quick to see.
    let rivals = sight.unseen.plain - Suits::of_suits(dead);
    let mut sure = hand.plain.tops(rivals);
    if !sure.anywhere() {
        return (dead, sure);
    }

    let (mut out, mut unbeaten) = (isa.word(0), sight.attacks & isa.flag(sight.fft));
    for seat in others() {
        out |= seat.possible_trumps() & sight.unseen.trumps;
        unbeaten &= seat.is_known_attacker() | !seat.has_won();
    }
    // A seat that has the Excuse can sit out one round, and a card that is not led draws nothing from earlier seats.
    let (trumps, delay) = (hand.trumps & TRUMPS, sight.unseen.trumps.has(EXCUSE).then(1));
    let (late, free) = (isa.flag(sight.place > 0), sight.led.is(Sight::<I>::FREE));
    let (masters, drawn) = (trumps.above_all(out), out.none());
    let following = hand.plain.ranks_in(sight.led);
    let (in_suit, high) = (sight.led.lt(4) & following.some(), following.highest() + (sight.led << 4));
    let over = sight.top.lt(FIRST_TRUMP).select(masters, masters.above(sight.top));
    sure &= (free | in_suit & drawn & high.gt(sight.top) | !in_suit & over.some())
        & (unbeaten | !hand.trumps.has(EXCUSE))
        & (drawn
            | masters.count().gt(out.count() + delay + (late & !in_suit).then(1) - 1)
            | masters.is(trumps) & hand.plain.none());
    if !sure.anywhere() {
        return (out, sure);
    }

    let mut plain = isa.word(-1);
    for suit in 0..4 {
        let (mine, rivals) = (hand.plain.ranks(suit), rivals.ranks(suit));
        let winners = mine.above_all(rivals);
        let wasted = (late & (free | sight.led.is(suit as i32))).then(1);
        sure &= winners.is(mine) | winners.count().gt(rivals.count() + delay + wasted - 1);
        plain = sight.legal.plain.ranks(suit).some().select(mine.highest() + 16 * suit as i32, plain);
    }
    let spare = trumps.without(PETIT);
    if sight.place == 0 && sight.seats.len() == 5 {
        // The called suit may not be led to the first trick.
        sure &= spare.some() | (hand.plain - sight.legal.plain).none();
    }
    let last = (hand.trumps.lowest() + FIRST_TRUMP).min(FIRST_TRUMP + 21);
    let lead = spare.some().select(spare.highest() + FIRST_TRUMP, plain.lt(0).select(last, plain));
    // The petit wins a trick on the way only if no other trump can.
    let trump = over.without(PETIT).or(over.when(spare.none())).lowest() + FIRST_TRUMP;
    (free.select(lead, in_suit.select(high, trump)), sure)
}

#[cfg(test)]
mod tests {
    use oudler_engine::tarot::{Action, Card, Phase, Setup, Tarot, Variant};
    use oudler_engine::{Dice, Element, Game, Sampler, Seat, View};

    fn sure_card(view: &View<'_, Tarot>) -> Option<Action> {
        let (card, is_sure) = (view.phase() == Phase::Play).then(|| view.with_sight(super::cash))?;
        is_sure.anywhere().then(|| Action::Play(Card::from_index(card.get() as u8)))
    }

    #[test]
    fn a_sure_hand_loses_no_trick_in_any_world() {
        let (mut dice, mut sampler, mut tried) = (Dice::new(1), Sampler::default(), 0);
        for variant in [Variant::THREE, Variant::FOUR, Variant::FIVE].repeat(3000) {
            let mut deal = Tarot::deal(Setup::new(variant, Seat::new(0)).unwrap(), &mut dice);
            while let Some(view) = deal.view() {
                let seat = view.seat();
                for _ in 0..4 * usize::from(sure_card(&view).is_some() && view.tricks_left() > 1) {
                    let mut world = sampler.worlds(&view).draw(&mut dice);
                    while let Some(next) = world.view() {
                        let own = (next.seat() == seat).then(|| sure_card(&next).or(next.legal().forced()));
                        let action = own.unwrap_or_else(|| next.legal().choose(&mut dice));
                        world.play(action.unwrap_or_else(|| panic!("no longer sure: {next:?}"))).unwrap();
                    }
                    let mut others = Seat::all(view.seats()).filter(|&other| other != seat);
                    let gained = |other| (world.public().won(other) - view.won(other)).len() > 1;
                    assert!(!others.any(gained), "{view:?}");
                    tried += 1;
                }
                deal.play(view.legal().choose(&mut dice).unwrap()).unwrap();
            }
        }
        assert!(tried > 10_000, "{tried}");
    }
}
