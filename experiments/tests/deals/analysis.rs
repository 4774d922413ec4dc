//! `oudler analyze`.

use oudler::analysis::{Analysed, Analyst};
use oudler::engine::tarot::Tarot;
use oudler::engine::{Dice, Game, Kernel, Sampler};
use oudler::{AnyGame, record, with_game};
use serde_json::{Value, json};

use crate::common::{assert_has, first_record, garde, oudler, random_record};

const HAND: &str = "T21 T19 T17 T15 T12 T9 T6 T4 T1 HK HQ H7 H3 CK C10 C9 C5 D2";
const CHIEN: &str = "DK HC T13 S8 D5 C2";

fn analyze(args: &[&str], input: impl ToString) -> Value {
    let outcome = oudler(&[&["analyze", "--json", "--worlds", "300"], args].concat(), input.to_string());
    assert_eq!((outcome.status, &*outcome.err), (0, ""));
    outcome.json().remove(0)
}

fn rated<'a>(analysis: &'a Value, action: &str) -> &'a Value {
    analysis["actions"].as_array().unwrap().iter().find(|rating| rating["action"] == action).expect(action)
}

fn labels(ratings: &Value) -> Vec<&str> {
    ratings.as_array().unwrap().iter().map(|rating| rating["action"].as_str().unwrap()).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_strong_hand_rates_garde_far_above_a_pass() {
    let analysis = analyze(&["--game", "tarot4", "--hand", HAND], "");
    let (garde, pass) = (rated(&analysis, "garde"), rated(&analysis, "pass"));
    assert!(number(&garde["score"]["low"]) > number(&pass["score"]["high"]) + 100.0, "{analysis}");
    assert!(
        number(&garde["made"]) > 0.8
            && number(&garde["made"]) > number(&rated(&analysis, "garde-contre")["made"])
    );
    assert_eq!((&analysis["count"], labels(&analysis["actions"]).len()), (&json!(59), 5));
    assert!(pass["made"].is_null());
}

#[test]
fn earlier_bids_set_the_seat_and_what_is_left() {
    let analysis = analyze(&["--hand", HAND, "--after", "pass, garde sans"], "");
    assert_eq!((&analysis["seat"], labels(&analysis["actions"]).len()), (&json!(2), 2));
}

#[test]
fn a_worthless_hand_expects_to_lose_against_a_garde_sans() {
    let hand = ["--hand", "T 10 4 ♠ 9 6 3 2 ♥ J 6 2 1 ♦ 10 5 4 3 ♣ 9 7 3 2", "--after", "garde-sans"];
    let pass = |bot| analyze(&[&hand[..], &["--bot", bot]].concat(), "");
    let (usual, rash) = (pass("rule"), pass("rule:garde-sans=20,garde=10,petite=5"));
    assert!(number(&rated(&usual, "pass")["score"]["high"]) < -100.0, "{usual}");
    assert!(number(&rated(&rash, "pass")["score"]["low"]) > -100.0, "{rash}");
    assert!((20..300).contains(&usual["effective_worlds"].as_u64().unwrap()), "{usual}");
}

#[test]
fn a_contract_that_is_nearly_always_outbid_has_no_rate_of_success() {
    let hand = "T 21 3 2 ♠ K 6 3 ♥ 6 2 1 ♦ 5 4 3 ♣ 9 7 3";
    let args = ["analyze", "--json", "--game", "tarot5", "--bot", "rule", "--hand", hand];
    let analysis = oudler(&args, "").json().remove(0);
    let petite = rated(&analysis, "petite");
    assert!(number(&petite["taken"]) < 0.01 && petite["made"].is_null(), "{petite}");

    let hand = "T3 S4 H5 D6 C7 S8 H9 S2 S3 H2 H3 D2 D3 C2 C3";
    let args = ["analyze", "--json", "--game", "tarot5", "--worlds", "16", "--hand", hand];
    let analysis = oudler(&args, "").json().remove(0);
    assert_eq!(rated(&analysis, "petite")["taken"], 0.0);
    assert!(rated(&analysis, "pass")["taken"].is_null());
}

#[test]
fn equal_cards_are_rated_alike() {
    let mut equal = 0;
    for game in AnyGame::ALL[..3].iter().map(|&game| random_record(game, 5)) {
        for deal in first_record(game).positions::<Tarot>().unwrap() {
            let Some(view) = deal.view().filter(|view| view.is_card_play()) else { continue };
            let actions = Analyst::new(Kernel::best()).worlds(8).position(&view).actions;
            let score =
                |card: &str| actions.iter().find(|rating| rating.action == card).map(|rating| rating.score);
            for (low, high) in
                (2..20).filter_map(|n| score(&format!("T{n}")).zip(score(&format!("T{}", n + 1))))
            {
                assert_eq!(low, high);
                equal += 1;
            }
        }
    }
    assert!(equal > 5, "{equal}");
}

#[test]
fn the_best_discards_are_legal_and_come_best_first() {
    let analysis = analyze(&["--hand", HAND, "--chien", CHIEN], "");
    let plans = labels(&analysis["plans"]);
    for plan in &plans {
        let mut record = garde();
        record["actions"] = json!(format!("garde pass pass pass {plan} no-chelem"));
        assert_eq!(oudler(&["replay", "-"], record.to_string()).status, 0, "{plan}");
    }
    let means: Vec<_> = (0..plans.len()).map(|n| number(&analysis["plans"][n]["score"]["mean"])).collect();
    assert!(means.len() == 20 && means.is_sorted_by(|a, b| a >= b), "{means:?}");
    let five = ["--game", "tarot5", "--hand", HAND.trim_end_matches(" C9 C5 D2"), "--chien", "S1 S2 D3"];
    for call in [&[][..], &["--call", "K♦"]] {
        assert_eq!(labels(&analyze(&[&five, call].concat(), "")["plans"])[0].split(' ').count(), 3);
    }
}

#[test]
fn barbu_rates_contracts_and_ranks() {
    let short = analyze(&["--game", "barbu", "--hand", "S7 S8 H7 H8 D7 D8 C7 C8"], "");
    assert_eq!((labels(&short["actions"]).len(), labels(&short["plans"]).len()), (7, 8));
    assert!(["rank:7", "rank:8"].contains(&labels(&short["plans"])[0]));
    let salad = rated(&short, "contract:salad");
    assert!(number(&salad["score"]["low"]) > number(&salad["usual"]) + 50.0);

    let classic = analyze(&["--game", "barbu-classic", "--hand", "♠ A K Q J 10 9 8 ♥ A K ♦ A K ♣ A K"], "");
    assert_eq!(labels(&classic["actions"]).len(), 7);
    let trumps = labels(&classic["plans"]).into_iter().find(|plan| plan.starts_with("contract:trumps"));
    assert_eq!(trumps, Some("contract:trumps trump:S"));
}

#[test]
fn moving_hidden_cards_changes_nothing() {
    fn check<G: Analysed>(game: AnyGame) {
        let (analyst, mut moved) = (Analyst::new(Kernel::best()).worlds(20), 0);
        for deal in first_record(random_record(game, 5)).positions::<G>().unwrap().iter().step_by(5) {
            let Some(view) = deal.view() else { continue };
            let other = Sampler::default().worlds(&view).draw(&mut Dice::new(1));
            let other = first_record(record::write(&other)).deal::<G>().unwrap();
            moved += usize::from(other != *deal);
            let analysis = analyst.position(&view);
            assert_eq!(analysis, analyst.position(&other.view().unwrap()));
            assert_eq!(analysis.actions.len(), view.legal().len());
        }
        assert!(moved > 4);
    }
    AnyGame::ALL.iter().for_each(|&game| with_game!(game, |G, _| check::<G>(game)));

    let swapped = garde().to_string().replace("T20", "?").replace("T16", "T20").replace('?', "T16");
    assert_eq!(analyze(&["-"], garde()), analyze(&["-"], swapped));
    assert_ne!(analyze(&["-"], garde())["actions"], analyze(&["-", "--seed", "2"], garde())["actions"]);
}

#[test]
fn key_cards_lie_where_they_can() {
    let analysis = analyze(&["-"], garde());
    let place = |card: &str| analysis["cards"].as_array().unwrap().iter().find(|place| place["card"] == card);
    assert_eq!(
        place("DK").unwrap()["seats"],
        json!([1.0, 0.0, 0.0, 0.0]),
        "it was in the chien, and is a king"
    );
    let shares: Vec<_> = place("T21").unwrap()["seats"].as_array().unwrap().iter().map(number).collect();
    assert!(
        shares[2] == 0.0
            && shares[0] > 0.7
            && shares[1] > 0.0
            && (shares.iter().sum::<f64>() - 1.0).abs() < 1e-9
    );
    assert!(place("EX").is_none() && place("HK").is_none());
}

#[test]
fn a_review_finds_the_blunder_and_at_shows_it() {
    let mut record = garde();
    record["actions"] = json!("pass garde-contre pass pass");
    let review = analyze(&["-", "--review"], &record);
    let worst = &review["mistakes"][0];
    assert_eq!((&worst["at"], &worst["seat"], &worst["better"]), (&json!(1), &json!(1), &json!("pass")));
    assert_eq!(worst["cost"], rated(&analyze(&["-", "--at", "1"], &record), "garde-contre")["loss"]);
    let own = analyze(&["-", "--review", "--seat", "0"], &record);
    assert_eq!((&own["decisions"], &own["mistakes"][0]["played"]), (&json!(1), &json!("pass")));
}

#[test]
fn a_review_judges_a_discard_as_a_whole() {
    let mut record = garde();
    record["actions"] =
        json!("garde pass pass pass discard:C10 discard:C9 discard:HQ discard:H7 discard:HC discard:D5");
    let review = analyze(&["-", "--review", "--seat", "0"], &record);
    let discard = review["mistakes"].as_array().unwrap().iter().find(|mistake| mistake["at"] == 4).unwrap();
    assert_eq!(
        (&review["decisions"], discard["better"].as_str().unwrap().split(' ').count()),
        (&json!(2), 6)
    );
}

#[test]
fn bad_questions_are_told_why() {
    let (finished, petit_sec) =
        (random_record(AnyGame::ALL[3], 1), "T1 ♠ 1 2 3 4 5 6 7 8 9 ♥ 1 2 3 4 5 6 7 8");
    for (args, status, says) in [
        (&["-"][..], 1, "use --review, or --at with 0 to 31"),
        (&["-", "--at", "33"], 1, "past its 32 actions"),
        (&["-", "--review", "--seat", "4"], 1, "no seat 4"),
        (&["-", "--worlds", "0"], 2, "from 1 to 1000000"),
        (&["-", "--at", "3", "--bot", "random"], 1, "no policy to model the seats by"),
        (&["--hand", HAND, "--bot", "rule:gard=3"], 2, "`gard`"),
        (&["-", "--chien", CHIEN], 2, "cannot be used with"),
        (&["--hand", "T21 T21"], 1, "the hand has T21 twice"),
        (&["--hand", "T21"], 1, "the hand has 1 cards, not 18"),
        (&["--hand", petit_sec], 1, "void"),
        (&["--hand", HAND, "--chien", "T1 S1 S2 S3 S4 S5"], 1, "in both the hand and the chien: T1"),
        (&["--hand", HAND, "--after", "garde petite"], 1, "higher-bid"),
        (&["--hand", HAND, "--after", "garde", "--chien", CHIEN], 1, "higher-bid"),
        (&["--hand", HAND, "--chien", CHIEN, "--contract", "garde sans"], 1, "petite or garde"),
    ] {
        let outcome = oudler(&[&["analyze"], args].concat(), finished.to_string());
        assert_eq!(outcome.status, status, "{args:?}");
        assert_has(&outcome.err, &[says]);
    }
}

#[test]
fn a_model_is_named_as_it_was_used_and_must_fit_the_game() {
    use oudler::agents::Spec;
    use oudler::analysis::Analyst;
    use oudler::engine::tarot::{Setup, Tarot, Variant};
    use oudler::engine::{Dice, Game, Kernel, Seat};

    let deal = Tarot::deal(Setup::new(Variant::FOUR, Seat::new(0)).unwrap(), &mut Dice::new(1));
    let analyze = |variant, bot| {
        let model = Spec::<Tarot>::parse(variant, bot).unwrap();
        Analyst::new(Kernel::best()).worlds(16).assuming(model).position(&deal.view().unwrap())
    };
    let (usual, rough) =
        (analyze(Variant::FOUR, "best").unwrap(), analyze(Variant::FOUR, "best:steps=4").unwrap());
    assert!(usual.bot.contains("steps=600") && !usual.to_string().contains("rougher"));
    assert!(rough.to_string().contains("rougher"));
    assert!(usual.actions.iter().all(|rating| rating.made.is_none()));
    assert!(analyze(Variant::THREE, "rule").unwrap_err().to_string().contains("for tarot3"));
}
