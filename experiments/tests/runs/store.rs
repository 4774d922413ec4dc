use std::fs;
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};

use oudler::engine::tarot::{Tarot, Variant};
use oudler::run::{Deals, Entrant, Run};
use oudler::store::Store;
use serde_json::json;

use crate::common::{Desk, GAMES, OUDLER, untimed};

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
fn a_tally_that_is_lost_damaged_or_of_other_tables_changes_nothing() {
    let (desk, line) = (Desk::new(), "tournament tarot4 rule random --adjust");
    let tallies = ["--deals 20", "--deals 60", "--deals 40 --seed 2", "--deals 40"].map(|flags| {
        drop(fs::remove_dir_all(desk.path("run")));
        desk.text(&format!("{line} {flags} --out run"));
        fs::read(desk.path("run/tally.bin")).unwrap()
    });
    let (whole, mut damaged) = (desk.json(&format!("{line} --deals 40")), tallies[3].clone());
    damaged[40] ^= 1;
    for tally in tallies.into_iter().chain([damaged, Vec::new()]) {
        fs::write(desk.path("run/tally.bin"), tally).unwrap();
        assert_eq!(desk.json("report run"), whole);
        assert_eq!(desk.json("resume run"), whole);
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
        header.replace("\"format\": 2", "\"format\": 3").as_bytes(),
        &["format 3", "newer"],
    );
    assert_eq!(desk.json("resume run")["deals"], 10);
}

#[test]
fn a_folder_has_one_run_and_one_writer() {
    let desk = Desk::new();
    desk.refuses("resume run", 1, &["holds no run"]);
    let results = desk.json("selfplay tarot4 random --deals 5 --out run");
    desk.refuses("selfplay barbu random --out run", 1, &["already holds a run"]);
    desk.refuses("resume run --deals 4", 1, &["has played 5 deals"]);
    let held = fs::File::open(desk.path("run/tables.bin")).unwrap();
    held.lock().unwrap();
    desk.refuses("resume run --deals 9", 1, &["another process"]);
    assert_eq!(desk.json("report run"), results);
}

/// Plays a tournament into `dir` with `random` as `y`, and stores it as a run in which `y` is `rule`: what a build
/// with another `rule` would have left.
fn mislabelled(desk: &Desk, flags: &str, dir: &str) {
    desk.text(&format!("tournament tarot4 x=random y=random {flags} --out {dir}"));
    desk.text(&format!("tournament tarot4 x=random y=rule {flags} --out model"));
    let [mut tables, model] = [dir, "model"].map(|dir| fs::read(desk.path(dir).join("tables.bin")).unwrap());
    // The one block's tag, which names the run, and then its two checksums.
    tables[12..21].copy_from_slice(&model[12..21]);
    for (at, bytes) in [(4, 12..tables.len()), (8, 0..8)] {
        let checksum = crc32fast::hash(&tables[bytes]);
        tables[at..at + 4].copy_from_slice(&checksum.to_le_bytes());
    }
    fs::write(desk.path(dir).join("tables.bin"), tables).unwrap();
    fs::copy(desk.path("model/run.json"), desk.path(dir).join("run.json")).unwrap();
}

#[test]
fn shards_of_builds_that_decide_differently_do_not_merge() {
    let desk = Desk::new();
    desk.text("tournament tarot4 x=random y=rule --deals 10 --shard 1/2 --out ours");
    mislabelled(&desk, "--deals 10 --shard 2/2", "theirs");
    desk.refuses("merge ours theirs --out all", 1, &["bot `y` no longer decides as it did in theirs"]);
    assert!(!desk.path("all").exists());
}

#[test]
fn a_run_whose_bots_have_changed_opens_but_does_not_resume() {
    let desk = Desk::new();
    mislabelled(&desk, "--deals 5", "run");
    desk.refuses("resume run --deals 10", 1, &["bot `y` no longer decides as it did"]);
    assert_eq!(desk.json("report run")["deals"], 5);
    assert_eq!(desk.text("export run").lines().count(), 40);
}

