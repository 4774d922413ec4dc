//! `oudler play`, with a scripted person who goes by what is on the screen.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use oudler::AnyGame;
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::common::{OUDLER, Outcome, assert_has, oudler};

/// The last card in brackets, or else the last word on offer.
fn reply(screen: &str) -> &str {
    let prompt = screen.lines().last().unwrap().trim_end_matches('>');
    match prompt.split_whitespace().next().unwrap() {
        "Enter" => "",
        "Choose:" if prompt.contains("garde,") => "garde",
        "Choose:" => prompt.rsplit(' ').next().unwrap(),
        _ => screen.rsplit('[').next().unwrap().split(']').next().unwrap(),
    }
}

/// The words of the command. Without a seed it would deal other cards at each run.
fn words<'a>(args: &[&'a str], saved: &'a NamedTempFile) -> Vec<&'a str> {
    let seed: &[&str] = if args.contains(&"--seed") { &[] } else { &["--seed", "1"] };
    [&["play", "--save", saved.path().to_str().unwrap()], args, seed].concat()
}

/// Plays to the end, and returns all that was shown and the records.
fn sit(args: &[&str]) -> (String, Vec<Value>) {
    let saved = NamedTempFile::new().unwrap();
    let mut command = Command::new(OUDLER);
    command.args(words(args, &saved)).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    let (mut keyboard, mut shown) = (child.stdin.take().unwrap(), String::new());
    for screen in BufReader::new(child.stdout.take().unwrap()).split(b'>').take(2000) {
        let screen = String::from_utf8(screen.unwrap()).unwrap();
        shown += &screen;
        if !screen.ends_with('\n') {
            writeln!(keyboard, "{}", reply(&screen)).unwrap();
        }
    }
    drop(keyboard);
    assert!(child.wait().unwrap().success());
    let replayed = oudler(&["replay", "--json", saved.path().to_str().unwrap()], "");
    assert_eq!(replayed.status, 0, "{}", replayed.err);
    (shown, replayed.json())
}

fn numbers(line: &str, count: usize) -> Value {
    let words: Vec<_> = line.split_whitespace().collect();
    words[words.len() - count..].iter().map(|word| word.parse::<i64>().unwrap()).collect()
}

#[test]
fn a_person_finishes_each_game_and_the_records_replay_to_the_scores_shown() {
    for (game, deals) in AnyGame::ALL.iter().zip([3, 4, 5, 8, 28]) {
        let (shown, replayed) = sit(&[game.name(), "rule"]);
        let scores =
            shown.lines().filter(|line| line.starts_with("Score")).map(|line| numbers(line, game.seats()));
        assert_eq!(
            scores.collect::<Vec<_>>(),
            replayed.iter().map(|line| line["scores"].clone()).collect::<Vec<_>>()
        );
        let total =
            |seat: usize| replayed.iter().map(|line| line["scores"][seat].as_i64().unwrap()).sum::<i64>();
        let totals = shown.lines().rfind(|line| line.starts_with("Total after")).unwrap();
        assert_eq!(
            (replayed.len(), numbers(totals, game.seats())),
            (deals, (0..game.seats()).map(total).collect())
        );
        assert!(shown.contains("You finish") && !shown.contains('\x1b') && !shown.contains("Not "));
    }
}

#[test]
fn any_bots_may_take_the_other_seats() {
    let outside = format!("cmd:'{OUDLER}' serve rule");
    let play = |bot| sit(&["tarot3", "random", bot, "--deals", "1", "--seat", "2"]).1;
    assert_eq!(play(&outside), play("rule"));
}

/// What is shown for these lines, and the actions of the deal that is saved.
fn type_in(args: &[&str], lines: impl AsRef<[u8]>) -> (Outcome, Value) {
    let saved = NamedTempFile::new().unwrap();
    let outcome = oudler(&words(args, &saved), lines);
    let record: Value = serde_json::from_slice(&std::fs::read(saved.path()).unwrap()).unwrap_or_default();
    (outcome, record["actions"].clone())
}

#[test]
fn a_slip_gets_its_reason_and_another_try() {
    let typed = b"grade\nHK\n7\n\n\xff\xfe\nundo\nhnit\nhint\nhelp\ngarde contre pass\ngarde contre\nquit\nno-chelem\n";
    let (outcome, actions) = type_in(&["tarot4", "random", "--seat", "1"], typed);
    let reasons = [
        "did you mean `garde`",
        "must pass or bid",
        "could mean",
        "no choice",
        "type hint",
        "Made",
        "would be over",
    ];
    assert_has(&outcome.out, &reasons);
    assert_eq!((outcome.status, actions), (0, serde_json::json!(["garde-contre", "pass", "pass", "pass"])));
}

#[test]
fn undo_takes_back_a_choice_and_the_end_of_input_saves_the_deal() {
    let play = |lines| type_in(&["barbu-classic", "random", "--seat", "1"], lines);
    let (outcome, actions) = play("trumps\nh\nundo\nundo\nno queens");
    assert_eq!((outcome.status, &actions[0]), (0, &Value::from("contract:no-queens")));
    assert_eq!(actions, play("no-queens\n").1);
}

#[test]
fn another_seats_discard_stays_hidden() {
    let (outcome, actions) = type_in(&["tarot4", "rule", "--contract", "garde", "--seat", "1"], "");
    assert_has(&outcome.out, &["discard ? ? ? ? ? ?", "The chien was"]);
    assert!(actions[4].as_str().unwrap().starts_with("discard:"));
}

#[test]
fn a_bad_table_is_refused_before_any_play() {
    for (args, says) in
        [(&["tarot4", "rule", "rule"][..], "one bot, or 3"), (&["barbu", "--seat", "4"], "no seat 4")]
    {
        let (outcome, _) = type_in(args, "");
        assert_eq!((outcome.status, &*outcome.out), (2, ""));
        assert_has(&outcome.err, &[says]);
    }
}

#[test]
fn a_deal_is_saved_on_a_line_of_its_own() {
    let saved = NamedTempFile::new().unwrap();
    std::fs::write(&saved, "# Friday").unwrap();
    let path = saved.path().to_str().unwrap();
    oudler(&["play", "tarot4", "random", "--seat", "1", "--save", path], "garde\nquit\n");
    assert_eq!(oudler(&["replay", "--json", path], "").json().len(), 1);

    std::fs::write(&saved, b"\xFF\xFE#\0\n\0").unwrap();
    assert!(oudler(&["play", "tarot4", "--save", path], "quit\n").err.contains("UTF-16"));
    assert_eq!(std::fs::read(path).unwrap().len(), 6);
}
