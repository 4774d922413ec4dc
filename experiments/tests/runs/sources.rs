//! Where an edge comes from: its parts, its largest swings, and bots mixed by stage.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::common::{Desk, GAMES, OUDLER, assert_near, lines, rows};

/// By deal and seat, the row of the export in which `bot` was alone there.
fn lone(csv: &str, bot: &str) -> BTreeMap<(u64, u64), BTreeMap<String, String>> {
    let table = csv::Reader::from_reader(csv.as_bytes()).into_deserialize::<BTreeMap<String, String>>();
    let own = table.map(Result::unwrap).filter(|row| row["lone"] == "true" && row["bot"] == bot);
    own.map(|row| ((row["deal"].parse().unwrap(), row["seat"].parse().unwrap()), row)).collect()
}

#[test]
fn parts_and_swings_are_what_the_exported_tables_give() {
    for game in GAMES {
        let (desk, is_tarot) = (Desk::new(), game.starts_with("tarot"));
        let pair = &desk.json(&format!("tournament {game} a=net b=rule --deals 56 --out run"))["pairs"][0];
        let (csv, records) = (desk.text("export run --format csv"), lines(&desk.text("export run")));
        let [a, b] = ["a", "b"].map(|bot| lone(&csv, bot));
        let taker = |row: &BTreeMap<String, String>| {
            let prefix = format!("{game},{},{},{},", row["sample"], row["deal"], row["table"]);
            csv.lines().filter(|line| line.starts_with(&prefix)).position(|line| line.contains(",taker,"))
        };
        let (mut parts, mut swings) = (BTreeMap::<&str, f64>::new(), BTreeMap::<u64, (u64, i32)>::new());
        for ((&(deal, seat), a), b) in a.iter().zip(b.values()) {
            let points = a["score"].parse::<i32>().unwrap() - b["score"].parse::<i32>().unwrap();
            let part = match (is_tarot, a["contract"] == b["contract"]) {
                (false, true) => &a["contract"],
                (false, false) => "choice",
                (true, true) if taker(a) == taker(b) => {
                    if a["role"] == b["role"] {
                        &a["role"]
                    } else {
                        "partner"
                    }
                }
                (true, _) => "auction",
            };
            *parts.entry(part).or_default() += f64::from(points) / records.len() as f64;
            let largest = swings.entry(deal).or_default();
            *largest = if points.abs() > largest.1.abs() { (seat, points) } else { *largest };
        }
        for part in rows(&pair["parts"]) {
            assert_near(
                &part["edge"]["mean"],
                parts.get(part["part"].as_str().unwrap()).copied().unwrap_or(0.0),
            );
        }
        assert_near(
            &pair["edge"]["mean"],
            rows(&pair["parts"]).iter().map(|it| it["edge"]["mean"].as_f64().unwrap()).sum(),
        );
        let mut swings = Vec::from_iter(swings);
        swings.sort_by_key(|(_, (_, points))| -points.abs());
        let largest = swings[..5]
            .iter()
            .map(|(deal, (seat, points))| json!({"deal": deal, "seat": seat, "points": points}));
        assert_eq!(pair["swings"], Value::from_iter(largest), "{game}");

        let found = lines(&desk.text("compare run --json")).remove(0);
        let (swing, seat) = (&pair["swings"][0], found["seat"].as_u64().unwrap() as usize);
        let [left, right] = [0, 1].map(|side| &found["records"][side]);
        assert_eq!((&found["deal"], &found["seat"]), (&swing["deal"], &swing["seat"]));
        assert_eq!(
            swing["points"],
            left["scores"][seat].as_i64().unwrap() - right["scores"][seat].as_i64().unwrap()
        );
        let shared =
            rows(&left["actions"]).iter().zip(rows(&right["actions"])).take_while(|(a, b)| a == b).count();
        assert_eq!(found["shared_actions"], shared);
        assert!(
            desk.text("compare run b a").contains(&format!("After {shared} actions they part")),
            "{game}"
        );
    }
}

#[test]
fn compare_says_what_it_lacks() {
    let desk = Desk::new();
    desk.text("tournament tarot4 a=rule b=random --against rule --deals 3 --out run");
    desk.refuses("compare run", 2, &["name two", "a, b, rule"]);
    desk.refuses("compare run a b", 2, &["did not meet"]);
    desk.refuses("compare run a rul", 2, &["did you mean `rule`"]);
    desk.refuses("compare run a rule", 2, &["no deal told"]);
    desk.refuses("compare run b rule --seat 4", 2, &["seat"]);
    desk.refuses("compare run b rule --deal 4", 1, &["deals 1 to 3"]);
    assert!(desk.text("compare run a rule --deal 2").contains("never part"));
}

#[test]
fn the_csv_has_each_hand_and_the_outcome() {
    let desk = Desk::new();
    desk.text("selfplay tarot4 rule --contract garde --deals 1 --out run");
    fs::write(desk.path("deal.json"), desk.text("export run")).unwrap();
    let (csv, told) = (desk.text("export run --format csv"), desk.text("replay deal.json"));
    let table = csv::Reader::from_reader(csv.as_bytes()).into_deserialize::<BTreeMap<String, String>>();
    for (row, hand) in table.map(Result::unwrap).zip(rows(&lines(&desk.text("export run"))[0]["hands"])) {
        let cards: Vec<_> = rows(hand).iter().map(|card| card.as_str().unwrap()).collect();
        let count = |keep: fn(&str) -> bool| cards.iter().filter(|card| keep(card)).count().to_string();
        assert_eq!(row["oudlers"], count(|card| ["T1", "T21", "EX"].contains(&card)));
        assert_eq!(row["trumps"], count(|card| card.starts_with('T')));
        assert_eq!(
            row["count"],
            oudler::agents::tarot::reference_count(cards.join(" ").parse().unwrap()).to_string()
        );
        assert_eq!(row["bid"], if row["role"] == "taker" { "garde" } else { "pass" });
        let points = told.lines().find_map(|line| line.strip_prefix("Card points")).unwrap();
        assert_eq!(row["card_points"].parse::<f64>(), points.trim().parse());
        let value = (25 + row["margin"].parse::<i32>().unwrap().abs()) * 2;
        assert!(row["role"] == "taker" || (row["score"].parse::<i32>().unwrap().abs() - value) % 20 == 0);
    }
}

