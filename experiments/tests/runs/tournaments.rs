use std::num::NonZeroUsize;

use oudler::agents::{Agent, AgentError};
use oudler::engine::tarot::{Action, Tarot, Variant};
use oudler::engine::{Kernel, View};
use oudler::run::{Deals, Entrant, Run, RunError};
use oudler::stats::Verdict;
use serde_json::json;

use crate::common::{Desk, GAMES, assert_near, rows, untimed};

#[test]
fn results_depend_on_neither_threads_nor_kernel() {
    let desk = Desk::new();
    for game in GAMES {
        let line = format!("tournament {game} rule random --deals 150");
        let one = desk.json(&format!("{line} --threads 1")).to_string();
        for threads in [2, 7] {
            assert_eq!(desk.json(&format!("{line} --threads {threads}")).to_string(), one, "{game}");
        }
    }
    for deals in ["tarot5 --deals 3", "barbu --deals 3 --contract salad"] {
        let line = format!("tournament {deals} pimc:worlds=4 ismcts:iterations=32");
        let expected = desk.json(&format!("{line} --threads 1")).to_string();
        for kernel in Kernel::available() {
            let mut command = desk.command(&format!("{line} --threads 7 --json"));
            let output = command.env("OUDLER_KERNEL", kernel.name()).output().unwrap().stdout;
            assert!(String::from_utf8_lossy(&output).contains(&format!("\"kernel\": \"{kernel}\"")));
            assert_eq!(untimed(&output).to_string(), expected, "{kernel}");
        }
    }
}

#[test]
fn a_bot_has_no_edge_over_itself() {
    for game in GAMES {
        let results = Desk::new().json(&format!("tournament {game} random random --deals 56"));
        let (pair, level) = (&results["pairs"][0], json!({"mean": 0.0, "low": null, "high": null}));
        let found = ["b", "edge", "differing", "swings"].map(|key| pair[key].clone());
        assert_eq!(found, [json!("random#2"), level, json!(0), json!([])], "{game}");
    }
}

#[test]
fn intervals_cover_the_true_edge_95_times_in_100() {
    let edge = |seed, deals| {
        let bots = ["rule", "random"].map(|bot| Entrant::parse(Variant::FOUR, bot).unwrap());
        let run = Run::new(Deals::<Tarot>::new(Variant::FOUR, seed), deals, bots).unwrap();
        run.threads(NonZeroUsize::MIN).play().unwrap().pairs[0].edge
    };
    let runs: Vec<_> = (0..600).map(|seed| edge(seed, 30)).collect();
    let truth = Some(runs.iter().map(|edge| edge.mean).sum::<f64>() / 600.0);
    let covered = runs.iter().filter(|edge| edge.low < truth && truth < edge.high).count();
    assert!((546..=588).contains(&covered), "{covered} of 600");
}

#[test]
fn a_rating_is_the_mean_edge_over_the_field() {
    let results = Desk::new().json("tournament tarot4 rule random rule:garde=30 --deals 50");
    let [ab, ac, bc] = [0, 1, 2].map(|pair| results["pairs"][pair]["edge"]["mean"].as_f64().unwrap());
    for (bot, edges) in rows(&results["bots"]).iter().zip([ab + ac, bc - ab, -ac - bc]) {
        assert_near(&bot["rating"]["mean"], edges / 3.0);
        assert!(bot["rating"]["low"].as_f64() < bot["rating"]["high"].as_f64());
    }
}

#[test]
fn a_test_stops_at_the_same_deal_however_it_is_played() {
    let desk = Desk::new();
    let line = "tournament tarot4 rule random --sprt 0,3";
    let results = desk.json(&format!("{line} --threads 1"));
    assert_eq!((&results["sprt"]["verdict"], &results["complete"]), (&json!("e1"), &json!(true)));
    assert!(results["summary"].as_str().unwrap().contains("not an exact one"));
    assert_eq!(desk.json(&format!("{line} --threads 7")), results);
    assert_eq!(desk.json(&format!("{line} --deals 65 --out run"))["sprt"]["verdict"], "undecided");
    assert_eq!(desk.json("resume run --deals 1m"), results);
    assert_eq!(desk.json("resume run"), results);
    assert_eq!(desk.json("tournament tarot4 random rule --sprt -3,0")["sprt"]["verdict"], "e0");
}

#[test]
fn a_test_of_bots_that_never_differ_stops_and_says_so() {
    let desk = Desk::new();
    let results = desk.json("tournament tarot4 rule rule --sprt -5,5 --out run");
    assert_eq!(
        [&results["sprt"]["verdict"], &results["sprt"]["indistinguishable"]],
        [&json!("undecided"), &json!(true)]
    );
    assert!(results["summary"].as_str().unwrap().contains("No deal told rule and rule#2 apart"));
    let again = desk.command("resume run --deals 2e9").output().unwrap();
    assert!(String::from_utf8_lossy(&again.stderr).contains("whatever --deals says"));
}

