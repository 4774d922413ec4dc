use std::fs;
use std::num::NonZeroUsize;
use std::ops::ControlFlow::Continue;

use oudler::engine::tarot::{Tarot, Variant};
use oudler::run::{Deals, Entrant, Run};
use oudler::store::Store;
use serde_json::{Value, json};

use crate::common::{Desk, GAMES, untimed};

#[test]
fn shards_merge_and_runs_extend_to_the_unsplit_run() {
    for game in GAMES {
        let (desk, line) = (Desk::new(), format!("tournament {game} rule random --seed 9"));
        let whole = desk.json(&format!("{line} --deals 200"));
        for part in 1..=3 {
            desk.text(&format!("{line} --deals 200 --shard {part}/3 --out {part}"));
        }
        assert_eq!(desk.json("merge 3 1 2 --out merged"), whole, "{game}");
        assert_eq!(untimed(&fs::read(desk.path("merged/results.json")).unwrap()), whole);
        assert_eq!(desk.json("report merged"), whole);
        desk.text(&format!("{line} --deals 75 --out short"));
        assert_eq!(desk.json("resume short --deals 200"), whole);
        assert_eq!(desk.text("export short --format csv"), desk.text("export merged --format csv"));
    }
}

#[test]
fn a_shard_may_have_no_deals() {
    let (desk, line) = (Desk::new(), "selfplay barbu random --deals 8");
    assert_eq!(desk.json(&format!("{line} --shard 1/2 --out 1"))["deals"], 0);
    desk.text("report 1");
    desk.text(&format!("{line} --shard 2/2 --out 2"));
    assert_eq!(desk.json("merge 1 2 --out merged"), desk.json(line));
}

#[test]
fn merge_says_what_is_wrong() {
    let desk = Desk::new();
    for (name, flags) in
        [("a", "1/3"), ("b", "2/3"), ("c", "3/3"), ("half", "1/2"), ("other", "3/3 --seed 2")]
    {
        desk.text(&format!("selfplay tarot4 random --deals 30 --out {name} --shard {flags}"));
    }
    desk.refuses("merge a c --out all", 1, &["gap", "deals 11 to 20"]);
    desk.refuses("merge a b --out all", 1, &["gap", "deals 21 to 30"]);
    desk.refuses("merge half b c --out all", 1, &["half and b overlap", "deals 11 to 15"]);
    desk.refuses("merge a b other --out all", 1, &["`seed` is 1 in one and 2 in the other"]);
    desk.refuses("merge a b c --out half", 1, &["already holds a run"]);
    desk.refuses("resume a --deals 60", 1, &["a shard cannot be extended"]);
    fs::write(desk.path("b/tables.bin"), "").unwrap();
    desk.refuses("merge a b c --out all", 1, &["b is unfinished", "deals 11 to 20"]);
    assert!(!desk.path("all").exists());
}

#[test]
fn a_store_cut_at_any_byte_of_its_last_block_resumes() {
    let desk = Desk::new();
    let (dir, tables) = (desk.path("run"), desk.path("run/tables.bin"));
    let run = |deals| {
        let bot = Entrant::parse(Variant::FOUR, "random").unwrap();
        Run::new(Deals::<Tarot>::new(Variant::FOUR, 1), deals, [bot]).unwrap().threads(NonZeroUsize::MIN)
    };
    let store = Store::create(&dir, &run(2)).unwrap();
    let play =
        |deals| untimed(json!(store.play(&run(deals), |_| Continue(())).unwrap()).to_string().as_bytes());
    play(2);
    let first = desk.size("run/tables.bin") as usize;
    let (whole, bytes) = (play(4), fs::read(&tables).unwrap());
    assert!(bytes.len() > first + 100);
    let zeroed = [&bytes[..first], &[0; 500]].concat();
    for torn in (first..bytes.len()).map(|cut| &bytes[..cut]).chain([&zeroed[..]]) {
        fs::write(&tables, torn).unwrap();
        assert_eq!(play(4), whole, "cut at {}", torn.len());
        assert_eq!(json!(store.report().unwrap().0)["bids"], whole["bids"]);
    }
}

