//! Deals from a file.

use std::fs;

use crate::common::{Desk, GAMES, lines};

#[test]
fn a_run_plays_the_deals_of_a_file_and_then_needs_it_no_more() {
    for game in GAMES {
        let desk = Desk::new();
        desk.text(&format!("tournament {game} rule random --deals 28 --seed 5 --out first"));
        fs::write(desk.path("deals"), desk.text("export first")).unwrap();
        let line = format!("tournament {game} rule random --deals-from deals");
        let (whole, dealt) = (desk.json(&line), desk.json("report first")["deals"].clone());
        assert_eq!((&whole["deals"], &whole["samples"]), (&dealt, &dealt));
        (1..=2).for_each(|part| drop(desk.text(&format!("{line} --shard {part}/2 --out {part}"))));
        desk.text(&format!("{line} --deals 5 --out run"));
        fs::remove_file(desk.path("deals")).unwrap();
        assert_eq!(desk.json(&format!("resume run --deals {dealt}")), whole, "{game}");
        assert_eq!((desk.json("merge 1 2 --out all"), desk.json("report all")), (whole.clone(), whole));
        desk.refuses("resume run --deals 99", 1, &["99 deals are asked for"]);
        let [then, now] =
            ["first", "run"].map(|run| lines(&desk.text(&format!("export {run} --deal 9"))).remove(0));
        assert!(["hands", "dealer", "contract"].iter().all(|key| then[key] == now[key]), "{game}");
    }
}

#[test]
fn a_seeds_own_deals_give_its_own_results() {
    for flags in ["", "--contract garde-sans", "--rules basic"] {
        let (desk, line) = (Desk::new(), format!("tournament tarot5 rule random --seed 4 {flags}"));
        desk.text("selfplay tarot5 random --seed 4 --deals 90 --out run");
        fs::write(desk.path("deals"), desk.text("export run")).unwrap();
        let mut listed = desk.json(&format!("{line} --deals-from deals"));
        assert!(listed["deals_from"].take().is_string());
        assert_eq!(listed, desk.json(&format!("{line} --deals 90")), "{flags}");
    }
}

#[test]
fn a_file_that_does_not_fit_is_named() {
    let desk = Desk::new();
    desk.text("selfplay tarot4 random --rules basic --deals 2 --out run");
    let records = desk.text("export run");
    fs::write(desk.path("deals"), &records).unwrap();
    desk.refuses("selfplay tarot3 rule --deals-from deals", 1, &["record 1", "tarot4, not of tarot3"]);
    desk.refuses("selfplay tarot4 rule --deals-from deals", 1, &["has the basic rules"]);
    desk.refuses("selfplay tarot4 rule --deals-from none", 1, &["cannot open none"]);
    for command in ["selfplay", "play"] {
        desk.refuses(
            &format!("{command} tarot4 rule --rules basic --deals-from deals --deals 3"),
            2,
            &["the file has 2"],
        );
    }
    assert!(desk.text("play tarot4 rule --rules basic --deals-from deals").contains("Deal 1 of 2"));

    desk.text("selfplay tarot4 rule --rules basic --deals-from deals --out listed");
    fs::write(desk.path("listed/run-deals.jsonl"), records.lines().last().unwrap()).unwrap();
    desk.refuses("report listed", 1, &["not the deals that the run began with"]);
    fs::write(desk.path("deals"), records + "{\"game\": \"tarot4\"}").unwrap();
    desk.refuses("selfplay tarot4 rule --rules basic --deals-from deals", 1, &["record 3", "line 3"]);
}
