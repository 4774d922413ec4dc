//! Files of house scoring, and the scoring in a record.

use oudler_engine::Scoring;
use oudler_records::{Lang, Records, scoring::read};
use serde_json::json;

use crate::common::{assert_says, cases, scores, told, whole};

const CLEAN: &str = "[tarot]\nbase = 10\nmultipliers = { garde = 4, garde-sans = 6 }\npoignees = [10, 20, 30]\nround-to = 5\n\
    misere = 10\n[barbu]\ntrick = -5\nsuite = [100, 50]\n[barbu-classic]\nheart = -3\ndominoes = [40, 20, 0, -60]\n";

#[test]
fn a_file_as_people_save_it_reads_as_the_clean_one() {
    let clean = read(CLEAN.as_bytes()).unwrap();
    assert_eq!(
        (clean.get("tarot.multipliers.garde"), clean.get("barbu.heart")),
        (Some(vec![4]), Some(vec![-10]))
    );
    let titled =
        format!("Base de calcul du club\nSaison 2026\n=====\n\n{}", CLEAN.replace("poignees", "Poignées"));
    for file in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n\r\n")).into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.to_uppercase().into_bytes(),
        CLEAN
            .replace("round-to = 5", "round_to\u{a0}= 5.0")
            .replace("-5", "5")
            .replace("-3", "−3")
            .into_bytes(),
        CLEAN.replace("[tarot]\n", "").into_bytes(),
        format!("\u{feff}{titled}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        titled.chars().map(|c| c as u8).collect(),
        titled.into_bytes(),
    ] {
        assert_eq!(
            read(&file[..]).map_err(|it| it.to_string()),
            Ok(clean),
            "{}",
            String::from_utf8_lossy(&file)
        );
    }
    assert_eq!(read(&b"[tarot]\ngarde = 4"[..]).unwrap().get("tarot.multipliers.garde"), Some(vec![4]));
    assert_eq!(read(&b"# nothing yet\n"[..]).unwrap(), Scoring::USUAL);
}

#[test]
fn a_wrong_key_or_value_is_named_with_its_line() {
    for (file, says) in [
        ("Club\n[tarot]\n\nbsae = 10", &["line 4", "did you mean `base`"][..]),
        ("[tarot]\nmultipliers = { grade = 4 }", &["line 2", "did you mean `multipliers.garde`"]),
        ("[tarrot]\nbase = 1", &["line 2", "did you mean `tarot`"]),
        ("[tarot]\nround-to = 0", &["line 2", "`tarot.round-to` must be a whole number from 1 to 50"]),
        ("[tarot]\nbase = 2.5", &["line 2", "whole number"]),
        ("[tarot]\nbase = 99999999999", &["line 2", "from 0 to 200"]),
        ("[tarot]\npoignees = [20, 30]", &["line 2", "a list of 3"]),
        ("[tarot]\nbase 25", &["line 2", "`base 25` is not valid TOML"]),
        ("petit au bout : 20\n[tarot]", &["line 1", "not valid TOML"]),
        ("base: 25", &["line 1", "not valid TOML"]),
        ("round-to = 5\nround_to = 10", &["line 2", "only once"]),
        ("trick = 5", &["line 1", "under `[barbu]` or"]),
        ("[barbu]\nsuite = [100, 300]", &["line 2", "highest first"]),
        ("[barbu]\nqueen = 0", &["line 2", "from 1 to 1000"]),
        ("Our scores", &["no table"]),
    ] {
        assert_says(read(file.as_bytes()), says);
    }
}

#[test]
fn a_record_and_its_story_carry_the_scoring() {
    let house = read(CLEAN.as_bytes()).unwrap();
    for case in cases().into_iter().step_by(3) {
        let record = Records::new(case.to_string().as_bytes()).scoring(house).next().unwrap().unwrap();
        let written =
            oudler_engine::with_deal!(record.any_deal().unwrap(), |deal| oudler_records::write(&deal));
        assert!(written["scoring"].is_object());
        assert_eq!(whole(written.to_string()).as_ref(), Ok(&written));
        assert_eq!(whole(told(written.to_string(), Lang::French).unwrap()).as_ref(), Ok(&written));
    }
}

#[test]
fn house_scores_are_as_worked_out_by_hand() {
    // A petite that is made by 15.
    let mut record = whole(crate::sheets::CLUB).unwrap();
    record["scores"].take();
    let mut under = |scoring| {
        record["scoring"] = scoring;
        scores(record.to_string())
    };
    assert_eq!(under(json!({})), Ok(json!([-40, -40, 120, -40])));
    assert_eq!(
        under(json!({"base": 10, "round-to": 10, "multipliers": {"petite": 3}})),
        Ok(json!([-90, -90, 270, -90]))
    );
    assert_eq!(under(json!({"tarot": {"round-to": 4}})), Ok(json!([-41, -41, 123, -41])));
    assert_says(under(json!({"bse": 1})), &["`scoring`", "`base`"]);
}

#[test]
fn a_misere_is_paid_by_each_other_seat() {
    let is_bare = |hand: &serde_json::Value, letters: &[&str]| {
        !hand
            .as_array()
            .unwrap()
            .iter()
            .any(|card| letters.iter().any(|it| card.as_str().unwrap().contains(it)))
    };
    let mut found = 0;
    for mut case in cases()
        .into_iter()
        .filter(|case| case["game"] == "tarot5" && case["actions"].to_string().contains("garde-"))
    {
        let usual: Vec<i64> = serde_json::from_value(case["scores"].take()).unwrap();
        case["scoring"] = json!({"misere": 10});
        let courts = ["J", "Q", "K", "SC", "HC", "DC", "CC"];
        let count = |hand| i64::from(is_bare(hand, &["T", "EX"])) + i64::from(is_bare(hand, &courts));
        let counts: Vec<_> = case["hands"].as_array().unwrap().iter().map(count).collect();
        let total: i64 = counts.iter().sum();
        let expected = Vec::from_iter(
            usual.iter().zip(&counts).map(|(score, own)| score + 40 * own - 10 * (total - own)),
        );
        assert_eq!(scores(case.to_string()), Ok(json!(expected)));
        found += total;
    }
    assert!(found > 0);
}
