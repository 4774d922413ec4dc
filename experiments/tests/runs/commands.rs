//! What holds across commands.

use std::fs;

use crate::common::Desk;

#[test]
fn a_bad_bot_file_is_bad_data_and_a_bad_bot_is_bad_usage() {
    let desk = Desk::new();
    fs::write(desk.path("slip.toml"), "game = tarot4\nbot = rule\ngrade = 30\n").unwrap();
    for command in ["selfplay tarot4", "tune tarot4", "play tarot4", "serve"] {
        desk.refuses(&format!("{command} @slip.toml"), 1, &["line 3", "`garde`"]);
        desk.refuses(&format!("{command} mine=rul"), 2, &["unknown bot `rul`"]);
    }
}

#[test]
fn a_bot_file_may_have_an_equals_sign_in_its_path() {
    let desk = Desk::new();
    fs::write(desk.path("garde=30.toml"), "bot = rule\ngarde = 30\n").unwrap();
    let results = desk.json("tournament tarot4 @garde=30.toml a=@garde=30.toml @b=rule --deals 1");
    assert_eq!([0, 1, 2].map(|bot| &results["bots"][bot]["name"]), ["garde=30", "a", "@b"]);
}

#[test]
fn tuning_into_one_folder_loses_no_bot() {
    let (desk, mut written) = (Desk::new(), Vec::new());
    for seed in 1..=3 {
        desk.text(&format!("tune tarot4 rule --deals 50 --seed {seed} --out tuned"));
        written.push(fs::read(desk.path("tuned/bot.toml")).unwrap());
    }
    let kept = ["bot.old", "bot.old-2", "bot"]
        .map(|name| fs::read(desk.path(&format!("tuned/{name}.toml"))).unwrap());
    assert_eq!(written, kept);
}

/// Where every bot is `rule` the cards are played on lanes, and an outside bot forbids that.
#[test]
fn rule_plays_the_same_on_lanes_as_at_the_table() {
    for (game, bot) in [
        ("tarot3", "rule:garde=30"),
        ("tarot4", "rule:bidding=reference"),
        ("tarot5", "rule:garde=30"),
        ("barbu --contract suite", "rule"),
        ("barbu-classic --contract trumps", "rule"),
    ] {
        let (desk, served) = (Desk::new(), format!("b=cmd:'{}' serve rule", crate::common::OUDLER));
        desk.text(&format!("tournament {game} a={bot} b=rule --deals 20 --out lanes"));
        desk.text(&format!("tournament {game} a={bot} \"{served}\" --deals 20 --out table"));
        assert_eq!(desk.text("export lanes"), desk.text("export table"), "{game}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_says_so_even_if_its_reader_has_gone() {
    crate::signals::heed_ctrl_c();
    let desk = Desk::new();
    let mut run = desk.command("selfplay tarot4 random --deals 1e12 --threads 1 --out run").spawn().unwrap();
    drop(run.stdout.take());
    while desk.size("run/tables.bin") == 0 && run.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", run.id())]).status().unwrap();
    assert_eq!(run.wait().unwrap().code(), Some(130));
}
