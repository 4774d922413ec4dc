//! Records that leave out what the actions settle, or what their writer did not see.

use oudler_engine::{Seat, with_game};
use oudler_records::{Lang, Notation, Record, words};
use serde_json::{Value, json};

use crate::common::{assert_says, cases, only, scores, told, whole};

fn without(case: &Value, keys: &[&str], verb: &str) -> String {
    let mut case = case.clone();
    case.as_object_mut().unwrap().retain(|key, _| !keys.contains(&&**key));
    case["actions"].as_array_mut().unwrap().retain(|action| !action.as_str().unwrap().starts_with(verb));
    case.to_string()
}

#[test]
fn every_finished_case_scores_the_same_with_its_hands_left_out() {
    for case in cases() {
        for (keys, verb) in [
            (&["hands"][..], "-"),
            (&["hands", "chien"], "-"),
            (&["hands", "chien"], "discard"),
            (&[], "discard"),
            (&[], "show"),
        ] {
            let text = without(&case, keys, verb);
            assert_eq!(scores(&text), Ok(case["scores"].clone()), "{text}");
        }
    }
}

#[test]
fn the_hands_follow_from_the_play_and_the_discard_from_the_hands() {
    let played = cases()
        .into_iter()
        .filter(|case| case["chien"].is_array() && case["actions"].as_array().unwrap().len() > 70);
    for case in played {
        let clean = whole(case.to_string()).unwrap();
        assert_eq!(whole(without(&case, &["hands"], "-")), Ok(clean.clone()));
        let sorted = |record: &Value| {
            std::collections::BTreeSet::from_iter(
                record["actions"].as_array().unwrap().iter().map(Value::to_string),
            )
        };
        assert_eq!(sorted(&whole(without(&case, &["chien"], "discard")).unwrap()), sorted(&clean));
        if case["actions"].to_string().contains("discard") {
            assert_says(
                whole(without(&case, &["hands", "chien"], "-")),
                &["and the chien, which the actions do not settle"],
            );
        }
    }
}

/// At some points of the deal, one seat's account gives its true view, and nothing is claimed that is not true.
fn check_accounts<G: Notation>(case: &Value, record: &Record) {
    let positions = record.positions::<G>().unwrap();
    for (turn, deal) in positions.iter().enumerate().skip(positions.len() % 7).step_by(17) {
        let seat = Seat::new(turn % deal.seats());
        let view = deal.view_of(seat).unwrap();
        if view.phase_name() == "show"
            || !view.is_card_play() && view.to_move() != Some(seat)
            || view.to_move().is_none()
        {
            continue;
        }
        let mut account = case.clone();
        account["hands"] = Seat::all(deal.seats())
            .map(|it| if it == seat { words(deal.start().hand(it)) } else { Value::Null })
            .collect();
        (account["chien"], account["scores"]) = (words(G::shown_chien(&view)), Value::Null);
        account["actions"] = words(view.history().map(|(_, action)| action));
        let recalled = only(account.to_string())
            .unwrap()
            .recall::<G>()
            .unwrap_or_else(|error| panic!("{account}: {error}"));
        assert!(
            recalled.check_view(recalled.deal(), seat).is_ok() && recalled.deal().view_of(seat) == Some(view),
            "{account}"
        );
        for other in
            Seat::all(deal.seats()).filter(|&other| recalled.check_view(recalled.deal(), other).is_ok())
        {
            assert_eq!(recalled.deal().hand(other), deal.hand(other), "{account}");
        }
        let story = told(account.to_string(), Lang::French).unwrap();
        assert_eq!(told(&story, Lang::French).as_ref(), Ok(&story), "{story}");
    }
}

#[test]
fn one_seats_account_gives_its_true_view() {
    for case in cases().into_iter().step_by(2) {
        let record = only(case.to_string()).unwrap();
        with_game!(record.game(), |G, _| check_accounts::<G>(&case, &record));
    }
}

#[test]
fn a_slip_is_named_with_no_hands_to_go_by() {
    let record = |actions: &str| {
        json!({"game": "tarot4", "dealer": 3, "actions": format!("garde-sans pass pass pass {actions}")})
            .to_string()
    };
    assert_says(
        scores(record("HK H2 S3 H4 H5 H6 H7")),
        &["action 7, `S3` by seat 2 in trick 1", "follow-suit"],
    );
    assert_says(
        scores(record("HK H2 H3 H4 H5 H2")),
        &["by seat 1 in trick 2, was already played in trick 1"],
    );
    assert_says(scores(record("poignee simple HK")), &["list the cards of the poignée of seat 0"]);
    assert_says(scores(record("HK S2 S3 S4")), &["no deal fits"]);
    assert_eq!(scores(record("HK H2 T3 H4")), Ok(Value::Null));
}
