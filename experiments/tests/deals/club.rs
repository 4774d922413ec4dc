//! What a club player brings: French, one seat's memory of a deal, and house scoring.

use std::fs;

use serde_json::{Value, json};

use crate::common::{assert_has, garde, oudler};

const DEFENDER: &str = "T20 T14 T8 T2 H10 H1 H2 S1 S2 S3 S4 SK D1 D3 D4 C1 C3 CQ";

fn analyze(args: &[&str], input: impl ToString) -> Value {
    let outcome = oudler(&[&["analyze", "--json", "--worlds", "64"], args].concat(), input.to_string());
    assert_eq!(outcome.status, 0, "{}", outcome.err);
    outcome.json().remove(0)
}

/// The garde as seat 1 saw it, up to its first card.
fn account() -> Value {
    json!({
        "game": "tarot4", "dealer": 3, "hands": [null, DEFENDER, null, null], "chien": garde()["chien"],
        "actions": "garde pass pass pass HK",
    })
}

#[test]
fn one_seats_knowledge_gives_the_analysis_of_the_whole_record() {
    let whole = analyze(&["-", "--at", "12"], garde());
    assert_eq!(whole["seat"], 1);
    assert_eq!(analyze(&["-"], account()), whole);
    let hand = ["--hand", DEFENDER, "--after", "garde pass pass pass HK", "--chien", "DK HC T13 S8 D5 C2"];
    assert_eq!(analyze(&hand, ""), whole);
    let french = "A 20 14 8 2 / ♠ R 4 3 2 As / ♥ 10 2 As / ♦ 4 3 As / ♣ D 3 As";
    let french =
        ["--hand", french, "--after", "garde, je passe, passe, passe, RC", "--chien", "RK CC 13 8P 5K 2T"];
    assert_eq!(analyze(&french, ""), whole);

    let mut later = account();
    later["actions"] = json!("garde pass pass pass HK H10");
    assert_eq!(analyze(&["-", "--review"], &later), analyze(&["-", "--review", "--seat", "1"], garde()));
    assert_has(
        &oudler(&["analyze", "-", "--review", "--seat", "2"], later.to_string()).err,
        &["needs the hand of seat 2"],
    );
    assert_has(&oudler(&[&["analyze"], &hand[..4]].concat(), "").err, &["needs the chien"]);
    assert_eq!(
        oudler(&["replay", "-", "--json"], later.to_string()).json(),
        [json!({"to_move": 2, "legal": null})]
    );
}

#[test]
fn the_first_lead_is_asked_with_the_auction_and_the_chien_alone() {
    let lead = analyze(
        &["--hand", DEFENDER, "--after", "pass garde pass pass", "--chien", "DK HC T13 S8 D5 C2"],
        "",
    );
    assert_eq!(
        (&lead["seat"], &lead["phase"], lead["actions"].as_array().unwrap().len()),
        (&json!(0), &json!("play"), 18)
    );
}

#[test]
fn french_changes_what_people_read_and_no_json() {
    let args = ["analyze", "-", "--worlds", "64", "--lang", "fr"];
    assert_has(
        &oudler(&args, account().to_string()).out,
        &["Le joueur 0 joue une garde.", "♠ R 4 3 2 1", "Face au meilleur"],
    );
    assert_eq!(analyze(&["-", "--lang", "fr"], garde()), analyze(&["-"], garde()));

    let saved = tempfile::NamedTempFile::new().unwrap();
    let play = [
        "play",
        "barbu",
        "rule",
        "--contract",
        "Pas de dames",
        "--seat",
        "1",
        "--save",
        saved.path().to_str().unwrap(),
    ];
    let shown = oudler(
        &[&play[..], &["--lang", "fr", "--seed", "1"]].concat(),
        "aide\nconseil\nannuler\nsix de pique\n2 de pique\nquitter\n",
    )
    .out;
    assert_has(
        &shown,
        &[
            "barbu, sans-dames. Le joueur 0 donne.",
            "Votre main",
            "Conseil",
            "rien choisi",
            "Pas ♠2 : cette carte",
        ],
    );
}

