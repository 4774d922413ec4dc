//! What holds in every position of every game.

use oudler_engine::{Action, Dice, Sampler, Seat};

use crate::subject::{Subject, all_positions, deals, finish, hands};

crate::for_every_game!(
    deals_end_and_their_scores_add_up,
    legal_actions_are_accepted_and_all_others_refused,
    a_history_hides_the_discards_of_others,
    a_sampled_world_replays_to_the_same_view,
    every_seat_has_a_view_at_every_moment,
);

fn deals_end_and_their_scores_add_up<G: Subject>(game: &str) {
    let mut dice = Dice::new(2);
    let random =
        G::setups(game).repeat(100).into_iter().map(|setup| finish(G::deal(setup, &mut dice), &mut dice));
    for deal in random.chain(deals(game)) {
        assert_eq!(deal.scores().unwrap().iter().sum::<i32>(), deal.total(), "{deal:?}");
        assert!(deal.to_move().is_none() && deal.view().is_none());
    }
}

fn legal_actions_are_accepted_and_all_others_refused<G: Subject>(game: &str) {
    for position in all_positions::<G>(game) {
        let (legal, mut accepted) = (position.legal(), Vec::new());
        assert_eq!(legal.is_empty(), position.scores().is_some());
        for action in G::Action::all() {
            let mut next = position;
            if next.play(action).is_ok() {
                assert_eq!(next.ply(), position.ply() + 1);
                let held = position.hand(position.to_move().unwrap());
                assert!(G::spent(action).is_none_or(|card| held.contains(card)));
                accepted.push(action);
            } else {
                assert!(next == position, "refusing {action} changed {position:?}");
            }
        }
        assert!(legal.iter().eq(accepted), "{position:?}");
    }
}

fn a_history_hides_the_discards_of_others<G: Subject>(game: &str) {
    for position in all_positions::<G>(game) {
        let Some(view) = position.view() else { continue };
        let seen = |(seat, action)| (seat, if seat == view.seat() { action } else { G::masked(action) });
        assert!(view.history().eq(position.history().map(seen)), "{position:?}");
    }
}

/// A world is dealt afresh from its hands, so nothing that the real deal put in the view carries over:
/// an equal view holds nothing that depends on the hidden cards.
fn a_sampled_world_replays_to_the_same_view<G: Subject>(game: &str) {
    let (mut dice, mut sampler, mut moved) = (Dice::new(3), Sampler::default(), 0);
    let line = all_positions::<G>(game);
    for position in &line {
        let Some(view) = position.view() else { continue };
        let worlds = sampler.worlds(&view);
        assert!(worlds.count() > 0, "{position:?}");
        for world in [worlds.draw(&mut dice), worlds.draw(&mut dice)] {
            let mut replay = G::from_hands(world.setup(), &hands(&world.start())).unwrap();
            if replay.is_void() {
                continue;
            }
            for (_, action) in world.history() {
                replay.play(action).unwrap_or_else(|why| panic!("{action}: {why} in {world:?}"));
            }
            assert_eq!(replay, world);
            assert_eq!(replay.view(), Some(view));
            assert!(finish(world, &mut dice).scores().is_some());
            moved += usize::from(hands(&world) != hands(position));
        }
    }
    assert!(moved > line.len(), "most worlds differ from the real deal");
}

/// A world that the rules can reach gives the seat the same view, so the view holds nothing hidden.
fn every_seat_has_a_view_at_every_moment<G: Subject>(game: &str) {
    let (mut dice, mut sampler) = (Dice::new(4), Sampler::default());
    for position in all_positions::<G>(game).iter().filter(|position| !position.is_void()) {
        for seat in Seat::all(Seat::MAX) {
            let Some(view) = position.view_of(seat) else {
                assert!(seat.index() >= position.seats());
                continue;
            };
            let moves = position.to_move() == Some(seat);
            assert!(if moves { position.view() == Some(view) } else { view.legal().is_empty() });
            let seen = |(by, action)| (by, if by == seat { action } else { G::masked(action) });
            assert!(view.history().eq(position.history().map(seen)), "{position:?}");

            let worlds = sampler.worlds(&view);
            assert!(worlds.count() > 0, "seat {seat} in {position:?}");
            let world = worlds.draw(&mut dice);
            let mut replay = G::from_hands(world.setup(), &hands(&world.start())).unwrap();
            if !replay.is_void() {
                for (_, action) in world.history() {
                    replay.play(action).unwrap_or_else(|why| panic!("{action}: {why} in {world:?}"));
                }
                assert_eq!(replay.view_of(seat), Some(view));
            }
        }
    }
}
