//! What holds for every bot in every game.

use oudler_agents::{Playable, Simulator, Spec};
use oudler_engine::{Dice, Kernel, Sampler, Scores, Seat, barbu, tarot};

use crate::{barbu_deal, bot, play, tarot_deal};

/// Every bot, with budgets cut down, and with budgets that fill no batch.
const SPECS: [&str; 13] = [
    "random",
    "rule",
    "net",
    "mix:bid=net,prepare=random",
    "pimc:worlds=2,phases=all,policy=net,margin=3,value=net,depth=2,sampler=net,passes=2",
    "ismcts:iterations=5,policy=net,value=net,sampler=net",
    "pimc:worlds=3,phases=all,steps=4,pilot=on",
    "pimc:worlds=1,rollout=random,steps=0",
    "best:worlds=20,steps=9",
    "master:worlds=5,glance=2,depth=1",
    "ismcts:iterations=37,phases=all,steps=2",
    "ismcts:iterations=1,inference=off",
    "ismcts:iterations=20,rollout=random,exploration=0,steps=1,faith=0",
];

/// Plays whole deals, so that each answer is checked for legality, and asks again about each position
/// with the hidden cards moved about, from agents with other pasts on the other kernels.
fn decisions_depend_on_the_view_alone<G: Playable>(variant: G::Variant, deal: impl Fn(u64) -> G) {
    let (mut sampler, mut dice) = (Sampler::default(), Dice::new(1));
    for spec in SPECS {
        let parsed = Spec::<G>::parse(variant, spec).unwrap();
        let mut others: Vec<_> = Kernel::available().map(|kernel| parsed.build(kernel)).collect();
        for seed in 0..8 {
            for (position, action) in
                play(deal(seed), &mut *bot(variant, spec)).0.into_iter().rev().step_by(3)
            {
                let world = sampler.worlds(&position.view().unwrap()).draw(&mut dice);
                for other in &mut others {
                    assert_eq!(
                        other.act(&world.view().unwrap(), world.ply() as u64).unwrap(),
                        action,
                        "{spec}"
                    );
                }
            }
        }
    }
}

/// The model decides from a view, so this also shows that a rollout does not peek.
fn a_rollout_plays_as_the_model_does<G: Playable>(variant: G::Variant, deal: impl Fn(u64) -> G) {
    for (model, seed) in (0..150).map(|seed| ("rule", seed)).chain([("net", 1), ("net", 7)]) {
        let spec = Spec::<G>::parse(variant, model).unwrap();
        let (moves, end) = play(deal(seed), &mut *bot(variant, model));
        for kernel in Kernel::available() {
            let mut deals: Vec<G> = moves.iter().map(|step| step.0).chain([end]).collect();
            let mut scores = vec![Scores::default(); deals.len()];
            Simulator::new(&spec, kernel).play_out(&mut deals, &vec![0; scores.len()], &mut scores);
            assert!(scores.iter().all(|&scores| Some(scores) == end.scores()), "seed {seed} on {kernel}");
            Simulator::new(&spec, kernel).finish(&mut deals);
            assert!(deals.iter().all(|deal| *deal == end), "seed {seed} on {kernel}");
        }
    }
}

fn inferred_worlds_agree_with_the_view<G: Playable>(variant: G::Variant, deal: impl Fn(u64) -> G) {
    for seed in 0..16 {
        let spec = Spec::<G>::parse(variant, ["pimc", "best"][seed as usize / 8]).unwrap();
        let mut simulator = Simulator::new(&spec, Kernel::best());
        for (position, _) in play(deal(seed), &mut *bot(variant, ["rule", "random"][seed as usize % 2])).0 {
            for world in simulator.worlds(&position.view().unwrap(), 2, seed) {
                let mut replayed = world.start();
                world.history().for_each(|(_, action)| replayed.play(action).unwrap());
                assert_eq!((replayed, world.view()), (world, position.view()));
            }
        }
    }
}

