//! Both ends of the bot protocol.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use oudler::agents::{Agent, Spec};
use oudler::engine::Kernel;
use oudler::outside::Program;
use oudler::record::Recorded;
use oudler::{AnyGame, with_game};
use serde_json::{Value, json};

use crate::common::{OUDLER, assert_has, first_record, oudler, random_record};

/// Shows `check` the answer of `command` in every position of some random deals.
fn ask_everywhere<G: Recorded>(game: AnyGame, command: &str, mut check: impl FnMut(&G, u64, G::Action)) {
    let (program, stop) = (command.parse::<Program>().unwrap(), AtomicBool::new(false));
    let mut agent = program.start(game, Duration::from_secs(600), &stop).unwrap();
    for seed in 0..7 {
        for deal in first_record(random_record(game, seed)).positions::<G>().unwrap() {
            deal.view().inspect(|view| check(&deal, seed, agent.act(view, seed).unwrap()));
        }
    }
}

#[test]
fn a_served_bot_gets_the_results_of_the_built_in_one() {
    let games = AnyGame::ALL.iter().map(|game| vec![game.name()]);
    let others = [vec!["tarot5", "--rules", "basic"], vec!["barbu-classic", "--contract", "trumps"]];
    for (game, bot) in games.chain(others).flat_map(|game| [(game.clone(), "rule"), (game, "pimc:worlds=4")])
    {
        let results = |bot: String| {
            let outcome = oudler(
                &[&["tournament", "--json", "--deals", "6"], &game[..], &[&bot, "random"]].concat(),
                "",
            );
            let mut results: Value = serde_json::from_str(&outcome.out).expect(&outcome.err);
            (results["timing"], results["bots"][0]["spec"]) = Default::default();
            results
        };
        assert_eq!(
            results(format!("a=cmd:'{OUDLER}' serve {bot}")),
            results(format!("a={bot}")),
            "{game:?} {bot}"
        );
    }
}

#[test]
fn a_served_bot_decides_as_it_does_built_in() {
    fn check<G: Recorded>(game: AnyGame, variant: G::Variant) {
        let mut built_in = Spec::<G>::parse(variant, "random").unwrap().build(Kernel::best());
        ask_everywhere(game, &format!("'{OUDLER}' serve random"), |deal: &G, seed, action| {
            assert_eq!(action, built_in.act(&deal.view().unwrap(), seed).unwrap());
        });
    }
    AnyGame::ALL.iter().for_each(|&game| with_game!(game, |G, variant| check::<G>(game, variant)));
}

#[test]
fn the_example_bot_plays_every_game() {
    fn check<G: Recorded>(game: AnyGame) {
        let command = format!("python3 '{}/../scripts/example_bot.py'", env!("CARGO_MANIFEST_DIR"));
        ask_everywhere(game, &command, |deal: &G, _, action| {
            let may_pass = deal.legal().iter().any(|action| action.to_string() == "pass");
            assert_eq!(action.to_string() == "pass", may_pass);
        });
    }
    AnyGame::ALL.iter().for_each(|&game| with_game!(game, |G, _| check::<G>(game)));
}

pub(crate) fn request() -> Value {
    let mut said = vec![(0, "garde"), (1, "pass"), (2, "pass"), (3, "pass")];
    said.extend([(0, "discard:?"); 6].into_iter().chain([(0, "no-chelem"), (0, "HK"), (1, "H10")]));
    json!({
        "type": "act", "game": "tarot4", "seat": 2, "dealer": 3, "seed": 7, "phase": "play",
        "hand": "H4 H5 H6 S5 S6 S7 SQ D6 D7 D8 DQ C4 C6 CC T7 T11 T18 EX", "chien": "DK HC T13 S8 D5 C2",
        "history": said.iter().map(|(seat, action)| json!({"seat": seat, "action": action})).collect::<Value>(),
        "legal": ["H4", "H5", "H6", "EX"],
    })
}

#[test]
fn a_bad_request_is_told_why_and_the_next_is_answered() {
    let with = |key: &str, value: Value| {
        let mut request = request();
        request[key] = value;
        request.to_string()
    };
    let cases = [
        ("hello".to_owned(), "not valid JSON"),
        (format!("[{}]", "0,".repeat(1 << 20)), "1 MiB"),
        (with("type", json!("akt")), "did you mean `act`"),
        (json!({"type": "hello", "protocol": 2, "game": "barbu"}).to_string(), "`protocol` must be 1"),
        (with("dealer", json!(9)), "no seat 9"),
        (with("seat", json!(1)), "`seat` must be 2"),
        (with("hand", json!(["H4", "H4"])), "H4 twice"),
        (with("hand", json!(["H4"])), "no deal fits"),
        (with("history", json!([{"action": "H99"}])), "action 1 of the history"),
        (with("legal", json!(["H4"])), "`legal` must be"),
    ];
    let lines: String = cases.iter().map(|(line, _)| format!("{line}\n")).collect();
    let outcome = oudler(&["serve", "random"], lines + &request().to_string());
    let answers = outcome.json();
    assert_eq!((outcome.status, answers.len()), (1, cases.len() + 1));
    cases
        .iter()
        .zip(&answers)
        .for_each(|((_, cause), answer)| assert_has(answer["error"].as_str().unwrap(), &[cause]));
    assert!(request()["legal"].as_array().unwrap().contains(&answers[cases.len()]["action"]));
}

#[test]
fn an_unknown_bot_is_refused_before_any_request() {
    let outcome = oudler(&["serve", "randon"], "");
    assert_eq!(outcome.status, 2);
    assert_has(&outcome.err, &["did you mean `random`"]);
}
