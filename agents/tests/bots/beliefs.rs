//! The chains against the posterior itself, which is found by throwing away the worlds that do not fit.

use oudler_agents::belief::Posterior;
use oudler_agents::evaluator::{Belief, Candidates, Policy};
use oudler_agents::{AgentError, Playable, Simulator, Spec};
use oudler_engine::tarot::{Action, Card, CardSet, Contract, Tarot, Variant};
use oudler_engine::{Dice, Game, Kernel, Sampler, Seat, View, barbu};

use crate::{barbu_deal, bot, play, tarot_deal};

/// For each unseen card and each seat, the share of `worlds` that have it there.
fn shares<G: Game>(view: &View<'_, G>, worlds: &[G]) -> Vec<f64> {
    let share = |card, seat| {
        worlds.iter().filter(|world| world.hand(seat).contains(card)).count() as f64 / worlds.len() as f64
    };
    view.unseen()
        .iter()
        .flat_map(|card| Seat::all(worlds[0].seats()).map(move |seat| share(card, seat)))
        .collect()
}

fn widest_gap(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}

/// Checks the worlds of an analysis, after the first `plies` of a deal by `rule`, against 2,000 in which `rule`
/// does all that the other seats did.
fn matches_the_posterior<G: Playable>(variant: G::Variant, deal: G, plies: usize, within: f64) {
    let mut rule = bot::<G>(variant, "rule");
    let position = play(deal, &mut *rule).0[plies].0;
    let (view, mut sampler, mut dice) = (position.view().unwrap(), Sampler::default(), Dice::new(1));
    let fits = |world: &G| {
        let mut deal = world.start();
        world.history().all(|(seat, action)| {
            let fits = seat == view.seat() || rule.act(&deal.view().unwrap(), 0).unwrap() == action;
            fits && deal.play(action).is_ok()
        })
    };
    let worlds = sampler.worlds(&view);
    let exact: Vec<_> = std::iter::repeat_with(|| worlds.draw(&mut dice)).filter(fits).take(2000).collect();
    let drawn = |spec| {
        let mut simulator = Simulator::new(&Spec::<G>::parse(variant, spec).unwrap(), Kernel::best());
        widest_gap(&shares(&view, &exact), &shares(&view, &simulator.worlds(&view, 4000, 1)))
    };
    let (inferred, uniform) = (drawn("rule"), drawn("pimc:inference=off"));
    assert!(inferred < within && uniform > 2.0 * within, "{inferred} and {uniform}");
}

#[test]
fn a_bid_tells_where_the_cards_are() {
    for variant in [Variant::THREE, Variant::FOUR, Variant::FIVE] {
        let opens = |deal: &Tarot| {
            let (view, mut rule) = (deal.view().unwrap(), bot(variant, "rule"));
            rule.act(&view, 0).unwrap() == Action::Bid(Contract::GardeSans)
                && !deal.hand(view.seat().after(1, variant.seats())).intersects(CardSet::OUDLERS)
        };
        matches_the_posterior(
            variant,
            (0..).map(|seed| tarot_deal(variant, seed)).find(opens).unwrap(),
            1,
            0.07,
        );
    }
}

#[test]
fn barbus_cards_and_contracts_tell_where_the_cards_are() {
    matches_the_posterior(barbu::Variant::Short, barbu_deal(barbu::Variant::Short, 5), 3, 0.07);
    matches_the_posterior(barbu::Variant::Classic, barbu_deal(barbu::Variant::Classic, 7), 2, 0.07);
}

#[test]
fn a_bid_that_the_model_never_makes_still_promises_a_strong_hand() {
    let mut deal = tarot_deal(Variant::FOUR, 2);
    deal.play(Action::Bid(Contract::GardeContre)).unwrap();
    let (view, spec) = (deal.view().unwrap(), "rule:garde-sans=999,garde-contre=999");
    let worlds = Simulator::new(&Spec::<Tarot>::parse(Variant::FOUR, spec).unwrap(), Kernel::best())
        .worlds(&view, 500, 1);
    let trumps = |world: &Tarot| (world.hand(view.bid().unwrap().0) & CardSet::TRUMPS).len();
    let usual = (view.unseen() & CardSet::TRUMPS).len() as f64 * 18.0 / 60.0;
    assert!(worlds.iter().map(trumps).sum::<usize>() as f64 / 500.0 > usual + 2.0);
}

/// Takes a garde with the 21 and not without it, and else takes the first legal action.
#[derive(Clone)]
struct Superstitious;

impl Policy<Tarot> for Superstitious {
    fn rate(
        &mut self,
        views: &[View<'_, Tarot>],
        lists: &mut [Candidates<Action>],
    ) -> Result<(), AgentError> {
        for (view, list) in views.iter().zip(lists) {
            let garde = Some(Action::Bid(Contract::Garde))
                .filter(|&garde| view.legal().contains(garde) && view.hand().contains(the_21()));
            list.push(garde.or(view.legal().first()).unwrap(), 0.0);
        }
        Ok(())
    }
}

fn the_21() -> Card {
    "T21".parse().unwrap()
}

#[test]
fn any_policy_can_be_the_model() {
    let deals = (0..).map(|seed| tarot_deal(Variant::FOUR, seed));
    let mut deal = { deals }.find(|deal| deal.view().unwrap().hand().contains(the_21())).unwrap();
    let taker = deal.to_move().unwrap();
    deal.play(Action::Bid(Contract::Garde)).unwrap();
    // The second view is past a hidden discard, and the first two cards.
    for further in [0, 12] {
        (0..further).for_each(|_| deal.play(deal.legal().first().unwrap()).unwrap());
        let (view, mut sampler, mut dice) =
            (deal.view_of(taker.after(2, 4)).unwrap(), Sampler::default(), Dice::new(1));
        let (worlds, mut belief, mut drawn) =
            (sampler.worlds(&view), Posterior::new(Superstitious).steps(600), Vec::new());
        belief.begin(&worlds, &mut dice, 48).unwrap();
        belief.draw(&worlds, &mut dice, 48, &mut drawn).unwrap();
        assert!(drawn.iter().all(|world| world.view_of(view.seat()) == Some(view)));
        let right = drawn.iter().filter(|world| world.hand(taker).contains(the_21())).count();
        assert!(right >= 44, "{right} of 48 after {further}");
    }
}
