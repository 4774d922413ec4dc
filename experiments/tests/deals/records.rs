//! Reading records as people write them.

use std::io::{self, Read};

use oudler::engine::barbu::Barbu;
use oudler::engine::tarot::Tarot;
use oudler::record::{self, Records, read_action, read_cards};
use oudler::{AnyGame, with_game};
use serde_json::{Value, json};

use crate::common::{assert_has, first_record, garde, oudler, random_record};

fn edited(edit: impl FnOnce(&mut Value)) -> Value {
    let mut record = garde();
    edit(&mut record);
    record
}

/// Each record of `input` as it would be written again, or its error.
fn read(input: impl AsRef<[u8]>) -> Vec<Result<Value, String>> {
    let again = |record: record::Record| {
        with_game!(record.game(), |G, _| record.deal::<G>().map(|deal| record::write(&deal)))
    };
    Records::new(input.as_ref())
        .map(|record| record.and_then(again).map_err(|error| error.to_string()))
        .collect()
}

#[test]
fn a_written_record_reads_back_the_same() {
    for (&game, seed) in AnyGame::ALL.iter().flat_map(|game| (0..30).map(move |seed| (game, seed))) {
        let record = random_record(game, seed);
        assert_eq!(read(record.to_string()), [Ok(record)]);
    }
}

#[test]
fn replay_prints_a_line_for_each_record_and_reads_on_after_a_bad_one() {
    let (finished, illegal) =
        (random_record(AnyGame::ALL[3], 1), edited(|record| record["actions"][12] = json!("SK")));
    let outcome = oudler(&["replay", "-", "--json"], format!("{finished}\n{illegal}\n{}\n", garde()));
    let lines = outcome.json();
    assert_eq!((outcome.status, lines.len()), (1, 3));
    assert_eq!(lines[0], json!({"scores": finished["scores"]}));
    assert_has(lines[1]["error"].as_str().unwrap(), &["record 2", "action 13", "follow-suit"]);
    assert_eq!(lines[2], json!({"to_move": 2, "legal": ["H4", "H5", "H6", "EX"]}));
    assert_eq!(oudler(&["replay", "-", "--json"], finished.to_string()).status, 0);
}

#[test]
fn every_spelling_of_a_card_is_that_card() {
    let tarot = [
        ("hk K♥ ♥k Kh ♡K K♥\u{fe0f} R♥ ＨＫ", "HK"),
        ("10h h10 10♥", "H10"),
        ("SA A♠ as 1s", "S1"),
        ("dc C♦ cd", "DC"),
        ("cc ♣C C♣", "CC"),
        ("petit PETIT t1", "T1"),
        ("t21 21", "T21"),
        ("excuse Ex l'Excuse", "EX"),
    ];
    for (spellings, card) in tarot {
        let cards = read_cards::<Tarot>(spellings).unwrap();
        assert_eq!(cards, vec![card.parse().unwrap(); spellings.split(' ').count()]);
    }
    assert_eq!(format!("{:?}", read_cards::<Barbu>("A♠,1h; td 10c").unwrap()), "[SA, HA, D10, C10]");
    assert_eq!(
        format!("{:?}", read_cards::<Tarot>("T 21 7 EX ♠ K C ♥ – ♦ 2").unwrap()),
        "[T21, T7, EX, SK, SC, D2]"
    );
    assert_eq!(format!("{:?}", read_cards::<Tarot>("K ♥, 7 ♠").unwrap()), "[HK, S7]");
}

#[test]
fn every_spelling_of_an_action_is_that_action() {
    for (text, action) in [
        ("Prise", "petite"),
        ("garde sans", "garde-sans"),
        ("GARDE_CONTRE", "garde-contre"),
        ("Passe.", "pass"),
        ("Poignée double", "poignee:double"),
        ("discard: 8♠", "discard:S8"),
        ("call K♥", "call:HK"),
        ("show petit", "show:T1"),
    ] {
        assert_eq!(read_action::<Tarot>(text).unwrap().to_string(), action);
    }
    for (text, action) in
        [("Trump ♥", "trump:H"), ("rank a", "rank:A"), ("Contract: no hearts", "contract:no-hearts")]
    {
        assert_eq!(read_action::<Barbu>(text).unwrap().to_string(), action);
    }
}

#[test]
fn a_spelling_that_could_mean_two_cards_is_not_guessed() {
    for (text, says) in [
        ("7", "S7, H7, D7, C7 or T7"),
        ("7T", "T7 in English, or ♣7 in French"),
        ("K", "DK or CK"),
        ("S1 2", "could mean"),
    ] {
        assert_has(&read_cards::<Tarot>(text).unwrap_err().to_string(), &[says]);
    }
}

