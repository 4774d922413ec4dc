//! Criterion benchmarks, for comparing two builds: `cargo bench -p oudler-benches`.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use oudler_agents::{Agent, Playable, Simulator, Solver, Spec};
use oudler_engine::barbu::{self, Barbu};
use oudler_engine::tarot::{self, Tarot};
use oudler_engine::{Dice, Game, Kernel, Sampler, Scores, Seat};

const DEALS: usize = 64;

/// Plays `deal` to its end, and shows each position on the way to `each`.
fn play<G: Game>(mut deal: G, agent: &mut dyn Agent<G>, mut each: impl FnMut(&G)) -> Option<Scores> {
    while let Some(view) = deal.view() {
        each(&deal);
        let action =
            view.legal().forced().unwrap_or_else(|| agent.act(&view, 0).expect("built-in bots answer"));
        deal.play_unchecked(action);
    }
    deal.scores()
}

fn game<G: Playable>(
    criterion: &mut Criterion,
    name: &str,
    variant: G::Variant,
    deal: impl Fn(&mut Dice) -> G,
) {
    let spec = |text| Spec::<G>::parse(variant, text).expect("a built-in bot");
    let (kernel, mut dice) = (Kernel::best(), Dice::new(1));
    let mut rule = spec("rule").build(kernel);

    // Each played deal gives its first lead, and the position a third of the way through.
    let (mut leads, mut thirds) = (Vec::new(), Vec::new());
    while leads.len() < DEALS {
        let mut positions = Vec::new();
        play(deal(&mut dice), &mut *rule, |deal| positions.push(*deal));
        positions.retain(|deal| deal.view().is_some_and(|view| view.is_card_play()));
        leads.extend(positions.first());
        thirds.extend(positions.get(positions.len() / 3));
    }

    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(DEALS as u64));
    group.bench_function("legal", |b| {
        b.iter(|| thirds.iter().map(|deal: &G| black_box(deal).legal().len()).sum::<usize>())
    });
    for (row, bot) in [("playout", "pimc:rollout=random"), ("rollout", "pimc")] {
        let (simulator, mut deals, mut scores) =
            (Simulator::new(&spec(bot), kernel), leads.clone(), [Scores::default(); DEALS]);
        group.bench_function(row, |b| {
            b.iter(|| {
                simulator.play_out(&mut deals, &[(); DEALS].map(|()| dice.next_u32()), black_box(&mut scores))
            })
        });
    }
    let mut sampler = Sampler::default();
    let views = || thirds.iter().filter_map(G::view);
    group.bench_function("count-worlds", |b| {
        b.iter(|| views().fold(0, |all, view| all ^ sampler.worlds(&view).count()))
    });
    let mut samplers = vec![Sampler::default(); DEALS];
    let worlds: Vec<_> =
        samplers.iter_mut().zip(views()).map(|(sampler, view)| sampler.worlds(&view)).collect();
    group.bench_function("sample", |b| {
        b.iter(|| worlds.iter().for_each(|worlds| _ = black_box(worlds.draw(&mut dice))))
    });
    group.bench_function("rule-deal", |b| {
        b.iter(|| [(); DEALS].map(|()| play(deal(&mut dice), &mut *rule, |_| ())))
    });
    let mut simulator = Simulator::new(&spec("pimc"), kernel);
    group.bench_function("posterior", |b| {
        b.iter(|| views().for_each(|view| _ = black_box(simulator.worlds(&view, 128, 1))))
    });
    let (mut net, batch) = (spec("net").build(kernel), views().collect::<Vec<_>>());
    group.bench_function("net-batch", |b| {
        b.iter(|| net.act_batch(&batch, &[1; DEALS], black_box(&mut Vec::new())))
    });
    for bot in ["pimc", "ismcts", "net"] {
        let mut agent = spec(bot).build(kernel);
        group.bench_function(bot, |b| b.iter(|| views().for_each(|view| _ = black_box(agent.act(&view, 1)))));
    }
    group.finish();
}

fn solve(criterion: &mut Criterion, setup: tarot::Setup) {
    let rule = Spec::<Tarot>::parse(setup.variant(), "rule").expect("a built-in bot");
    let (mut rule, mut dice, mut endings) = (rule.build(Kernel::best()), Dice::new(1), Vec::new());
    while endings.len() < DEALS {
        play(Tarot::deal(setup, &mut dice), &mut *rule, |deal| {
            if deal.public().tricks_left() == 4 && deal.public().trick().cards().is_empty() {
                endings.push(*deal);
            }
        });
    }
    let mut solver = Solver::default();
    criterion.bench_function(&format!("tarot{}/solve", setup.variant().seats()), |b| {
        b.iter(|| endings.iter().map(|ending| solver.solve(ending, Seat::new(0))).sum::<i32>())
    });
}

fn main() -> Result<(), oudler_engine::DealError> {
    let (mut criterion, dealer) = (Criterion::default().configure_from_args(), Seat::new(0));
    for variant in [tarot::Variant::THREE, tarot::Variant::FOUR, tarot::Variant::FIVE] {
        let setup = tarot::Setup::new(variant, dealer)?;
        game(&mut criterion, &format!("tarot{}", variant.seats()), variant, |dice| Tarot::deal(setup, dice));
        solve(&mut criterion, setup);
    }
    for contract in [barbu::Contract::Salad, barbu::Contract::Suite] {
        let setup = barbu::Setup::short(dealer, contract)?;
        game(&mut criterion, &format!("barbu/{contract}"), barbu::Variant::Short, |dice| {
            Barbu::deal(setup, dice)
        });
    }
    let setup = barbu::Setup::classic(dealer, barbu::Contract::Trumps.into(), [0; barbu::SEATS])?;
    game(&mut criterion, "barbu-classic/trumps", barbu::Variant::Classic, |dice| Barbu::deal(setup, dice));
    criterion.final_summary();
    Ok(())
}
