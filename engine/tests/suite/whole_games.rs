//! From deal to deal, and from game to game.

use std::num::NonZeroUsize;

use oudler_engine::barbu::{Action, Barbu, Variant};
use oudler_engine::tarot::{self, Tarot};
use oudler_engine::{AnyDeal, Dice, Game, Seat, Series, Streams};

use crate::subject::finish;

/// A random game. A `shy` table doubles only when it must.
fn whole_game(variant: Variant, seed: u64, shy: bool) -> Vec<Barbu> {
    let mut series = Barbu::whole_game(variant, Seat::new(seed as usize % 4), seed, 0).unwrap();
    let (mut dice, mut deals) = (Dice::new(seed), Vec::new());
    while deals.is_empty() || series.advance() {
        assert!(!series.is_over() && !series.advance());
        let deal = series.deal_mut();
        while let Some(action) = deal.legal().choose(&mut dice) {
            deal.play(if shy && deal.legal().contains(Action::Done) { Action::Done } else { action })
                .unwrap();
        }
        deals.push(*deal);
    }
    let total = |seat| deals.iter().map(|deal| deal.scores().unwrap()[seat]).sum::<i32>();
    assert!(series.is_over() && Seat::all(4).all(|seat| series.totals()[seat] == total(seat)));
    assert_eq!(series.totals().iter().sum::<i32>(), 0);
    deals
}

#[test]
fn in_a_series_of_tarot_the_deal_goes_round_on_the_cards_of_the_seed() {
    let setup = |dealer| tarot::Setup::new(tarot::Variant::THREE, Seat::new(dealer)).unwrap();
    let mut series = Series::<Tarot>::new(setup(2), NonZeroUsize::new(4).unwrap(), 9, 100);
    for (number, dealer) in (100..).zip([2, 0, 1, 2]) {
        assert_eq!(*series.deal(), Tarot::deal(setup(dealer), &mut Streams::new(9, number).cards()));
        *series.deal_mut() = finish(*series.deal(), &mut Dice::new(number));
        assert_eq!(series.advance(), number < 103);
    }
}

#[test]
fn a_deal_of_any_game_plays_as_its_own_type_does() {
    let deal = whole_game(Variant::Classic, 1, false)[0];
    let mut any = AnyDeal::from(deal).start();
    let foreign = any.play(tarot::Action::Pass.into()).unwrap_err();
    assert_eq!((foreign.rule(), any.game().name(), any.ply()), ("same-game", "barbu-classic", 0));
    for (seat, action) in deal.history() {
        let action = any.parse_action(&action.to_string()).unwrap();
        assert!(any.to_move() == Some(seat) && any.legal().contains(&action) && any.scores().is_none());
        any.play(action).unwrap();
        assert_eq!(any.history().last(), Some(&(seat, action)));
    }
    assert_eq!((any, any.scores()), (deal.into(), deal.scores()));
}

#[test]
fn a_short_game_takes_its_contracts_in_order_and_sums_to_zero() {
    for seed in 0..40 {
        let deals = whole_game(Variant::Short, seed, false);
        let contracts: Vec<_> = deals.iter().map(|deal| deal.public().contract().unwrap().name()).collect();
        assert_eq!(contracts.join(" "), "no-tricks no-hearts no-queens barbu last-two salad suite suite");
        for (n, deal) in deals.iter().enumerate() {
            assert_eq!(deal.setup().dealer().index(), (seed as usize + n) % 4);
        }
    }
}

#[test]
fn a_classic_game_has_each_contract_once_a_declarer_pays_its_doubles_and_sums_to_zero() {
    for (seed, shy) in (0..40).flat_map(|seed| [(seed, false), (seed, true)]) {
        let deals = whole_game(Variant::Classic, seed, shy);
        assert_eq!(deals.len(), 28);
        for (n, round) in deals.chunks(7).enumerate() {
            let declarer = Seat::new((seed as usize + n + 1) % 4);
            assert!(round.iter().all(|deal| deal.start().to_move() == Some(declarer)));
            let mut contracts: Vec<_> = round.iter().map(|deal| deal.public().contract().unwrap()).collect();
            contracts.sort();
            assert_eq!(contracts, Variant::Classic.contracts());
            for seat in Seat::all(4).filter(|&seat| seat != declarer) {
                let doubled =
                    |&i: &usize| round[i].history().any(|said| said == (seat, Action::Double(declarer)));
                let paid: Vec<_> = (0..7).filter(doubled).collect();
                assert!(if shy { paid == [5, 6] } else { paid.len() >= 2 }, "seat {seat} paid in {paid:?}");
            }
        }
    }
}
