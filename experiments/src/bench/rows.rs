//! The rows that every game has. Each runs the code that the bots run.

use oudler_agents::Simulator;
use oudler_engine::{Action, Dice, Kernel, Sampler, Scores, Seat};

use super::positions::{Dealer, held, play_at_random, spec};
use super::work::{Digest, Work};
use crate::schedule::{Counted, Deals};

/// Whole games of either Barbu fit in this, so that every contract has its share.
const POSITIONS: usize = 112;
/// The copies of a deal that go to the kernel together, as a search's worlds do.
const BATCH: usize = 16;
/// The worlds drawn after each set-up of the sampler: `pimc`'s default.
const DRAWS: usize = 128;

pub(super) fn all<G: Counted>(variant: G::Variant, kernel: Kernel) -> Vec<Work> {
    let mut dealer = Dealer::<G>::new(variant, kernel);
    let leads = dealer.positions(POSITIONS, |_, _| true);
    let thirds = dealer.positions(POSITIONS, |first, now| 3 * now <= 2 * first);
    let throughout: Vec<_> =
        (1..=4).flat_map(|left| dealer.positions(POSITIONS, |first, now| 4 * now <= left * first)).collect();
    let (name, random_cards) = (
        |row| format!("{}/{row}", Deals::<G>::new(variant, 0).game()),
        Some(cards_at_random(&leads, kernel)),
    );
    vec![
        Work::new(
            name("playout"),
            "playouts",
            random_cards,
            on_lanes(variant, "pimc:rollout=random", &leads, kernel),
        ),
        Work::new(name("playout-scalar"), "playouts", random_cards, one_at_a_time(leads.clone(), kernel)),
        rollout::<G>(variant, kernel),
        Work::new(name("sample"), "worlds", None, sample(thirds.clone())),
        Work::new(name("posterior"), "worlds", None, posterior(variant, thirds, kernel)),
        Work::new(name("rule-deal"), "deals", Some(dealer.cards_per_deal(POSITIONS)), whole_deals(dealer)),
        Work::new(name("pimc"), "rollouts", None, search(variant, "pimc", leads.clone(), kernel)),
        Work::new(name("ismcts"), "iterations", None, search(variant, "ismcts", leads.clone(), kernel)),
        Work::new(
            name("ismcts-random"),
            "iterations",
            None,
            search(variant, "ismcts:rollout=random", leads, kernel),
        ),
        Work::new(name("net"), "decisions", None, network(variant, throughout.clone(), 1, kernel)),
        Work::new(name("net-batch"), "decisions", None, network(variant, throughout, usize::MAX, kernel)),
    ]
}

pub(super) fn rollout<G: Counted>(variant: G::Variant, kernel: Kernel) -> Work {
    let mut dealer = Dealer::<G>::new(variant, kernel);
    let (leads, cards) = (dealer.positions(POSITIONS, |_, _| true), dealer.cards_per_deal(POSITIONS));
    Work::new(
        format!("{}/rollout", Deals::<G>::new(variant, 0).game()),
        "playouts",
        Some(cards),
        on_lanes(variant, "pimc", &leads, kernel),
    )
}

trait Round: FnMut(u64, &mut Digest) -> u64 + 'static {}

impl<F: FnMut(u64, &mut Digest) -> u64 + 'static> Round for F {}

fn cards_at_random<G: Counted>(leads: &[G], kernel: Kernel) -> f64 {
    let mut dice = Dice::new(1);
    let played = leads
        .iter()
        .cycle()
        .take(BATCH * leads.len())
        .map(|lead| held(lead) - held(&play_at_random(lead, &mut dice, kernel)));
    played.sum::<usize>() as f64 / (BATCH * leads.len()) as f64
}

