//! Hands that cannot lose another trick at trumps, however the unseen cards lie.

use oudler_engine::barbu::TrickSight;
use oudler_engine::lanes::{Flag, Isa, Word};

/// Where the leader can be sure of every trick, its card: trumps are drawn, and the suits are run from the top.
#[inline(always)]
pub(in crate::heuristic::barbu) fn cash<I: Isa>(sight: &TrickSight<'_, I>) -> (Word<I>, Flag<I>) {
    let isa = sight.trump.isa();
    let (mut card, mut sure) = (isa.word(0), isa.flag(true));
    for suit in 0..4 {
        let (mine, rivals) = (sight.hand.ranks(suit), sight.unseen.ranks(suit));
        let winners = mine.above_all(rivals);
        sure &= winners.count().gt(rivals.count() - 1) | winners.is(mine) & !sight.trump.is(suit as i32);
        card = mine.some().select(mine.highest() + 16 * suit as i32, card);
    }
    let trumps = sight.hand.ranks_in(sight.trump);
    let only_masters = trumps.count().is(sight.tricks_left)
        & trumps.above_all(sight.unseen.ranks_in(sight.trump)).is(trumps);
    (trumps.some().select(trumps.highest() + (sight.trump << 4), card), sure | only_masters)
}

#[cfg(test)]
mod tests {
    use oudler_engine::barbu::{Action, Barbu, Card, Contract, Setup};
    use oudler_engine::{Dice, Element, Game, Sampler, Seat, View};

    fn sure_card(view: &View<'_, Barbu>) -> Option<Action> {
        let leads = view.is_card_play() && view.trick().cards().is_empty();
        let (card, is_sure) = leads.then(|| view.with_trick_sight(super::cash))?;
        is_sure.anywhere().then(|| Action::Play(Card::from_index(card.get() as u8)))
    }

    #[test]
    fn a_sure_hand_loses_no_trick_in_any_world() {
        let (mut dice, mut sampler, mut tried) = (Dice::new(1), Sampler::default(), 0);
        let setup = Setup::classic(Seat::new(0), Contract::Trumps.into(), [0; 4]).unwrap();
        for _ in 0..10_000 {
            let mut deal = Barbu::deal(setup, &mut dice);
            while let Some(view) = deal.view() {
                let (seat, left) = (view.seat(), view.hand().len() as i32);
                for _ in 0..4 * usize::from(sure_card(&view).is_some() && left > 1) {
                    let mut world = sampler.worlds(&view).draw(&mut dice);
                    while let Some(next) = world.view() {
                        let own = (next.seat() == seat).then(|| sure_card(&next));
                        let action = own.unwrap_or_else(|| next.legal().choose(&mut dice));
                        world.play(action.unwrap_or_else(|| panic!("no longer sure: {next:?}"))).unwrap();
                    }
                    assert_eq!(
                        world.public().raw_scores()[seat] - view.raw_scores()[seat],
                        5 * left,
                        "{view:?}"
                    );
                    tried += 1;
                }
                deal.play(view.legal().choose(&mut dice).unwrap()).unwrap();
            }
        }
        assert!(tried > 2000, "{tried}");
    }
}