#[test]
fn play_deals_new_cards_and_says_their_seed() {
    let saved = tempfile::NamedTempFile::new().unwrap();
    let sit = |more: &[&str]| {
        oudler(&[&["play", "barbu", "rule", "--save", saved.path().to_str().unwrap()], more].concat(), "").out
    };
    let [first, second, third] = [(); 3].map(|()| sit(&[]));
    assert!(first != second || second != third);
    let seed = first.split("--seed ").nth(1).unwrap().split(' ').next().unwrap();
    assert_eq!(sit(&["--seed", seed]), first);
}

#[test]
fn a_run_keeps_its_scoring_when_the_file_is_gone() {
    let folder = tempfile::tempdir().unwrap();
    let [file, run] = ["house.toml", "run"].map(|name| folder.path().join(name).display().to_string());
    let served = format!("served=cmd:{} serve pimc:worlds=2", crate::common::OUDLER);
    for (game, deals) in [("tarot5", ["4", "8"]), ("barbu", ["8", "16"])] {
        fs::write(&file, "[tarot]\nbase = 7\nround-to = 5\nmisere = 3\n[barbu]\nqueen = 7\nsuite = [77, 7]")
            .unwrap();
        let bots = ["tournament", game, "pimc:worlds=2", &served, "--json", "--scoring", &file, "--deals"];
        let mut at_once = oudler(&[&bots[..], &[deals[1]]].concat(), "").results();
        assert_eq!((&at_once["pairs"][0]["differing"], at_once["scoring"].is_object()), (&json!(0), true));
        assert_eq!(oudler(&[&bots[..], &[deals[0], "--out", &run]].concat(), "").status, 0);
        fs::remove_file(&file).unwrap();
        let mut resumed = oudler(&["resume", &run, "--deals", deals[1], "--json"], "").results();
        (at_once["timing"], resumed["timing"]) = Default::default();
        assert_eq!(resumed, at_once);

        let exported = oudler(&["export", &run], "");
        assert!(exported.json().iter().all(|record| record["scoring"] == at_once["scoring"]));
        assert_eq!(oudler(&["replay", "-", "--json"], &exported.out).status, 0);
        assert_has(
            &oudler(&["selfplay", game, "rule", "--deals-from", "-"], &exported.out).err,
            &["house scoring"],
        );
        fs::remove_dir_all(&run).unwrap();
    }
}

#[test]
fn an_analysis_plays_for_the_house_scores() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(
        &file,
        "multipliers = { garde = 4 }\npoignees = [0, 0, 0]\nchelem = { unannounced = 0, defence = 0 }",
    )
    .unwrap();
    let [house, usual] = [&["--scoring", file.path().to_str().unwrap()][..], &[]].map(|more| {
        analyze(&[&["-"], more].concat(), account())["actions"][0]["score"]["mean"].as_f64().unwrap()
    });
    assert!((1.5..2.1).contains(&(house / usual)), "{house} and {usual}");
}

#[test]
fn a_search_picks_the_same_contracts_when_every_score_is_four_times_as_large() {
    let folder = tempfile::tempdir().unwrap();
    let fourfold = "trick = 8\nheart = 8\nqueen = 24\nbarbu = 80\nace-of-hearts = 24\nlast-two = [40, 80]\n\
                    dominoes = [180, 80, 20, -20]\ntrumps = 20";
    let [house, usual] = [fourfold, "trick = 2"].map(|scoring| {
        let [file, run] = ["house.toml", "run"].map(|name| folder.path().join(name).display().to_string());
        fs::write(&file, format!("[barbu-classic]\n{scoring}")).unwrap();
        let bot = "mix:bid=[pimc:worlds=8,phases=all]";
        let played = ["selfplay", "barbu-classic", bot, "--deals", "28", "--scoring", &file, "--out", &run];
        assert_eq!(oudler(&played, "").status, 0);
        let records = oudler(&["export", &run], "").json();
        fs::remove_dir_all(&run).unwrap();
        records.iter().map(|record| record["actions"][0].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    });
    assert_eq!((house.len(), &house), (28, &usual));
}
