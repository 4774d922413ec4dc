//! Leagues that grow, gauntlets, and ratings.

use std::fs;
use std::ops::ControlFlow::{Break, Continue};

use oudler::engine::tarot::{Tarot, Variant};
use oudler::run::Entrant;
use oudler::store::Store;
use serde_json::{Value, json};

use crate::common::{Desk, GAMES, OUDLER, assert_near, rows};

/// So many bots that bid differently.
fn bidders(count: usize) -> String {
    (0..count).map(|bot| format!("b{bot}=rule:garde={} ", 35 + bot % 30)).collect()
}

fn met(results: &Value) -> Vec<String> {
    let name = |pair: &Value, side: &str| pair[side].as_str().unwrap().to_owned();
    rows(&results["pairs"]).iter().map(|pair| name(pair, "a") + "-" + &name(pair, "b")).collect()
}

#[test]
fn a_league_built_in_three_steps_is_the_one_played_at_once() {
    for (game, flags) in
        GAMES.map(|game| (game, "")).into_iter().chain([("tarot4", "--against z=rule --against a")])
    {
        let desk = Desk::new();
        let line =
            |bots: &str, deals: u32| format!("tournament {game} {bots} {flags} --seed 3 --deals {deals}");
        let whole = desk
            .json(&format!("{} --out whole", line("a=random b=rule c=random d=mix:bid=random e=rule", 28)));
        desk.text(&format!("{} --out grown", line("a=random b=rule", 28)));
        desk.text("resume grown --add c=random --add d=mix:bid=random --threads 1");
        assert_eq!(desk.json("resume grown --add e=rule").to_string(), whole.to_string(), "{game}");
        assert_eq!((desk.json("report grown"), desk.json("resume grown")), (whole.clone(), whole), "{game}");
        assert!(desk.text("export grown") == desk.text("export whole"), "{game}");
        let longer = desk.json("resume whole --deals 56 --add f=random");
        assert_eq!(desk.json("resume grown --deals 56 --add f=random"), longer, "{game}");
    }
}

#[test]
fn an_addition_replays_no_earlier_table_unless_its_sums_are_lost() {
    let desk = Desk::new();
    let whole = desk.json(&format!("tournament tarot4 {} new=random --deals 30", bidders(5)));
    for dir in ["summed", "lost"] {
        desk.text(&format!("tournament tarot4 {} --deals 30 --out {dir}", bidders(5)));
    }
    fs::write(desk.path("summed/tables.bin"), "").unwrap();
    assert_eq!(desk.json("resume summed --add new=random"), whole);
    desk.refuses("report summed", 1, &["tables.bin is damaged", "resume plays the rest"]);
    assert_eq!(desk.json("resume summed"), whole);

    let sums = fs::read(desk.path("lost/sums.bin")).unwrap();
    fs::write(desk.path("lost/sums.bin"), &sums[..sums.len() / 2]).unwrap();
    assert_eq!(desk.json("resume lost --add new=random"), whole);
}

#[test]
fn an_addition_that_is_broken_off_goes_on_or_is_undone() {
    let (desk, line) = (Desk::new(), "tournament tarot4 rule random --deals 300");
    let (before, after) =
        (desk.json(&format!("{line} --out run")), desk.json(&format!("{line} new=rule:garde=40")));
    let store = Store::open(desk.path("run")).unwrap();
    for looks in [0, 1, 2, 3, 5, 9] {
        let added = Entrant::parse(Variant::FOUR, "new=rule:garde=40").unwrap();
        let run = store.run::<Tarot>(Variant::FOUR, None).unwrap().joined_by([added]).unwrap();
        let mut looks = 0..looks;
        store
            .play(&run.allow_changed_bots(true), |_| looks.next().map_or(Break(()), |_| Continue(())))
            .unwrap();
        desk.text("report run");
        assert_eq!(desk.json("resume run --allow-changed"), after);
        assert_eq!(desk.json("resume run --undo-add"), before);
    }
    desk.refuses("resume run --undo-add", 1, &["no bot was added"]);
    desk.refuses("resume run --add cmd:no-such-program", 1, &["failed in deal 1", "--undo-add"]);
    assert_eq!(desk.json("resume run --undo-add"), before);
    assert!(!desk.path("run/tables-2.bin").exists());
}

#[test]
fn an_addition_and_its_undoing_keep_each_bots_time() {
    let desk = Desk::new();
    let timed = |line: &str| serde_json::from_str::<Value>(&desk.text(&format!("{line} --json"))).unwrap();
    let before = timed("sweep tarot4 pimc:steps=1 --param worlds=1,2 --contract garde --deals 1 --out run");
    assert_eq!(timed("resume run --add random")["points"], before["points"]);
    desk.refuses("resume run --undo-add --deals 5", 2, &["cannot be used with"]);
    assert_eq!((timed("resume run --undo-add"), timed("report run")), (before.clone(), before));
}

#[test]
fn sums_never_outlive_their_tables() {
    let desk = Desk::new();
    desk.text(&format!("tournament tarot4 {} --deals 2 --out old", bidders(5)));
    fs::create_dir(desk.path("new")).unwrap();
    fs::copy(desk.path("old/sums.bin"), desk.path("new/sums.bin")).unwrap();
    desk.text("merge old --out new");
    assert!(!desk.path("new/sums.bin").exists());
}

