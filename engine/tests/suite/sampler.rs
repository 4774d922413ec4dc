//! The sampler against brute force: every sharing of the unseen cards, kept if the history replays.

use std::collections::HashMap;

use oudler_engine::{Dice, Sampler, Seat, Set};

use crate::subject::{Subject, all_positions, hands};

crate::for_every_game!(the_sampler_matches_brute_force);

/// The most sharings tried for one position.
const SHARINGS: f64 = 1700.0;
const DRAWS_PER_WORLD: usize = 20;

type Hands<G> = Vec<Set<<G as oudler_engine::Game>::Card>>;

/// Calls `visit` with each way to add `cards` to `piles` that fills each one's `room`.
fn share<G: Subject>(
    cards: Set<G::Card>,
    room: &mut [usize],
    piles: &mut Hands<G>,
    visit: &mut impl FnMut(&Hands<G>),
) {
    let Some(card) = cards.lowest() else { return visit(piles) };
    for pile in 0..room.len() {
        if room[pile] > 0 {
            (room[pile], piles[pile]) = (room[pile] - 1, piles[pile].with(card));
            share::<G>(cards.without(card), room, piles, visit);
            (room[pile], piles[pile]) = (room[pile] + 1, piles[pile].without(card));
        }
    }
}

/// The hands of every world that agrees with the view, and how many sharings were tried. `None` if
/// there are too many, or if a petit sec, which the sampler ignores, would void one.
fn brute_force<G: Subject>(position: &G) -> Option<(Vec<Hands<G>>, usize)> {
    let (view, seats) = (position.view()?, position.seats());
    let history: Vec<_> = view.history().collect();
    let spent: Set<_> = history.iter().filter_map(|&(_, action)| G::spent(action)).collect();
    let unseen = position.deck() - view.hand() - spent;
    assert_eq!(view.unseen(), unseen);

    // The last pile is the cards face down.
    let others = |seat| if seat == view.seat() { 0 } else { position.hand(seat).len() };
    let mut room: Vec<_> = Seat::all(seats).map(others).collect();
    room.push(unseen.len() - room.iter().sum::<usize>());
    let factorial = |n: usize| (1..=n).map(|i| i as f64).product::<f64>();
    if room.iter().fold(factorial(unseen.len()), |ways, &n| ways / factorial(n)) > SHARINGS {
        return None;
    }

    let mut piles = vec![Set::EMPTY; seats + 1];
    piles[view.seat().index()] = view.hand();
    let (mut worlds, mut tried, mut void) = (Vec::new(), 0, false);
    share::<G>(unseen, &mut room, &mut piles, &mut |piles| {
        tried += 1;
        let (mut dealt, mut face_down) = (piles[..seats].to_vec(), piles[seats].iter());
        let mut actions = Vec::with_capacity(history.len());
        for &(seat, seen) in &history {
            let action = G::unmasked(seen, &mut face_down);
            dealt[seat.index()] |= G::spent(action).map_or(Set::EMPTY, Set::from);
            actions.push(action);
        }
        dealt.iter_mut().for_each(|hand| *hand -= G::shown(&view));
        let Ok(mut world) = G::from_hands(position.setup(), &dealt) else { return };
        void |= world.is_void();
        if actions.into_iter().all(|action| world.play(action).is_ok())
            && world.view().unwrap().history().eq(history.iter().copied())
        {
            assert_eq!(world.view(), Some(view), "the view tells two worlds apart");
            worlds.push(hands(&world));
        }
    });
    (!void).then_some((worlds, tried))
}

fn the_sampler_matches_brute_force<G: Subject>(game: &str) {
    let (mut dice, mut sampler) = (Dice::new(5), Sampler::default());
    let (mut narrowed, mut chi_squared, mut freedom) = (0, 0.0, 0.0);
    for position in all_positions::<G>(game).iter().step_by(2) {
        let Some((expected, tried)) = brute_force(position) else { continue };
        let view = position.view().unwrap();
        let worlds = sampler.worlds(&view);
        assert_eq!(worlds.count(), expected.len() as u128, "{position:?}");
        narrowed += usize::from(1 < expected.len() && expected.len() < tried);

        let mut drawn: HashMap<_, _> = expected.into_iter().map(|hands| (hands, 0)).collect();
        for _ in 0..DRAWS_PER_WORLD * drawn.len() {
            *drawn.get_mut(&hands(&worlds.draw(&mut dice))).expect("a world that brute force found") += 1;
        }
        let mean = DRAWS_PER_WORLD as f64;
        let here: f64 = drawn.values().map(|&n| (f64::from(n) - mean).powi(2) / mean).sum();
        let free = drawn.len() as f64 - 1.0;
        assert!(here < free + 6.0 * (2.0 * free).sqrt() + 12.0, "χ² {here} on {free} in {position:?}");
        (chi_squared, freedom) = (chi_squared + here, freedom + free);
    }
    assert!(narrowed > 100, "only {narrowed} endings had something to infer");
    assert!((chi_squared - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "χ² {chi_squared} on {freedom}");
}