#[test]
fn a_mix_of_one_bot_is_that_bot() {
    let desk = Desk::new();
    let bots = [
        "random",
        "rule",
        "net",
        "pimc:worlds=2,phases=all,steps=1",
        "ismcts:iterations=4,steps=1",
        "best:worlds=1,steps=1",
    ];
    for (game, bot) in GAMES.into_iter().flat_map(|game| bots.map(|bot| (game, bot))) {
        let contract = if game == "barbu-classic" { "--contract trumps" } else { "" };
        let results = desk.json(&format!(
            "tournament {game} mix:bid=[{bot}],prepare=[{bot}],play=[{bot}] {bot} --deals 4 {contract}"
        ));
        assert_eq!(
            (&results["pairs"][0]["edge"]["mean"], &results["pairs"][0]["swings"]),
            (&json!(0.0), &json!([])),
            "{game} {bot}"
        );
    }
}

#[test]
fn a_mix_changes_only_its_stage_and_may_ask_another_program() {
    let desk = Desk::new();
    let parts = |mix: &str| {
        let results = desk.json(&format!("tournament tarot4 \"x={mix}\" rule --deals 30"));
        Vec::from_iter(
            rows(&results["pairs"][0]["parts"]).iter().map(|part| part["edge"]["mean"].as_f64().unwrap()),
        )
    };
    assert!(matches!(parts("mix:bid=random")[..], [..0.0, 0.0, 0.0]));
    assert!(matches!(parts("mix:play=random")[..], [0.0, ..0.0, ..0.0]));
    let served = format!("mix:play=[cmd:'{OUDLER}' serve random],prepare=net");
    assert_eq!(parts(&served), parts("mix:play=random,prepare=net"));

    desk.text(&format!("tournament tarot4 \"x={served}\" rule --deals 2 --out run"));
    assert_eq!(
        desk.json("resume run --deals 4"),
        desk.json(&format!("tournament tarot4 \"x={served}\" rule --deals 4"))
    );
}

#[test]
fn a_bot_file_may_mix_but_never_starts_a_program() {
    let desk = Desk::new();
    fs::write(desk.path("mine.toml"), "bot = mix\nbid = \"rule:garde=40,petite=39\"\nplay = [random]\n")
        .unwrap();
    let spelled = "selfplay tarot4 mine=mix:bid=[rule:garde=40,petite=39],play=random --deals 9";
    assert_eq!(desk.json("selfplay tarot4 @mine.toml --deals 9"), desk.json(spelled));
    for text in [
        "bot = mix\nplay = 'cmd:touch ran'",
        "bot = 'mix:play=[cmd:touch ran]'",
        "bot = mix\nbid = '@mine.toml'",
    ] {
        fs::write(desk.path("mine.toml"), text).unwrap();
        desk.refuses("selfplay tarot4 @mine.toml", 1, &["never starts a program"]);
    }
    assert!(!desk.path("ran").exists());
}

#[test]
fn an_adjusted_edge_is_narrower_and_as_true() {
    let desk = Desk::new();
    let pair =
        |flags: &str| desk.json(&format!("tournament tarot4 rule:garde=42 rule {flags}"))["pairs"][0].clone();
    let ends = |edge: &Value| ["low", "mean", "high"].map(|end| edge[end].as_f64().unwrap());
    let (found, [_, truth, _]) = (pair("--deals 3000 --adjust"), ends(&pair("--deals 30k --seed 2")["edge"]));
    let ([low, mean, high], [_, plain, plain_high]) = (ends(&found["adjusted"]), ends(&found["edge"]));
    assert!(
        low < truth && truth < high && high - mean < 0.85 * (plain_high - plain),
        "{found}, and truly {truth}"
    );
}

#[test]
fn an_adjusted_edge_is_the_same_however_it_is_played() {
    for game in ["tarot3", "tarot4", "tarot5", "barbu", "barbu-classic --contract trumps"] {
        let (desk, line) = (Desk::new(), format!("tournament {game} rule random --deals 56"));
        let whole = desk.json(&format!("{line} b=mix:bid=random --adjust --threads 3"));
        assert_ne!(whole["pairs"][0]["adjusted"], whole["pairs"][0]["edge"], "{game}");
        desk.text(&format!("{line} b=mix:bid=random --out plain"));
        desk.text(&format!("{line} --adjust --out grown"));
        assert_eq!(
            (desk.json("report plain --adjust"), desk.json("resume grown --add b=mix:bid=random")),
            (whole.clone(), whole)
        );
    }
    let desk = Desk::new();
    let imposed = desk.json("tournament tarot4 rule random --contract garde --deals 20 --adjust --out run");
    assert_near(
        &imposed["pairs"][0]["adjusted"]["mean"],
        imposed["pairs"][0]["edge"]["mean"].as_f64().unwrap(),
    );
    fs::write(desk.path("deals"), desk.text("export run")).unwrap();
    desk.refuses("tournament tarot4 rule random --deals-from deals --adjust", 2, &["only shuffled deals"]);
}
