//! No text makes a parser panic.

use oudler::engine::Kernel;
use oudler::engine::barbu::Barbu;
use oudler::engine::tarot::Tarot;
use oudler::outside::{Program, Server};
use oudler::record::{self, Records, read_action, read_cards};
use oudler::{AnyGame, story, with_game};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::common::{first_record, random_record};
use crate::serve::request;

const CARDLIKE: &str = "([shdctSHDCT♠♥♦♣ ,:?0-9AJQKéÉİ-]|discard|call|show|rank|double|trump|EX|petit){0,8}";

/// Whatever is accepted must be fit to tell, and to write and read again.
fn read_all(input: &[u8]) {
    for record in Records::new(input).flatten() {
        with_game!(record.game(), |G, _| if let Ok(deal) = record.deal::<G>() {
            assert!(!story::tell(&deal).is_empty());
            assert_eq!(first_record(record::write(&deal)).deal::<G>().unwrap(), deal);
        });
    }
}

fn pointers(value: &Value, path: String) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Object(map) => map.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(n, child)| (n.to_string(), child)).collect(),
        _ => Vec::new(),
    };
    children
        .into_iter()
        .flat_map(|(key, child)| pointers(child, format!("{path}/{key}")))
        .chain([path.clone()])
        .collect()
}

/// Replaces parts of `value` with odd values, or with other parts of it.
fn mutate(mut value: Value, edits: Vec<(Index, Index, Option<Value>)>) -> String {
    for (target, source, odd) in edits {
        let paths = pointers(&value, String::new());
        let new = odd.unwrap_or_else(|| value.pointer(source.get(&paths).as_str()).unwrap().clone());
        *value.pointer_mut(target.get(&paths).as_str()).unwrap() = new;
    }
    value.to_string()
}

fn edits() -> impl Strategy<Value = Vec<(Index, Index, Option<Value>)>> {
    let odd = json!([
        null,
        true,
        -1,
        4,
        255,
        1e300,
        u64::MAX,
        [],
        {},
        "",
        "discard:?",
        "call:H3",
        "show:SK",
        "poignee:triple"
    ]);
    let value = prop_oneof![select(odd.as_array().unwrap().clone()), CARDLIKE.prop_map(Value::from)];
    prop::collection::vec((any::<Index>(), any::<Index>(), prop::option::of(value)), 1..3)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn text_is_a_card_an_action_or_an_error(text in prop_oneof![".{0,20}", CARDLIKE]) {
        let _ = (read_cards::<Tarot>(&text), read_cards::<Barbu>(&text), text.parse::<Program>());
        if let Ok(action) = read_action::<Tarot>(&text) {
            prop_assert_eq!(action.to_string().parse(), Ok(action));
        }
        if let Ok(action) = read_action::<Barbu>(&text) {
            prop_assert_eq!(action.to_string().parse(), Ok(action));
        }
    }

    #[test]
    fn any_bytes_end_in_errors(input in prop_oneof![any::<Vec<u8>>(), r#"[\[\]{}",:\\\n a]{0,40}"#.prop_map(String::into_bytes)]) {
        let outcomes: Vec<_> = Records::new(&input[..]).take(input.len() + 2).map(|it| it?.any_deal()).collect();
        prop_assert!((1..=input.len() + 1).contains(&outcomes.len()) && outcomes.iter().all(Result::is_err));
    }

    #[test]
    fn a_mutated_record_is_read_or_refused(game in select(AnyGame::ALL), seed in 0..99u64, keep in 0..120usize, edits in edits()) {
        let mut record = random_record(game, seed);
        record["actions"].as_array_mut().unwrap().truncate(keep);
        record["scores"] = Value::Null;
        read_all(mutate(record, edits).as_bytes());
    }

    #[test]
    fn a_mutated_request_gets_one_answer(edits in edits()) {
        let mut answers = Vec::new();
        Server::new("random", Kernel::best()).run(mutate(request(), edits).as_bytes(), &mut answers, |_| {}).unwrap();
        let answer: Value = serde_json::from_slice(&answers).unwrap();
        prop_assert!(answer["action"].is_string() != answer["error"].is_string());
    }
}