fn a_seat_that_is_not_to_move_has_worlds_but_no_action<G: Playable>(
    variant: G::Variant,
    deal: impl Fn(u64) -> G,
) {
    let mut bots: Vec<_> = Spec::<G>::all(variant).map(|spec| spec.build(Kernel::best())).collect();
    for seed in 0..14 {
        let spec = Spec::<G>::parse(variant, ["pimc", "best"][seed as usize / 12]).unwrap();
        let mut simulator = Simulator::new(&spec, Kernel::best());
        let (moves, end) = play(deal(seed), &mut *bot(variant, ["rule", "random"][seed as usize % 2]));
        for position in moves.iter().map(|step| step.0).chain([end]) {
            for seat in Seat::all(end.seats()).filter(|&seat| position.to_move() != Some(seat)) {
                let view = position.view_of(seat).unwrap();
                let mut worlds = simulator.worlds(&view, 2, seed);
                assert!(worlds.iter().all(|world| world.view_of(seat) == Some(view)));
                simulator.finish(&mut worlds);
                assert!(worlds.iter().all(|world| world.scores().is_some()));
                for bot in &mut bots {
                    assert_eq!(
                        bot.act(&view, 0).unwrap_err().to_string(),
                        format!("seat {seat} is not to move")
                    );
                }
            }
        }
    }
}

fn ismcts_stops_early_only_on_the_choice_of_a_full_search<G: Playable>(
    variant: G::Variant,
    deal: impl Fn(u64) -> G,
) {
    let spec = Spec::<G>::parse(variant, "ismcts:iterations=150,steps=0").unwrap();
    let [mut hasty, mut full] = [(); 2].map(|()| spec.search(Kernel::best()).unwrap());
    for (position, action) in (0..8).flat_map(|seed| play(deal(seed), &mut *hasty).0) {
        assert_eq!(full.search(&position.view().unwrap(), position.ply() as u64).unwrap().best, action);
    }
    assert!(hasty.effort() < full.effort());
}

fn a_warm_search_allocates_nothing<G: Playable>(variant: G::Variant, deal: impl Fn(u64) -> G) {
    let positions: Vec<_> = (0..8).flat_map(|seed| play(deal(seed), &mut *bot(variant, "rule")).0).collect();
    for spec in ["best:worlds=8,value=rollouts", "best:worlds=2,depth=1", "ismcts:iterations=40,phases=all"] {
        let mut agent = bot::<G>(variant, spec);
        let mut decide = |seed| {
            positions.iter().for_each(|(position, _)| drop(agent.act(&position.view().unwrap(), seed)))
        };
        decide(1);
        // Other worlds may give a network a larger batch than it has had, and the buffers then grow, once.
        let [fresh, again] = [2, 2].map(|seed| allocation_counter::measure(|| decide(seed)).count_total);
        assert!(fresh <= if spec.contains("depth") { 4 } else { 0 }, "{spec}: {fresh}");
        assert_eq!(again, 0, "{spec}");
    }
}

macro_rules! in_every_game {
    ($($property:ident),*) => {$(
        mod $property {
            use super::*;

            #[test]
            fn in_tarot() {
                let basic = tarot::Variant::FIVE.with_rules(tarot::Rules::Basic);
                for variant in [tarot::Variant::THREE, tarot::Variant::FOUR, tarot::Variant::FIVE, basic] {
                    $property(variant, |seed| tarot_deal(variant, seed));
                }
            }

            #[test]
            fn in_barbu() {
                for &variant in barbu::Variant::ALL {
                    $property(variant, |seed| barbu_deal(variant, seed));
                }
            }
        }
    )*};
}

in_every_game!(
    decisions_depend_on_the_view_alone,
    a_rollout_plays_as_the_model_does,
    inferred_worlds_agree_with_the_view,
    a_seat_that_is_not_to_move_has_worlds_but_no_action,
    ismcts_stops_early_only_on_the_choice_of_a_full_search,
    a_warm_search_allocates_nothing
);