#[test]
fn a_test_waits_for_a_rare_difference() {
    // The bots differ in one deal in eighty, and the true edge is 1.96.
    let is_wrong = |&seed: &u64| {
        let bots = [82, 66].map(|least| format!("rule:garde-sans=75,garde-contre={least}"));
        let bots = bots.map(|bot| Entrant::parse(Variant::FOUR, &bot).unwrap());
        let run = Run::new(Deals::<Tarot>::new(Variant::FOUR, seed), 1_000_000, bots).unwrap();
        let results = run.sprt("0,1.9".parse().unwrap()).unwrap().threads(NonZeroUsize::MIN).play().unwrap();
        results.sprt.unwrap().verdict != Verdict::E1
    };
    let wrong = (0..100).filter(is_wrong).count();
    assert!(wrong <= 10, "{wrong} of 100");
}

#[test]
fn the_verdict_comes_first_and_says_who_is_ahead() {
    for (bots, verdict) in [
        ("barbu random rule --deals 80", "rule is ahead of random by"),
        ("barbu random rule --deals 1", "they differed in 1 of 1 game, too few for an interval"),
        ("barbu-classic rule rule:double=0.5 --deals 50 --seed 50111", "differed in 2 of 2 games, too few"),
        ("tarot rule rule random --deals 20", "No deal told rule and rule#2 apart"),
    ] {
        let screen = Desk::new().text(&format!("tournament {bots}"));
        assert!(
            screen.split("\n\n").next().unwrap().contains(verdict) && !screen.contains("± 0.00"),
            "{screen}"
        );
    }
}

#[test]
fn bad_usage_is_refused_before_any_play() {
    let desk = Desk::new();
    for (line, part) in [
        ("tournament tarto4 rule rule", "did you mean `tarot4`"),
        ("tournament tarot4 rule pmic --out run", "did you mean `pimc`"),
        ("tournament tarot4 rule pimc:worlds=0", "`worlds` takes"),
        ("tournament tarot4 rule", "BOT"),
        ("tournament tarot4 rule ' =rule'", "cannot name a bot"),
        ("tournament tarot4 rule cmd:", "names no program"),
        ("tournament tarot4 rule rule rule --sprt 0,1", "exactly two"),
        ("tournament tarot4 rule rule --sprt 0,1 --shard 1/2", "shards"),
        ("tournament tarot4 rule rule --sprt 1,0", "the lower first"),
        ("selfplay tarot4 rule --contract gard", "did you mean `garde`"),
        ("selfplay barbu rule --contract dominoes", "suite"),
        ("selfplay barbu rule --rules basic", "there are none"),
        ("selfplay barbu rule --shard 3/2", "from 1 to N"),
        ("selfplay barbu rule --deals 10.000", "thousands or decimals: write 10000"),
        ("selfplay barbu pimc:worlds=1.000", "`worlds` takes"),
        ("selfplay barbu rule --threads 0", "from 1 to 1024"),
        ("selfplay barbu rule --bot-timeout nan", "expected seconds"),
    ] {
        desk.refuses(line, 2, &[part]);
    }
    assert!(!desk.path("run").exists());
}

#[test]
fn every_bot_is_listed_with_its_parameters() {
    let listing = Desk::new().text("bots");
    for part in ["random:", "best:", "  worlds = ", "  garde-sans = "] {
        assert!(listing.contains(part), "{part}");
    }
}

#[test]
fn an_agent_of_ones_own_can_enter() {
    let results = crate::own_agent::tournament().unwrap();
    assert!(results.edge("rule", "low").unwrap().low > Some(0.0));
    assert_eq!((results.bots[0].spec.as_ref(), results.tables), (None, 2000 * 24));
}

#[test]
fn a_policy_of_ones_own_drives_both_searches_and_gains_by_them() {
    let results = crate::own_policy::tournament(150).unwrap();
    for search in ["duck-pimc", "duck-ismcts"] {
        assert!(results.edge(search, "duck").unwrap().low > Some(0.0), "{results}");
    }
}

#[test]
fn an_illegal_action_stops_the_run() {
    struct Passer;
    impl Agent<Tarot> for Passer {
        fn act(&mut self, _: &View<'_, Tarot>, _: u64) -> Result<Action, AgentError> {
            Ok(Action::Pass)
        }
    }
    let deals = Deals::new(Variant::FOUR, 1).with_contract("garde").unwrap();
    let error = Run::new(deals, 100, [Entrant::new("passer", || Passer)]).unwrap().play().unwrap_err();
    assert!(matches!(error, RunError::Bot { deal: 1, source, .. } if source.to_string().contains("illegal")));
}
