//! `oudler calibrate`.

use serde_json::Value;

use crate::common::{Desk, GAMES, rows};

fn check(line: &str) -> Value {
    serde_json::from_str(&Desk::new().text(&format!("calibrate {line} --json"))).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn it_tells_a_true_belief_from_a_false_one() {
    let lead = |bot| {
        let findings = check(&format!("tarot4 {bot} --deals 400 --worlds 128"));
        let row = rows(&findings["rows"])
            .iter()
            .find(|row| row["stage"] == "first lead" && row["seat"] == "defender");
        row.map(|row| (number(&row["excess"]["low"]), number(&row["with_declarer"]["error"]))).unwrap()
    };
    let (inferred, uniform) = (lead("pimc:faith=1,steps=200"), lead("pimc:inference=off"));
    assert!(inferred.0 < 0.0 && inferred.1 < 0.06, "{inferred:?}");
    assert!(uniform.0 > 50.0 && uniform.1 > 0.15, "{uniform:?}");
}

#[test]
fn inference_beats_uniform_worlds_in_every_game_on_any_threads() {
    for game in GAMES {
        let line = format!("{game} pimc --deals 56 --worlds 64");
        let findings = check(&line);
        let middle = rows(&findings["rows"]).iter().filter(|row| row["stage"] == "mid-deal").take(2);
        assert_eq!(
            middle.filter(|row| number(&row["log_loss"]) < number(&row["uniform_log_loss"])).count(),
            2
        );
        assert_eq!(findings, check(&format!("{line} --threads 1")));
    }
}

#[test]
fn it_draws_a_page_and_refuses_what_it_cannot_check() {
    let desk = Desk::new();
    assert!(desk.text("calibrate barbu --deals 8 --worlds 16 --page page.html").contains("mid-deal"));
    assert!(std::fs::read_to_string(desk.path("page.html")).unwrap().contains("<svg"));
    desk.refuses("calibrate tarot4 random", 2, &["no policy"]);
    desk.refuses("calibrate tarot4 --worlds 0", 2, &["from 1 to 1000000"]);
}
