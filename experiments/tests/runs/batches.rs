//! Agents that are asked in batches, and bots that share the kernel's lanes.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use oudler::agents::{Agent, AgentError, Spec};
use oudler::engine::tarot::{Action, Tarot, Variant};
use oudler::engine::{Game, Kernel, View};
use oudler::run::{Counted, Deals, Entrant, Run, RunError};
use oudler::{AnyGame, with_game};
use serde_json::Value;

use crate::common::{Desk, untimed};

/// A built-in bot behind the batched call. It notes the largest batch that it was given.
struct Batched<G> {
    inner: Box<dyn Agent<G>>,
    size: usize,
    largest: Arc<AtomicUsize>,
}

impl<G: Game> Agent<G> for Batched<G> {
    fn act(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, AgentError> {
        assert_eq!(self.size, 1, "an agent that asks for batches gets nothing else");
        self.inner.act(view, seed)
    }

    fn act_batch(
        &mut self,
        views: &[View<'_, G>],
        seeds: &[u64],
        actions: &mut Vec<G::Action>,
    ) -> Result<(), AgentError> {
        self.largest.fetch_max(views.len(), Relaxed);
        self.inner.act_batch(views, seeds, actions)
    }

    fn batch_size(&self) -> usize {
        self.size
    }
}

fn batched<G: Counted>(
    variant: G::Variant,
    bot: &str,
    size: usize,
    largest: &Arc<AtomicUsize>,
) -> Entrant<G> {
    let (spec, largest) = (Spec::<G>::parse(variant, bot).unwrap(), Arc::clone(largest));
    Entrant::new(bot, move || Batched {
        inner: spec.build(Kernel::best()),
        size,
        largest: Arc::clone(&largest),
    })
}

/// The results, without the specs that only built-in entrants have.
fn results<G: Counted>(deals: Deals<G>, bots: impl IntoIterator<Item = Entrant<G>>, threads: usize) -> Value {
    let run = Run::new(deals, 112, bots).unwrap().threads(NonZeroUsize::new(threads).unwrap());
    let mut results = untimed(&serde_json::to_vec(&run.play().unwrap()).unwrap());
    results["bots"].as_array_mut().unwrap().iter_mut().for_each(|bot| bot["spec"] = Value::Null);
    results
}

#[test]
fn results_depend_on_neither_batches_nor_lanes() {
    // `random` shows that each turn keeps its seed, and the two `rule`s meet on lanes when they are built in.
    const BOTS: [&str; 3] = ["rule", "random", "rule"];
    for &game in AnyGame::ALL {
        with_game!(game, |G, variant| {
            let deals = Deals::<G>::new(variant, 3);
            let built_in = results(deals, BOTS.map(|bot| Entrant::parse(variant, bot).unwrap()), 1);
            for (sizes, threads) in [([1, 1, 1], 1), ([1, 7, 1], 2), ([20, 5, 2], 3)] {
                let largest = Arc::default();
                let bots = BOTS.iter().zip(sizes).map(|(bot, size)| batched(variant, bot, size, &largest));
                assert!(results(deals, bots, threads) == built_in, "{game} in batches of {sizes:?}");
                let (largest, wanted) = (largest.load(Relaxed), sizes.into_iter().max().unwrap());
                assert!(
                    largest <= wanted && (largest > 1) == (wanted > 1),
                    "{largest} at once in {game}, of {wanted}"
                );
            }
        });
    }
}

#[test]
fn a_search_that_makes_each_decision_once_plays_as_one_that_is_always_asked() {
    const BOTS: [&str; 2] = ["best:worlds=2,steps=1", "best:worlds=2,steps=1,prior=0"];
    for &game in AnyGame::ALL {
        with_game!(game, |G, variant| {
            let deals = Deals::<G>::new(variant, 3);
            let built_in = results(deals, BOTS.map(|bot| Entrant::parse(variant, bot).unwrap()), 2);
            let asked = results(deals, BOTS.map(|bot| batched(variant, bot, 1, &Arc::default())), 2);
            assert!(built_in == asked, "{game}");
        });
    }
}

#[test]
fn a_batch_that_is_answered_badly_stops_the_run() {
    struct Faulty(Vec<Action>);

    impl Agent<Tarot> for Faulty {
        fn act(&mut self, _: &View<'_, Tarot>, _: u64) -> Result<Action, AgentError> {
            Ok(Action::Pass)
        }

        fn act_batch(
            &mut self,
            _: &[View<'_, Tarot>],
            _: &[u64],
            actions: &mut Vec<Action>,
        ) -> Result<(), AgentError> {
            actions.extend(&self.0);
            Ok(())
        }

        fn batch_size(&self) -> usize {
            8
        }
    }

    for (answer, expected) in
        [(vec![], "0 actions for 1 views"), (vec![Action::Chelem], "illegal action `chelem`")]
    {
        let bot = Entrant::new("faulty", move || Faulty(answer.clone()));
        let Err(RunError::Bot { name, deal: 1, source }) =
            Run::new(Deals::new(Variant::FOUR, 1), 50, [bot]).unwrap().play()
        else {
            panic!("the run went on");
        };
        assert!(name == "faulty" && source.to_string().contains(expected), "{source}");
    }
}

#[test]
fn bots_with_other_weights_keep_their_own_cards_and_resume_by_a_copy_of_their_file() {
    let (desk, built_in) = (Desk::new(), oudler::agents::train::tarot(&[], 0));
    let edited: String = built_in
        .lines()
        .filter(|line| !line.starts_with("hash"))
        .map(|line| line.replace('-', " ") + "\n")
        .collect();
    std::fs::create_dir(desk.path("bots")).unwrap();
    std::fs::write(desk.path("bots/odd #1.toml"), &edited).unwrap();
    std::fs::write(desk.path("bots/odd.toml"), "bot = 'rule'\nlinear = 'odd #1.toml'").unwrap();
    let results = desk.json("tournament tarot4 rule @bots/odd.toml --deals 200 --out run");
    assert!(results["pairs"][0]["edge"]["low"].as_f64().unwrap() > 0.0, "{}", results["pairs"]);

    let unbroken = desk.json("tournament tarot4 rule @bots/odd.toml --deals 300");
    std::fs::write(desk.path("bots/odd #1.toml"), built_in).unwrap();
    assert_eq!(desk.json("resume run --deals 300"), unbroken);

    let hash = results["bots"][1]["spec"].as_str().unwrap().rsplit_once('@').unwrap().1;
    std::fs::remove_file(desk.path(&format!("run/{hash}.toml"))).unwrap();
    desk.refuses("resume run --deals 400", 1, &["odd #1.toml", "the file has changed"]);
    assert_eq!(desk.json("report run")["deals"], 300);
    desk.refuses("selfplay tarot4 rule:linear=nowhere.toml", 1, &["`linear` cannot use nowhere.toml"]);
}

#[test]
fn shards_with_a_network_merge_and_resume_when_its_file_has_gone() {
    let (desk, run) = (Desk::new(), "tournament tarot4 net:weights=mine.safetensors rule");
    std::fs::write(desk.path("mine.safetensors"), oudler::agents::train::Networks::of(Variant::FOUR).shipped)
        .unwrap();
    let unbroken = desk.json(&format!("{run} --deals 30"));
    for shard in 1..=2 {
        desk.text(&format!("{run} --deals 20 --shard {shard}/2 --out part{shard}"));
    }
    std::fs::remove_file(desk.path("mine.safetensors")).unwrap();
    desk.text("merge part1 part2 --out whole");
    assert_eq!(desk.json("resume whole --deals 30"), unbroken);
}
