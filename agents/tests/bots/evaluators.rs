//! A caller's own policy, value and belief under both searches.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use oudler_agents::evaluator::{Belief, Candidates, Evaluator, Policy, Rollouts, Uniform, Value};
use oudler_agents::search::{Ismcts, Pimc, Search};
use oudler_agents::{AgentError, Simulator, Solver, Spec};
use oudler_engine::barbu::{Action, Barbu, Variant};
use oudler_engine::tarot::{self, Tarot};
use oudler_engine::{BySeat, Dice, Game, Kernel, Scores, Seat, View, Worlds};

use crate::{barbu_deal, bot, play, tarot_deal};

/// A policy from a function of one view, which notes the largest batch that it was given.
#[derive(Clone)]
struct Own(fn(&View<'_, Barbu>, &mut Candidates<Action>), Arc<AtomicUsize>);

impl Policy<Barbu> for Own {
    fn rate(
        &mut self,
        views: &[View<'_, Barbu>],
        lists: &mut [Candidates<Action>],
    ) -> Result<(), AgentError> {
        self.1.fetch_max(views.len(), Relaxed);
        views.iter().zip(lists).for_each(|(view, list)| self.0(view, list));
        Ok(())
    }
}

fn own(rate: fn(&View<'_, Barbu>, &mut Candidates<Action>)) -> Own {
    Own(rate, Arc::default())
}

fn flat() -> Own {
    own(|view, list| view.legal().iter().for_each(|action| list.push(action, 0.0)))
}

/// A value from a function of one deal and seat.
struct Worth(fn(&Barbu, Seat) -> f32);

impl Value<Barbu> for Worth {
    fn evaluate(
        &mut self,
        _: &View<'_, Barbu>,
        deals: &mut [Barbu],
        _: &[u32],
        values: &mut [BySeat<f32>],
    ) -> Result<(), AgentError> {
        values
            .iter_mut()
            .zip(deals)
            .for_each(|(value, deal)| *value = BySeat::from_fn(4, |seat| self.0(deal, seat)));
        Ok(())
    }
}

/// A belief in these deals, whatever it is asked.
struct Only(Vec<Barbu>);

impl Belief<Barbu> for Only {
    fn draw(
        &mut self,
        _: &Worlds<'_, Barbu>,
        _: &mut Dice,
        count: usize,
        drawn: &mut Vec<Barbu>,
    ) -> Result<(), AgentError> {
        drawn.extend(self.0.iter().cycle().take(count));
        Ok(())
    }
}

fn both(evaluator: impl Fn() -> Evaluator<Barbu>) -> [Box<dyn Search<Barbu>>; 2] {
    [Box::new(Pimc::new(evaluator()).worlds(40)), Box::new(Ismcts::new(evaluator()).iterations(320))]
}

fn first_lead() -> Barbu {
    barbu_deal(Variant::Short, 5)
}

#[test]
fn a_search_follows_its_value_and_reports_every_candidate() {
    // Ten points for each seat that has parted with its highest card.
    let worth: fn(&Barbu, Seat) -> f32 =
        |deal, seat| if deal.hand(seat).highest() == deal.start().hand(seat).highest() { 0.0 } else { 10.0 };
    let deal = first_lead();
    let view = deal.view().unwrap();
    let [mut pimc, mut ismcts] = both(|| Evaluator::new(flat(), Worth(worth), Uniform));
    let highest = Action::Play(view.hand().highest().unwrap());

    let found = pimc.search(&view, 1).unwrap();
    assert!(found.best == highest && found.actions.iter().map(|found| found.action).eq(view.legal().iter()));
    for found in found.actions {
        assert_eq!((found.visits, found.value), (40, Some(if found.action == highest { 10.0 } else { 0.0 })));
    }
    let found = ismcts.search(&view, 1).unwrap();
    assert_eq!(found.actions.iter().map(|found| found.visits).sum::<u32>(), 320);
    let most = found.actions.iter().max_by_key(|found| found.visits).unwrap();
    assert_eq!((found.best, most.action, most.value), (highest, highest, Some(10.0)));
}

#[test]
fn a_search_tries_only_what_its_policy_lists_and_only_in_the_worlds_of_its_belief() {
    let last_two = || {
        own(|view, list| {
            view.legal().iter().skip(view.legal().len() - 2).for_each(|card| list.push(card, 0.0))
        })
    };
    let deal = first_lead();
    let view = deal.view().unwrap();
    let real: fn(&Barbu, Seat) -> f32 = |deal, _| if deal.start() == first_lead() { 7.0 } else { 0.0 };
    for mut search in both(|| Evaluator::new(last_two(), Worth(real), Only(vec![deal]))) {
        let found = search.search(&view, 1).unwrap();
        assert!(found.actions.iter().map(|found| found.action).eq(view.legal().iter().skip(6)));
        assert!(found.actions.iter().all(|found| found.value == Some(7.0)), "{found:?}");
    }
}

#[test]
fn a_policy_is_asked_in_batches_in_the_tree_and_in_rollouts() {
    let (in_tree, in_rollouts, deal) = (flat(), flat(), first_lead());
    let mut search =
        Ismcts::new(Evaluator::new(in_tree.clone(), Rollouts::new(in_rollouts.clone()), Uniform));
    search.search(&deal.view().unwrap(), 1).unwrap();
    assert_eq!([in_tree, in_rollouts].map(|policy| policy.1.load(Relaxed)), [16, 16]);
}

#[test]
fn ties_are_broken_by_the_seed_and_a_belief_hears_of_each_decision_once() {
    struct Counting(Arc<AtomicUsize>);

    impl Belief<Barbu> for Counting {
        fn begin(&mut self, _: &Worlds<'_, Barbu>, _: &mut Dice, total: usize) -> Result<(), AgentError> {
            assert_eq!(self.0.swap(total, Relaxed), 0, "the last decision drew as many as it said");
            Ok(())
        }

        fn draw(
            &mut self,
            worlds: &Worlds<'_, Barbu>,
            dice: &mut Dice,
            count: usize,
            drawn: &mut Vec<Barbu>,
        ) -> Result<(), AgentError> {
            assert!(self.0.fetch_sub(count, Relaxed) >= count);
            Uniform.draw(worlds, dice, count, drawn)
        }
    }

    let (deal, mut actions) = (first_lead(), Vec::new());
    let view = deal.view().unwrap();
    flat().choose(&[view; 100], &Vec::from_iter(0..100), &mut actions).unwrap();
    assert!(view.legal().iter().all(|action| actions.contains(&action)));
    for mut search in
        both(|| Evaluator::new(flat(), Rollouts::new(flat()), Box::new(Counting(Arc::default()))))
    {
        assert_eq!(search.search(&view, 1).unwrap().best, search.search(&view, 1).unwrap().best);
    }
}

#[test]
fn a_faulty_evaluator_fails_the_decision_and_says_how() {
    let with_policy = |rate| Evaluator::from_policy(own(rate));
    let faults: [(&dyn Fn() -> Evaluator<Barbu>, &str); 7] = [
        (&|| with_policy(|_, _| {}), "listed no action"),
        (&|| with_policy(|_, list| list.push(Action::Done, 0.0)), "`done`, which is illegal"),
        (
            &|| with_policy(|view, list| (0..2).for_each(|_| list.push(view.legal().first().unwrap(), 0.0))),
            "already",
        ),
        (&|| with_policy(|view, list| view.legal().iter().for_each(|card| list.push(card, f32::NAN))), "NaN"),
        (
            &|| {
                Evaluator::new(
                    flat(),
                    Worth(|_, seat| if seat.index() == 0 { f32::NAN } else { 0.0 }),
                    Uniform,
                )
            },
            "not finite",
        ),
        (&|| Evaluator::new(flat(), Rollouts::new(flat()), Only(Vec::new())), "drew 0 worlds, not 16"),
        (
            &|| Evaluator::new(flat(), Rollouts::new(flat()), Only(vec![barbu_deal(Variant::Short, 33)])),
            "does not fit",
        ),
    ];
    for (evaluator, expected) in faults {
        for mut search in both(evaluator) {
            let error = search.act(&first_lead().view().unwrap(), 1).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}

#[test]
fn the_built_in_searches_are_the_public_ones_over_the_linear_policy() {
    let spec = |text| Spec::<Tarot>::parse(tarot::Variant::FIVE, text).unwrap();
    let evaluator = || spec("pimc").evaluator(Kernel::best());
    let mut searches: [(_, Box<dyn Search<Tarot>>); 2] =
        [("pimc", Box::new(Pimc::new(evaluator()))), ("ismcts", Box::new(Ismcts::new(evaluator())))];
    assert!(spec("rule").search(Kernel::best()).is_none());
    for (name, search) in &mut searches {
        let mut built_in = spec(name).search(Kernel::best()).unwrap();
        for seed in 0..3 {
            for (deal, action) in play(tarot_deal(tarot::Variant::FIVE, seed), &mut *built_in).0 {
                assert_eq!(search.act(&deal.view().unwrap(), deal.ply() as u64).unwrap(), action);
            }
        }
    }
}

#[test]
fn the_value_that_pimc_reports_is_what_the_action_goes_on_to_score() {
    let spec = Spec::<Barbu>::parse(Variant::Short, "pimc:worlds=32").unwrap();
    let (mut search, simulator) =
        (spec.search(Kernel::best()).unwrap(), Simulator::new(&spec, Kernel::best()));
    // At the first lead the belief is exact, and the last candidate owes nothing to the search's luck.
    let errors = (0..3000).filter(|seed| seed % 7 < 6).map(|seed| {
        let deal = barbu_deal(Variant::Short, seed);
        let view = deal.view().unwrap();
        let found = *search.search(&view, seed).unwrap().actions.last().unwrap();
        let (mut next, mut scores) = ([deal], [Scores::default()]);
        next[0].play(found.action).unwrap();
        simulator.play_out(&mut next, &[0], &mut scores);
        f64::from(found.value.unwrap()) - f64::from(scores[0][view.seat()])
    });
    let (sum, squares) =
        errors.fold((0.0, 0.0), |(sum, squares), error| (sum + error, squares + error * error));
    assert!(sum * sum < 9.0 * squares, "off by {:.1} standard errors", sum / f64::sqrt(squares));
}

#[test]
fn a_solved_world_has_a_value_for_every_seat() {
    let variant = tarot::Variant::FIVE;
    let mut evaluator = Spec::<Tarot>::parse(variant, "pimc:solve=3").unwrap().evaluator(Kernel::best());
    let moves = (0..30).flat_map(|seed| play(tarot_deal(variant, seed), &mut *bot(variant, "random")).0);
    let endings: Vec<Tarot> =
        moves.map(|step| step.0).filter(|deal: &Tarot| deal.public().tricks_left() == 3).collect();
    assert!(endings.len() > 100);
    for deal in endings {
        let mut values = [BySeat::default()];
        evaluator.value.evaluate(&deal.view().unwrap(), &mut [deal], &[0], &mut values).unwrap();
        assert_eq!(values[0], BySeat::from_fn(5, |seat| Solver::default().solve(&deal, seat) as f32));
    }
}
