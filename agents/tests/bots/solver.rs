//! The endgame solver against brute force.

use oudler_agents::Solver;
use oudler_engine::tarot::{CardSet, Rules, Setup, Tarot, Variant};
use oudler_engine::{Game, Seat};

use crate::{bot, play, tarot_deal};

/// Every line to its end, with no pruning, merging or memory.
fn minimax(deal: &Tarot, seat: Seat) -> i32 {
    let Some(mover) = deal.to_move() else { return deal.scores().unwrap()[seat] };
    let values = deal.legal().iter().map(|action| {
        let mut next = *deal;
        next.play(action).unwrap();
        minimax(&next, seat)
    });
    if deal.is_attacker(mover) == deal.is_attacker(seat) { values.max() } else { values.min() }.unwrap()
}

fn check(variant: Variant, deal: Tarot, player: &str, solver: &mut Solver<Tarot>) -> usize {
    let most = [5, 4, 3][variant.seats() - 3];
    let (moves, _) = play(deal, &mut *bot(variant, player));
    let endings: Vec<_> =
        moves.iter().map(|step| step.0).filter(|deal| deal.public().tricks_left() <= most).collect();
    for ending in &endings {
        let seat = Seat::new(ending.ply() % 3);
        assert_eq!(solver.solve(ending, seat), minimax(ending, seat), "{ending:?}");
    }
    endings.len()
}

#[test]
fn it_agrees_with_brute_force() {
    let (mut solver, mut checked) = (Solver::default(), 0);
    for variant in [Variant::THREE, Variant::FOUR, Variant::FIVE, Variant::FOUR.with_rules(Rules::Basic)] {
        // Random players often keep the petit or the Excuse to the end.
        for (seed, player) in (0..60).zip(["random", "random", "rule"].into_iter().cycle()) {
            checked += check(variant, tarot_deal(variant, seed), player, &mut solver);
        }
    }
    assert!(checked > 2000);
}

#[test]
fn it_agrees_when_a_chelem_is_at_stake() {
    let strong: CardSet = "T21 T20 T19 T18 T17 T16 T15 T14 T13 T12 T1 EX SK SQ HK HQ DK CK".parse().unwrap();
    let mut solver = Solver::default();
    for seed in 0..40 {
        let mut rest: Vec<_> = (CardSet::DECK - strong).iter().collect();
        oudler_engine::Dice::new(seed).shuffle(&mut rest);
        let hands: Vec<CardSet> = [strong]
            .into_iter()
            .chain(rest.chunks(18).take(3).map(|hand| hand.iter().copied().collect()))
            .collect();
        let deal = Tarot::from_hands(Setup::new(Variant::FOUR, Seat::new(3)).unwrap(), &hands).unwrap();
        assert!(check(Variant::FOUR, deal, "rule", &mut solver) > 0);
    }
}

#[test]
fn pimc_uses_it_only_in_the_ending() {
    let variant = Variant::FOUR;
    let (mut plain, mut solving) =
        (bot::<Tarot>(variant, "pimc:worlds=8,solve=0"), bot(variant, "pimc:worlds=8,solve=4"));
    let mut differences = [0, 0];
    for (position, action) in (0..60).flat_map(|seed| play(tarot_deal(variant, seed), &mut *plain).0) {
        let differs = solving.act(&position.view().unwrap(), position.ply() as u64).unwrap() != action;
        differences[usize::from(position.public().tricks_left() <= 4)] += usize::from(differs);
    }
    assert!(differences[0] == 0 && differences[1] > 0, "{differences:?}");
}