/// Each lane has a world of its own, as in a search.
fn on_lanes<G: Counted>(variant: G::Variant, bot: &str, leads: &[G], kernel: Kernel) -> impl Round + use<G> {
    let mut simulator = Simulator::new(&spec::<G>(variant, bot), kernel);
    let views = leads.iter().filter_map(G::view);
    let mut deals: Vec<G> = views.flat_map(|view| simulator.worlds(&view, BATCH, 1)).collect();
    move |round, digest: &mut Digest| {
        let (mut dice, mut scores) = (Dice::new(round), [Scores::default(); BATCH]);
        for batch in deals.chunks_exact_mut(BATCH) {
            simulator.play_out(batch, &[(); BATCH].map(|()| dice.next_u32()), &mut scores);
            scores.iter().for_each(|scores| digest.add_scores(scores));
        }
        deals.len() as u64
    }
}

fn one_at_a_time<G: Counted>(leads: Vec<G>, kernel: Kernel) -> impl Round {
    move |round, digest: &mut Digest| {
        let mut dice = Dice::new(round);
        for lead in &leads {
            digest.add_scores(&play_at_random(lead, &mut dice, kernel).scores().unwrap_or_default());
        }
        leads.len() as u64
    }
}

fn sample<G: Counted>(positions: Vec<G>) -> impl Round {
    let mut sampler = Sampler::default();
    move |round, digest: &mut Digest| {
        let mut dice = Dice::new(round);
        for view in positions.iter().filter_map(G::view) {
            let worlds = sampler.worlds(&view);
            for _ in 0..DRAWS {
                digest.add(hands(&std::hint::black_box(worlds.draw(&mut dice))));
            }
        }
        (DRAWS * positions.len()) as u64
    }
}

fn hands<G: Counted>(world: &G) -> u64 {
    let hands =
        Seat::all(world.seats()).fold(0, |hash: u128, seat| hash.rotate_left(7) ^ world.hand(seat).bits());
    hands as u64 ^ (hands >> 64) as u64
}

fn posterior<G: Counted>(variant: G::Variant, positions: Vec<G>, kernel: Kernel) -> impl Round + use<G> {
    let mut simulator = Simulator::new(&spec::<G>(variant, "pimc"), kernel);
    move |round, digest: &mut Digest| {
        for view in positions.iter().filter_map(G::view) {
            simulator.worlds(&view, DRAWS, round).iter().for_each(|world| digest.add(hands(world)));
        }
        (DRAWS * positions.len()) as u64
    }
}

/// `net` is asked for at most so many decisions `at_once`, and no more than it asks a run for.
fn network<G: Counted>(
    variant: G::Variant,
    positions: Vec<G>,
    at_once: usize,
    kernel: Kernel,
) -> impl Round + use<G> {
    let (mut agent, seeds, mut actions) =
        (spec::<G>(variant, "net").build(kernel), vec![0; positions.len()], Vec::new());
    move |_, digest: &mut Digest| {
        let views: Vec<_> = positions.iter().filter_map(G::view).collect();
        for views in views.chunks(at_once.min(agent.batch_size())) {
            agent
                .act_batch(views, &seeds[..views.len()], &mut actions)
                .expect("a built-in bot always answers");
        }
        actions.drain(..).for_each(|action| digest.add(action.code().into()));
        views.len() as u64
    }
}

fn whole_deals<G: Counted>(mut dealer: Dealer<G>) -> impl Round {
    move |round, digest: &mut Digest| {
        dealer.play(round << 16, 10 * POSITIONS, |deal, _| {
            digest.add_scores(&deal.scores().unwrap_or_default())
        }) as u64
    }
}

fn search<G: Counted>(variant: G::Variant, bot: &str, leads: Vec<G>, kernel: Kernel) -> impl Round + use<G> {
    let mut agent = spec::<G>(variant, bot).build(kernel);
    move |round, digest: &mut Digest| {
        let before = agent.effort();
        for view in leads.iter().filter_map(G::view) {
            digest.add(agent.act(&view, round).expect("a built-in bot always answers").code().into());
        }
        agent.effort() - before
    }
}
