//! The statistics, worked out again from exported records alone.

use oudler::agents::tarot::reference_count;
use oudler::engine::tarot::CardSet;
use serde_json::{Value, json};

use crate::common::{Desk, assert_near, lines, rows};

fn played(line: &str) -> (Value, Vec<Value>) {
    let desk = Desk::new();
    (desk.json(&format!("{line} --out run")), lines(&desk.text("export run")))
}

fn total<'a>(rows: impl IntoIterator<Item = &'a Value>, key: &str) -> f64 {
    rows.into_iter().filter_map(|row| row[key].as_f64()).sum()
}

/// The points behind some rows' means.
fn points<'a>(rows: impl IntoIterator<Item = &'a Value>, times: &str, mean: &str) -> f64 {
    rows.into_iter().filter_map(|row| Some(row[times].as_f64()? * row[mean].as_f64()?)).sum()
}

#[test]
fn an_imposed_contract_goes_to_the_best_count_and_is_counted_as_dealt() {
    let (results, records) = played("selfplay tarot4 rule --contract garde --deals 1500");
    let takes = records.iter().filter(|record| !rows(&record["actions"]).is_empty()).map(|record| {
        let seat = |turn| (record["dealer"].as_u64().unwrap() as usize + 1 + turn) % 4;
        let hand = |turn| -> CardSet {
            rows(&record["hands"][seat(turn)])
                .iter()
                .map(|card| card.as_str().unwrap())
                .collect::<Vec<_>>()
                .join(" ")
                .parse()
                .unwrap()
        };
        let turn = (0..4).rev().max_by_key(|&turn| reference_count(hand(turn))).unwrap();
        assert_eq!(record["actions"][turn], "garde");
        (hand(turn), record["scores"][seat(turn)].as_f64().unwrap())
    });
    let takes: Vec<_> = takes.collect();
    assert_eq!(results["endings"][2]["tables"], 1500 - takes.len());
    let check = |row: &Value, kind: &dyn Fn(CardSet) -> bool| {
        let scores: Vec<_> = takes.iter().filter(|take| kind(take.0)).map(|take| take.1).collect();
        assert_eq!(row["taken"], scores.len(), "{row}");
        assert_near(&row["mean_score"], scores.iter().sum::<f64>() / scores.len() as f64);
    };
    check(&results["bids"][1], &|_| true);
    check(&results["oudlers"][2], &|hand| (hand & CardSet::OUDLERS).len() == 2);
    assert_eq!(results["counts"][2]["count"], "40-49");
    check(&results["counts"][2], &|hand| (40..50).contains(&reference_count(hand)));
    let made = results["bids"][1]["made"].as_f64().unwrap();
    let wins = made + 3.0 * (takes.len() as f64 - made);
    assert_near(&results["bots"][0]["win_rate"]["mean"], wins / (4 * takes.len()) as f64);
}

#[test]
fn classic_picks_and_bets_agree_with_the_records() {
    let (results, records) = played("tournament barbu-classic rule random --deals 57");
    assert_eq!([&results["deals"], &results["samples"], &results["tables"]], [84, 3, 672]);
    assert!(rows(&results["bids"]).iter().all(|row| row["taken"] == 48));
    assert_near(&json!(total(rows(&results["seats"]), "wins")), 24.0);
    let bets = rows(&results["doubles"]);
    for kind in ["double", "redouble"] {
        let is_kind = |word: &&Value| word.as_str().unwrap().starts_with(kind);
        let said = records.iter().flat_map(|record| rows(&record["actions"])).filter(is_kind).count();
        assert_eq!(total(bets.iter().filter(|row| is_kind(&&row["bet"])), "made"), said as f64);
    }
    assert!(bets.iter().filter(|row| row["bet"] == "double-forced").all(|row| row["rate"] == 1.0));
    let of_rule = |row: &&Value| row["bot"] == "rule";
    let seats = records.iter().flat_map(|record| rows(&record["bots"]).iter().zip(rows(&record["scores"])));
    let scored: f64 = seats.filter(|(bot, _)| *bot == "rule").filter_map(|(_, score)| score.as_f64()).sum();
    assert_near(
        &json!(points(rows(&results["contracts"]).iter().filter(of_rule), "deals", "mean_score")),
        scored,
    );
}

#[test]
fn what_doubles_of_the_declarer_gain_the_declarer_loses() {
    let (results, _) = played("selfplay barbu-classic random --contract trumps --deals 200");
    let pick = &results["bids"][0];
    let lost = points([pick], "taken", "before_doubles") - points([pick], "taken", "mean_score");
    assert_near(&json!(points([&results["doubles"][0]], "made", "mean_gain")), lost);
    assert_eq!(results["doubles"][0]["chances"], 600);
}

#[test]
fn a_row_counts_each_deal_once_and_its_interval_is_clustered_by_deal() {
    let (results, records) = played("tournament tarot4 a=rule b=rule --deals 2000");
    let alone = Desk::new().json("selfplay tarot4 rule --deals 2000");
    let takes = records
        .iter()
        .filter(|record| record["table"] == 1 && rows(&record["actions"]).contains(&json!("garde-sans")));
    let deals = takes.filter(|record| !rows(&record["actions"]).contains(&json!("garde-contre"))).count();
    let row = &results["bids"][2];
    assert_eq!([&row["deals"], &row["taken"]], [deals, 4 * deals]);
    // Four copies of each deal know no more than one does.
    for (figure, end) in
        ["made_rate", "mean_score"].into_iter().flat_map(|figure| [(figure, "low"), (figure, "high")])
    {
        assert_near(
            &row["intervals"][figure][end],
            alone["bids"][2]["intervals"][figure][end].as_f64().unwrap(),
        );
    }
}