#[test]
fn damage_and_newer_formats_are_named_and_left_alone() {
    let desk = Desk::new();
    desk.text("selfplay tarot4 random --deals 5 --out run");
    desk.text("resume run --deals 10");
    let refused = |name: &str, bytes: &[u8], parts: &[&str]| {
        let sound = fs::read(desk.path(name)).unwrap();
        fs::write(desk.path(name), bytes).unwrap();
        ["resume run --deals 20", "report run", "export run"]
            .iter()
            .for_each(|line| desk.refuses(line, 1, parts));
        assert_eq!(fs::read(desk.path(name)).unwrap(), bytes);
        fs::write(desk.path(name), sound).unwrap();
    };
    for at in [0, 2, 5, 9, 12, 60] {
        let mut bytes = fs::read(desk.path("run/tables.bin")).unwrap();
        bytes[at] ^= 0x10;
        refused("run/tables.bin", &bytes, &["tables.bin is damaged", "byte 0"]);
    }
    let header = fs::read_to_string(desk.path("run/run.json")).unwrap();
    refused(
        "run/run.json",
        header.replace("\"seed\": 1", "\"seed\": 2").as_bytes(),
        &["run.json is damaged"],
    );
    refused(
        "run/run.json",
        header.replace("\"format\": 1", "\"format\": 2").as_bytes(),
        &["format 2", "newer"],
    );
    assert_eq!(desk.json("resume run")["deals"], 10);
}

#[test]
fn a_folder_has_one_run_and_one_writer() {
    let desk = Desk::new();
    desk.refuses("resume run", 1, &["holds no run"]);
    let results = desk.json("selfplay tarot4 random --deals 5 --out run");
    desk.refuses("selfplay barbu random --out run", 1, &["already holds a run"]);
    desk.refuses("resume run --deals 4", 1, &["can only be extended"]);
    let held = fs::File::open(desk.path("run/tables.bin")).unwrap();
    held.lock().unwrap();
    desk.refuses("resume run --deals 9", 1, &["another process"]);
    assert_eq!(desk.json("report run"), results);
}

/// Says that `spec` made the choices of the second bot of the run in `dir`.
fn relabel(desk: &Desk, dir: &str, spec: &Value) {
    let path = desk.path(dir).join("run.json");
    let mut header: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    header["settings"]["bots"][1]["spec"] = spec.clone();
    header.as_object_mut().unwrap().shift_remove("checksum");
    header["checksum"] = json!(crc32fast::hash(header.to_string().as_bytes()));
    fs::write(path, header.to_string()).unwrap();
}

#[test]
fn shards_of_builds_that_decide_differently_do_not_merge() {
    let desk = Desk::new();
    let ours = desk.json("tournament tarot4 x=random y=rule --deals 10 --shard 1/2 --out ours");
    desk.text("tournament tarot4 x=random y=random --deals 10 --shard 2/2 --out theirs");
    relabel(&desk, "theirs", &ours["bots"][1]["spec"]);
    desk.refuses("merge ours theirs --out all", 1, &["bot `y` no longer decides as it did in theirs"]);
    assert!(!desk.path("all").exists());
}

#[test]
fn a_run_whose_bots_have_changed_opens_but_does_not_resume() {
    let desk = Desk::new();
    desk.text("tournament tarot4 x=random y=random --deals 5 --out run");
    relabel(&desk, "run", &json!("rule"));
    desk.refuses("resume run --deals 10", 1, &["bot `y` no longer decides as it did"]);
    assert_eq!(desk.json("report run")["deals"], 5);
    assert_eq!(desk.text("export run").lines().count(), 40);
}

#[test]
fn a_bot_file_is_not_needed_to_resume() {
    let desk = Desk::new();
    fs::write(desk.path("bold.toml"), "bot = \"rule\"\ngarde = 30\n").unwrap();
    desk.text("selfplay tarot4 @bold.toml --deals 20 --out run");
    fs::remove_file(desk.path("bold.toml")).unwrap();
    assert_eq!(
        desk.json("resume run --deals 40"),
        desk.json("selfplay tarot4 bold=rule:garde=30 --deals 40")
    );
}

#[test]
fn a_tarot_table_takes_at_most_120_bytes() {
    let desk = Desk::new();
    desk.text("selfplay tarot4 rule --contract garde --deals 2000 --out run");
    assert!((80..=120).contains(&(desk.size("run/tables.bin") / 2000)));
}