#[test]
fn what_cannot_be_added_is_refused() {
    let desk = Desk::new();
    desk.text("selfplay tarot4 rule --deals 2 --out alone");
    desk.text("tournament tarot4 rule random --sprt 0,1 --deals 2 --out test");
    desk.refuses("resume alone --add random", 2, &["self-play"]);
    desk.refuses("resume test --add net", 2, &["exactly two"]);
    desk.refuses("resume test --add rule", 2, &["already has a bot named `rule`"]);
}

#[test]
fn shards_that_grew_merge() {
    let (desk, line) = (Desk::new(), "tournament barbu a=rule --against random --deals 80");
    desk.text(&format!("{line} --shard 1/2 --out 1"));
    desk.text("resume 1 --add b=random");
    desk.text(&format!("{line} b=random --shard 2/2 --out 2"));
    let whole = desk.json(&format!("{line} b=random"));
    assert_eq!((desk.json("merge 1 2 --out all"), desk.json("report all")), (whole.clone(), whole));
}

#[test]
fn a_gauntlet_plays_only_the_pairs_with_a_rival() {
    let (desk, line) = (Desk::new(), "tournament tarot4 a=rule:garde=40 b=random c=rule --deals 40");
    let all = desk.json(line);
    let gauntlet = desk.json(&format!("{line} --against c"));
    assert_eq!(met(&gauntlet), ["a-c", "b-c"]);
    assert_eq!(rows(&gauntlet["pairs"]), &rows(&all["pairs"])[1..]);
    assert_eq!((&gauntlet["anchor"], gauntlet["bots"][0].get("rating")), (&json!("c"), None));
    assert_near(&gauntlet["bots"][0]["anchored"]["mean"], all["pairs"][1]["edge"]["mean"].as_f64().unwrap());
    let two = desk.json("tournament tarot4 a=rule b=rule --against x=rule --against y=random --deals 1");
    assert_eq!(met(&two), ["a-x", "a-y", "b-x", "b-y"]);
    assert_eq!(met(&desk.json("tournament tarot4 rule --against rule --deals 1")), ["rule-rule#2"]);
    desk.refuses("tournament tarot4 rule", 2, &["two bots or more"]);
    desk.refuses(&format!("{line} --anchor d"), 2, &["`d`"]);
}

#[test]
fn a_weak_bot_does_not_swamp_the_anchored_ratings() {
    let desk = Desk::new();
    let results = desk.json("tournament tarot4 random a=rule:garde=48 b=rule --deals 500 --out run");
    let margin = |it: &Value| it["high"].as_f64().unwrap() - it["mean"].as_f64().unwrap();
    let (edge, anchor) = (&results["pairs"][2]["edge"], results["anchor"].as_str().unwrap());
    let other = &results["bots"][if anchor == "a" { 2 } else { 1 }];
    assert!(anchor != "random" && margin(&other["anchored"]) < 1.3 * margin(edge), "{other} {edge}");
    assert!(margin(&other["rating"]) > 2.0 * margin(edge));

    let [by_a, by_b] = ["a", "b"].map(|bot| desk.json(&format!("report run --anchor {bot}")));
    let rating = |results: &Value, bot: usize| results["bots"][bot]["anchored"]["mean"].as_f64().unwrap();
    assert_near(&by_a["bots"][0]["anchored"]["mean"], rating(&by_b, 0) - rating(&by_b, 1));
}

#[test]
fn a_hundred_bots_get_one_screen_of_standings_and_no_colour_twice() {
    let desk = Desk::new();
    let text = desk.text(&format!("tournament tarot4 {} --deals 1 --figures plots", bidders(100)));
    assert!(text.contains("39,600 tables") && text.lines().count() < 120, "{text}");
    for plot in fs::read_dir(desk.path("plots")).unwrap() {
        let text = fs::read_to_string(plot.unwrap().path()).unwrap();
        let keys: Vec<_> = text.split("height=\"11\" fill=").skip(1).map(|rest| &rest[..9]).collect();
        assert!(
            keys.len() <= 8 && keys.iter().enumerate().all(|(n, key)| !keys[..n].contains(key)),
            "{keys:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_thread_runs_only_a_few_outside_bots_at_a_time() {
    let desk = Desk::new();
    let script = format!("echo + >>log; '{OUDLER}' serve rule:garde=$1; echo - >>log\n");
    fs::write(desk.path("bot.sh"), script).unwrap();
    let outside: String = (0..7).map(|bot| format!("'b{bot}=cmd:sh bot.sh {}' ", 35 + bot)).collect();
    let [outside, inside] = [outside, bidders(7)]
        .map(|bots| desk.json(&format!("tournament tarot4 {bots} --deals 6 --threads 1")));
    assert_eq!((&outside["pairs"], &outside["bids"]), (&inside["pairs"], &inside["bids"]));
    let (log, mut running) = (fs::read_to_string(desk.path("log")).unwrap(), 0);
    let most = log.lines().map(|line| {
        running += if line == "+" { 1 } else { -1 };
        running
    });
    assert_eq!(most.max(), Some(4));
}