#[test]
fn every_way_to_write_a_record_gives_the_clean_one() {
    let (clean, text) = (read(garde().to_string()), serde_json::to_string_pretty(&garde()).unwrap());
    assert!(clean[0].is_ok());
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked =
        format!("\u{feff}{}", text.replace("\"HK\"", "\"K♥\"").replacen('{', "{\"name\": \"🃏\",", 1));
    let files = [
        format!("\r\n\r\n{}\r\n\r\n", text.replace('\n', "\r\n")).into_bytes(),
        format!("```json\n// last night\n[{text}]\n```").into_bytes(),
        text.to_lowercase().into_bytes(),
        text.to_uppercase().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        [utf16(&marked, u16::to_le_bytes), b"\n".to_vec()].concat(),
        marked.into_bytes(),
    ];
    let edits: [fn(&mut Value); 7] = [
        |record| record["chien"] = json!("K♦, C♥,T13 8s 5d 2c"),
        |record| record["chien"] = Value::Null,
        |record| record["hands"][1] = json!([]),
        |record| drop(record["hands"].as_array_mut().unwrap().pop()),
        |record| drop(record["actions"].as_array_mut().unwrap().remove(10)),
        |record| record["dealer"] = json!("3"),
        |record| {
            let discards = "discard S8 discard D2 discard D5 discard C2 discard C5 discard H3";
            record["actions"] = json!(format!("garde, passe pass pass {discards} no chelem K♥ 10h"));
        },
    ];
    for file in files.into_iter().chain(edits.map(|edit| edited(edit).to_string().into_bytes())) {
        assert_eq!(read(&file), clean, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn positions_are_numbered_as_the_actions_are_written() {
    let record = first_record(edited(|record| drop(record["actions"].as_array_mut().unwrap().remove(10))));
    let positions = record.positions::<Tarot>().unwrap();
    assert_eq!((positions.len(), positions[10]), (13, first_record(garde()).positions().unwrap()[11]));
}

#[test]
fn a_fault_is_named() {
    let finished = |scores| {
        let mut record = random_record(AnyGame::ALL[1], 1);
        record["scores"] = scores;
        record
    };
    for (record, says) in [
        (edited(|record| record["hands"][1][0] = json!("T21")), "to seat 0 and seat 1: T21; missing: T20"),
        (edited(|record| record["hands"][0][1] = json!("T21")), "seat 0 has T21 twice; missing: T19"),
        (
            edited(|record| record["chien"] = json!("DK HC T13 S8 D5")),
            "the chien has 5 cards, not 6; missing: C2",
        ),
        (edited(|record| record["hands"] = Value::Null), "which the actions do not settle"),
        (edited(|record| record["hands"][2][0] = json!("T22")), "seat 2: `T22` is not a card"),
        (
            edited(|record| record["actions"][0] = json!("grade")),
            "action 1: `grade` is not a card or an action: did you mean `garde`",
        ),
        (edited(|record| record["game"] = json!("tarot6")), "unknown game `tarot6`"),
        (edited(|record| record["rules"] = json!("basik")), "did you mean `basic`"),
        (edited(|record| record["dealer"] = json!(4)), "`dealer`: there is no seat 4"),
        (edited(|record| record["scores"] = json!([0, 0, 0, 0])), "not over"),
        (finished(json!([1, 2, 3, -6])), "its scores are [1, 2, 3, -6], but"),
        (edited(|record| record["actions"] = json!("x ".repeat(400_000))), "at most 2000 words"),
        (json!({"game": "barbu", "dealer": 0}), "`contract` is missing"),
        (
            json!({"game": "barbu", "dealer": 0, "contract": "salad", "hands": ["S2", "S7", "S8"]}),
            "S2, which is not in",
        ),
    ] {
        assert_has(read(record.to_string())[0].as_ref().unwrap_err(), &[says]);
    }
    let repeated = garde().to_string().replacen('{', r#"{"dealer": 0,"#, 1);
    for (text, says) in
        [(&*repeated, "only once"), ("", "no record"), ("[ ]", "no record"), ("\0\0\0", "not text")]
    {
        assert_has(read(text)[0].as_ref().unwrap_err(), &[says]);
    }
}

#[test]
fn a_record_cut_at_any_byte_costs_only_itself() {
    let (line, good) = (garde().to_string(), read(garde().to_string()).remove(0));
    let pretty = serde_json::to_string_pretty(&garde()).unwrap();
    for cut in (1..line.len()).map(|len| &line[..len]).chain([&pretty[..pretty.len() - 1], "junk"]) {
        let records = read(format!("{cut}\n{line}\n"));
        assert!(records.len() == 2 && records[0].is_err() && records[1] == good, "{cut}");
    }
    assert_has(read(format!("[{line},"))[1].as_ref().unwrap_err(), &["before the `]`"]);
}

#[test]
fn a_record_may_be_one_mebibyte_and_past_that_is_refused_at_once() {
    let line = garde().to_string();
    let padded = |len: usize| line.replacen('{', &format!("{{{}", " ".repeat(len - line.len())), 1);
    let records = read([padded(1 << 20), padded((1 << 20) + 1), line.clone()].join("\n"));
    assert!(records.len() == 3 && records[0].is_ok() && records[2].is_ok());
    assert_has(records[1].as_ref().unwrap_err(), &["record 2", "1 MiB"]);
    assert!(Records::new(b"{\"name\": \"".chain(io::repeat(b'a'))).next().unwrap().is_err());
}

#[test]
fn no_comment_or_layout_hides_a_record() {
    let (record, clean) = (garde(), read(garde().to_string()).remove(0));
    let nested = record.to_string().replacen('{', "{\"note\":\n{\"by\": 1},\n", 1);
    for text in [
        format!("/* Friday */ {record}\n/* two\nlines */{record}"),
        format!("# Friday\r{record}\r// Saturday\r{record}\r"),
        format!("```json{record}```\n`{record}`"),
        format!("{nested}\n{nested}"),
    ] {
        assert_eq!(read(&text), [clean.clone(), clean.clone()], "{text}");
    }
    assert_has(read(format!("/* Friday\n{record}"))[0].as_ref().unwrap_err(), &["never closed"]);
}