#[cfg(unix)]
#[test]
fn a_changed_outside_bot_goes_on_only_when_that_is_asked_for() {
    let desk = Desk::new();
    let install = |bot| fs::write(desk.path("bot.sh"), format!("exec '{OUDLER}' serve {bot}\n")).unwrap();
    install("rule");
    desk.text("tournament tarot4 'mine=cmd:sh bot.sh' rule --deals 5 --out run");
    install("random");
    desk.refuses("resume run --deals 8", 1, &["bot `mine` no longer decides as it did", "--allow-changed"]);
    assert_eq!(desk.json("resume run --deals 8 --allow-changed")["deals"], 8);

    for (part, bot) in [(1, "rule"), (2, "random")] {
        install(bot);
        desk.text(&format!(
            "tournament tarot4 'mine=cmd:sh bot.sh' rule --deals 6 --shard {part}/2 --out {part}"
        ));
    }
    desk.refuses(
        "merge 1 2 --out all",
        1,
        &["bot `mine` no longer decides as it did in 1", "--allow-changed"],
    );
    desk.text("merge 1 2 --out all --allow-changed");
    fs::remove_file(desk.path("bot.sh")).unwrap();
    let output = desk.command("merge 1 2 --out elsewhere").output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("not compared"));
}

#[test]
fn tables_that_are_cut_or_of_another_run_are_errors() {
    let desk = Desk::new();
    desk.text("tournament tarot4 a=rule b=random --deals 20 --out run");
    desk.text("tournament tarot4 a=random b=rule --deals 20 --out other");
    let [own, other] = ["run", "other"].map(|dir| fs::read(desk.path(dir).join("tables.bin")).unwrap());
    for (tables, fault) in [(&other[..], "another run"), (&own[..own.len() - 1], "of the 20 deals")] {
        fs::write(desk.path("run/tables.bin"), tables).unwrap();
        for command in ["report", "export"] {
            desk.refuses(&format!("{command} run"), 1, &["tables.bin is damaged", fault]);
        }
    }
    assert_eq!(desk.json("resume run")["deals"], 20);
}

#[test]
fn an_interrupted_merge_is_no_run_and_can_be_done_again() {
    let (desk, line) = (Desk::new(), "selfplay tarot4 random --deals 30");
    (1..=2).for_each(|part| drop(desk.text(&format!("{line} --shard {part}/2 --out {part}"))));
    fs::create_dir(desk.path("all")).unwrap();
    fs::write(desk.path("all/merging"), "").unwrap();
    fs::copy(desk.path("1/tables.bin"), desk.path("all/tables.bin")).unwrap();
    desk.refuses("report all", 1, &["merge"]);
    assert_eq!(desk.json("merge 1 2 --out all"), desk.json(line));
    assert_eq!(desk.json("report all"), desk.json(line));
}

#[test]
fn a_refused_merge_names_the_parameter_that_differs() {
    let desk = Desk::new();
    for part in 1..=2 {
        desk.text(&format!("selfplay tarot4 a=rule:garde=4{part} --deals 4 --shard {part}/2 --out {part}"));
    }
    desk.refuses("merge 1 2 --out all", 1, &["`garde`", "41", "42"]);
}

#[test]
fn a_mistyped_extension_can_be_lowered() {
    let (desk, line) = (Desk::new(), "selfplay tarot4 random");
    desk.text(&format!("{line} --deals 5 --out run"));
    let store = Store::open(desk.path("run")).unwrap();
    let mistyped = store.run::<Tarot>(Variant::FOUR, Some(1 << 39)).unwrap().allow_changed_bots(true);
    let mut looks = 0..3;
    let played = store.play(&mistyped, |_| looks.next().map_or(Break(()), |_| Continue(()))).unwrap().deals;
    assert!(fs::read_to_string(desk.path("run/run.json")).unwrap().contains(&(1u64 << 39).to_string()));
    let deals = played + 50;
    assert_eq!(
        desk.json(&format!("resume run --deals {deals}")),
        desk.json(&format!("{line} --deals {deals}"))
    );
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
