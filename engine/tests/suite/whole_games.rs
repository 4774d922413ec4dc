//! Barbu from deal to deal.

use oudler_engine::barbu::{Action, Barbu, Setup, Variant};
use oudler_engine::{Dice, Game, Seat};

/// A random game. A `shy` table doubles only when it must.
fn whole_game(variant: Variant, seed: u64, shy: bool) -> Vec<Barbu> {
    let mut dice = Dice::new(seed);
    let mut setup = Setup::opening(variant, Seat::new(seed as usize % 4)).unwrap();
    let play = |next| {
        let mut deal = Barbu::deal(setup, &mut dice);
        while let Some(action) = deal.legal().choose(&mut dice) {
            deal.play(if shy && deal.legal().contains(Action::Done) { Action::Done } else { action })
                .unwrap();
        }
        setup = deal.next_setup(next);
        deal
    };
    let deals: Vec<_> = (1..=variant.deals()).map(play).collect();
    assert_eq!(deals.iter().flat_map(|deal| deal.scores().unwrap().to_vec()).sum::<i32>(), 0);
    deals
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
