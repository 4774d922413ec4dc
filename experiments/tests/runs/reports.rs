use std::fs;

use crate::common::{Desk, GAMES, lines};

#[test]
fn exported_records_replay_to_their_scores() {
    for game in GAMES {
        let desk = Desk::new();
        let results = desk.json(&format!("tournament {game} rule random --deals 20 --out run"));
        let records = desk.text("export run");
        fs::write(desk.path("records"), &records).unwrap();
        let replayed = lines(&desk.text("replay records --json"));
        assert_eq!(results["tables"], replayed.len());
        assert!(
            lines(&records)
                .iter()
                .zip(&replayed)
                .all(|(record, replay)| record["scores"] == replay["scores"])
        );
        let picked: Vec<_> = lines(&records).into_iter().filter(|record| record["deal"] == 11).collect();
        assert_eq!(lines(&desk.text("export run --deal 11")), picked);
        desk.refuses("export run --deal 99", 1, &["no deal 99", "deals 1 to"]);
    }
}

#[test]
fn a_name_stays_text_in_the_page_and_in_a_spreadsheet() {
    let desk = Desk::new();
    desk.text("tournament tarot4 '<b>&\",x=rule' '=1+1=random' --deals 20 --out run");
    desk.text("report run");
    let page = fs::read_to_string(desk.path("run/report.html")).unwrap();
    assert!(page.contains("&lt;b&gt;&amp;&quot;,x") && !page.contains("<b>&\""));
    let table = desk.text("export run --format csv");
    let rows: Vec<_> =
        csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[0][6], &rows[0][7]), (20 * 8 * 4, "<b>&\",x", "'=1+1"));
}

#[test]
fn the_page_has_its_plots_and_fetches_nothing() {
    for (game, plots) in [
        ("tarot4", ["Contracts taken", "Success by reference count"]),
        ("barbu-classic", ["Points by contract", "What a bet gains"]),
    ] {
        let desk = Desk::new();
        let printed = desk.text(&format!("tournament {game} rule random --deals 100 --out run"));
        assert_eq!(desk.text("report run"), printed);
        let page = fs::read_to_string(desk.path("run/report.html")).unwrap();
        for plot in plots.iter().chain(&["Edges with their 95% intervals", "Edges as deals accumulate"]) {
            assert!(page.contains(&format!("<figcaption><b>{plot}")), "{game}: {plot}");
        }
        assert!(["<script", "src=", "href=", "NaN"].iter().all(|part| !page.contains(part)));
    }
}

#[test]
fn a_page_never_outlives_its_figures() {
    let desk = Desk::new();
    desk.text("selfplay tarot4 random --deals 50 --out run");
    desk.text("report run");
    desk.text("resume run --deals 70");
    assert!(fs::read_to_string(desk.path("run/report.html")).unwrap().contains("70 deals"));
}

#[test]
fn a_run_prints_one_screen_and_details_prints_the_rest() {
    for game in GAMES {
        let line = format!("tournament {game} rule random ref=rule --deals 200");
        let [screen, details] = ["", "--details"].map(|flag| Desk::new().text(&format!("{line} {flag}")));
        assert!(
            screen.lines().count() <= 45 && screen.contains("pool all its seats and opponents"),
            "{screen}"
        );
        assert!(details.lines().count() > 50 && details.lines().next() == screen.lines().next(), "{details}");
    }
}
