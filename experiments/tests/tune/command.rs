//! `oudler tune`, as its user runs it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

fn oudler(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oudler"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn run(folder: &Path, arguments: &str) -> Output {
    let output = oudler(folder, arguments).output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

fn untimed(output: &Output) -> Value {
    let mut json: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(json["timing"].take().is_object());
    json
}

#[test]
fn it_writes_a_bot_that_loads_and_a_page_and_never_loses_an_earlier_bot() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let output = run(folder.path(), "tune tarot4 rule:bidding=reference --deals 2000 --json");
    assert!(output.stderr.starts_with(b"Estimated time: "));
    let json = untimed(&output);
    assert!(json["holdout"]["low"].as_f64() < json["holdout"]["high"].as_f64());
    assert_eq!((&json["training_deals"], &json["holdout_deals"]), (&1600.into(), &400.into()));
    assert!(read("tuned/tune.html").matches("<svg").count() > 5);

    let played = untimed(&run(folder.path(), "selfplay tarot4 @tuned/bot.toml --deals 1 --json"));
    assert_eq!(played["bots"][0]["spec"], json["tuned"]);

    let first = read("tuned/bot.toml");
    let table = run(folder.path(), "tune tarot4 rule --deals 1").stdout;
    assert!(String::from_utf8_lossy(&table).contains("no gain has been shown"));
    assert!(read("tuned/bot.toml") == first && read("tuned-2/bot.toml") != first);
    run(folder.path(), "tune tarot4 @tuned/bot.toml --deals 50 --out tuned");
    assert_eq!(read("tuned/bot.old.toml"), first);
}

#[test]
fn the_result_is_the_same_on_any_threads_and_kernel() {
    let folder = tempfile::tempdir().unwrap();
    for request in [
        "tarot5 rule --fit-count --deals 1200",
        "tarot3 pimc --play random --against random --deals 200",
        "barbu-classic rule --deals 400",
        "barbu pimc:worlds=4 --param worlds=1..8 --against rule --deals 48",
    ] {
        let [one, others @ ..] = [(1, "portable"), (2, ""), (7, "")].map(|(threads, kernel)| {
            let mut command = oudler(folder.path(), &format!("tune {request} --json --threads {threads}"));
            untimed(&command.env("OUDLER_KERNEL", kernel).output().unwrap())
        });
        assert!(others.iter().all(|other| *other == one), "{request}");
    }
}

#[test]
fn a_bad_request_is_refused_before_any_play() {
    let folder = tempfile::tempdir().unwrap();
    for (request, expected) in [
        ("tarot4 random", "no number to tune"),
        ("barbu pimc", "name a parameter and its range, from worlds"),
        ("tarot4 cmd:cat", "another program"),
        ("tarot4 rule --contract garde", "no bidding to tune"),
        ("tarot4 rule --param grade=1..2", "did you mean `garde`?"),
        ("tarot4 rule --param garde=50", "expected NAME=LOW..HIGH"),
        ("tarot4 rule --param garde=60..50", "must rise"),
        ("tarot4 rule --param garde=nan..50", "must rise"),
        ("tarot4 rule --param garde=0..inf", "from 0 to 999"),
        ("tarot4 rule --param bidding=0..1", "only numbers"),
        ("tarot4 rule --param garde=1..2 --param GARDE=3..4", "two ranges"),
        ("tarot4 rule --param garde=1..2 --fit-count", "cannot be used with"),
        ("barbu-classic rule --fit-count", "for bidding thresholds"),
    ] {
        let output = oudler(folder.path(), &format!("tune {request}")).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && error.contains(expected), "{request}: {error}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn an_outside_field_is_fitted_like_the_same_bot_inside_and_its_failure_is_no_result() {
    let folder = tempfile::tempdir().unwrap();
    let against = |bot: &str| {
        oudler(folder.path(), "tune tarot4 rule --deals 60 --json --against").arg(bot).output().unwrap()
    };
    let served = format!("cmd:'{}' serve rule", env!("CARGO_BIN_EXE_oudler"));
    let [inside, outside] = ["rule", &served].map(|bot| untimed(&against(bot)));
    assert_eq!(
        (&inside["path"], &inside["holdout_against"]),
        (&outside["path"], &outside["holdout_against"])
    );
    let failed = against("cmd:false");
    assert!(failed.status.code() == Some(1) && failed.stdout.is_empty());
}

#[cfg(unix)]
#[test]
fn ctrl_c_writes_the_bot_so_far_but_not_over_a_finished_one() {
    crate::signals::heed_ctrl_c();
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "tune tarot4 rule --deals 50 --out tuned");
    let finished = fs::read(folder.path().join("tuned/bot.toml")).unwrap();
    let mut command = oudler(folder.path(), "tune tarot4 rule --deals 1e9 --threads 1 --json --out tuned");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The estimate shows that play has begun.
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &untimed(&output)["complete"]), (Some(130), &false.into()));
    run(folder.path(), "selfplay tarot4 @tuned/interrupted/bot.toml --deals 1");
    assert_eq!(fs::read(folder.path().join("tuned/bot.toml")).unwrap(), finished);
}
