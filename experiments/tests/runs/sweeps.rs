//! Sweeps, each bot's cost, and plots as files.

use std::fs;

use serde_json::{Value, json};

use crate::common::{Desk, rows};

/// Without the times of its points.
fn points(mut results: Value) -> Value {
    for point in results["points"].as_array_mut().unwrap() {
        assert!(point.as_object_mut().unwrap().remove("seconds_per_move").unwrap().as_f64() > Some(0.0));
    }
    results
}

#[test]
fn each_point_is_the_match_of_its_bot() {
    let (desk, line) =
        (Desk::new(), "sweep tarot4 rule:petite=99 --param garde=40..50+10 --param sure=on,off --deals 60");
    let sweep = points(desk.json(line));
    let values = [(40, "on"), (40, "off"), (50, "on"), (50, "off")];
    assert_eq!(rows(&sweep["points"]).len(), values.len());
    for (point, (garde, sure)) in rows(&sweep["points"]).iter().zip(values) {
        let bot = format!("rule:petite=99,garde={garde},sure={sure}");
        let edge = &desk.json(&format!("tournament tarot4 {bot} rule --deals 60"))["pairs"][0]["edge"];
        assert_eq!(*point, json!({"bot": bot, "parameters": {"garde": garde, "sure": sure}, "edge": edge}));
    }
    (1..=2).for_each(|part| drop(desk.text(&format!("{line} --shard {part}/2 --out {part}"))));
    for command in ["merge 1 2 --out all", "report all", "resume all"] {
        assert_eq!(points(desk.json(command)), sweep, "{command}");
    }
}

#[test]
fn a_bad_sweep_is_named_before_any_play() {
    for (words, part) in [
        ("pimc --param world=8", "did you mean `worlds`"),
        ("pimc --param worlds=0..4", "not `0`"),
        ("pimc --param worlds=8..4", "no range"),
        ("pimc --param worlds", "NAME=VALUES"),
        ("pimc --param worlds=", "from 1 to 255"),
        ("pimc --param worlds=8,8.0", "twice"),
        ("pimc --param worlds=1 --param Worlds=2", "swept twice"),
        ("pimc --param worlds=1..16 --param steps=1..16", "from 1 to 255"),
        ("pimc:worlds=3 --param worlds=1", "take it out of"),
        ("mix --param bid=[cmd:bot]", "built-in bots alone"),
        ("cmd:bot --param worlds=1", "not built in"),
    ] {
        Desk::new().refuses(&format!("sweep tarot4 {words}"), 2, &[part]);
    }
}

#[test]
fn every_bot_has_a_time_a_move() {
    let served = format!("\"out=cmd:'{}' serve rule\"", crate::common::OUDLER);
    let line = format!(
        "tournament tarot4 rule net pimc:worlds=2 mix:play=net {served} --contract garde --deals 2 --json"
    );
    let results: Value = serde_json::from_str(&Desk::new().text(&line)).unwrap();
    assert_eq!(rows(&results["timing"]["bots"]).len(), 5);
    for (timed, bot) in rows(&results["timing"]["bots"]).iter().zip(rows(&results["bots"])) {
        assert!(timed["name"] == bot["name"] && timed["seconds_per_move"].as_f64() > Some(0.0), "{timed}");
    }
}

#[test]
fn each_plot_is_a_file_with_its_data_beside_it() {
    let desk = Desk::new();
    let results = desk.json("sweep tarot4 'a<b=rule' --param 'garde=20..80*2' --deals 50 --out run");
    desk.text("report run --figures plots");
    let page = fs::read_to_string(desk.path("run/report.html")).unwrap();
    assert_eq!(fs::read_dir(desk.path("plots")).unwrap().count(), 2 * page.matches("<figure>").count());
    let read = |name: &str| fs::read_to_string(desk.path("plots").join(name)).unwrap();
    let mut data = csv::Reader::from_reader(std::io::Cursor::new(read("edge-against-garde.csv")));
    assert_eq!(data.headers().unwrap(), vec!["series", "garde", "mean", "low", "high"]);
    let plotted = data.records().map(Result::unwrap).map(|row| [1, 2].map(|cell| row[cell].parse().ok()));
    assert!(
        plotted.eq(rows(&results["points"])
            .iter()
            .map(|it| [it["parameters"]["garde"].as_f64(), it["edge"]["mean"].as_f64()]))
    );
    let svg = read("edges-as-deals-accumulate.svg");
    assert!(
        svg.starts_with("<svg xmlns") && svg.contains("a&lt;b:garde=80") && !svg.contains("a<b"),
        "{svg}"
    );
    assert!(read("strength-against-time.svg").contains("µs a move"));
}
