//! The tuners on real deals, through the library.

use std::ops::ControlFlow;

use oudler::agents::Spec;
use oudler::engine::Scoring;
use oudler::engine::barbu::{self, Barbu};
use oudler::engine::tarot::{Tarot, Variant};
use oudler::run::{Deals, Entrant, Run};
use oudler::tune::{Tuned, Tuning};

const BOLD: &str = "rule:bidding=reference,petite=0,garde=5,garde-sans=10,garde-contre=15";
const TIMID: &str = "rule:bidding=reference,petite=150,garde=160,garde-sans=170,garde-contre=180";

fn tuning(variant: Variant, bot: &str, budget: u64) -> Tuning<Tarot> {
    Tuning::new(Deals::new(variant, 1), Spec::parse(variant, bot).unwrap()).budget(budget)
}

fn number(tuned: &Tuned<Tarot>, name: &str) -> f64 {
    tuned.bot().param(name).unwrap().number().unwrap()
}

/// The least count on which the first seat bids at all.
fn entry(tuned: &Tuned<Tarot>) -> f64 {
    number(tuned, "petite").min(number(tuned, "garde"))
}

#[test]
fn absurd_starts_end_together() {
    let [bold, timid] = [BOLD, TIMID].map(|bot| tuning(Variant::FOUR, bot, 20_000).run().unwrap());
    assert!(bold.holdout().unwrap().low > Some(100.0) && timid.holdout().unwrap().low > Some(10.0));
    assert!((entry(&bold) - entry(&timid)).abs() <= 2.0, "{bold}{timid}");
    let bots = [&bold, &timid].map(|tuned| Entrant::from(tuned.bot().clone()));
    let edge = Run::new(Deals::new(Variant::FOUR, 2), 4000, bots).unwrap().play().unwrap().pairs[0].edge;
    assert!(!edge.is_clear_of_zero() || edge.mean.abs() < 1.0, "{edge}");
}

#[test]
fn the_holdout_is_the_tournament_of_the_two_bots() {
    for variant in [Variant::THREE, Variant::FIVE] {
        let tuned = tuning(variant, TIMID, 2500).fit_count(true).run().unwrap();
        assert_eq!(tuned.bot().param("bidding").unwrap().word(), Some("tuned"));
        assert!(number(&tuned, "count-21") > number(&tuned, "count-queen"));
        let bots = [tuned.bot().clone(), Spec::parse(variant, TIMID).unwrap()].map(Entrant::from);
        let edge = Run::new(Deals::new(variant, 1), 500, bots).unwrap().play().unwrap().pairs[0].edge;
        assert!(tuned.holdout() == Some(edge) && edge.low > Some(0.0), "{edge} and {tuned}");
    }
}

#[test]
fn the_best_reply_to_a_reckless_field_is_to_let_it_take() {
    let [reply, alone] = ["rule:petite=999,garde=0,garde-sans=999,garde-contre=999", TIMID].map(|field| {
        tuning(Variant::FOUR, TIMID, 15_000)
            .against(Entrant::parse(Variant::FOUR, field).unwrap())
            .run()
            .unwrap()
    });
    assert!(entry(&reply) > entry(&alone), "{reply}{alone}");
    assert!(serde_json::to_value(&alone).unwrap()["holdout_against"]["low"].as_f64() > Some(0.0), "{alone}");
}

#[test]
fn spsa_mends_a_threshold_that_is_far_too_low() {
    let bot = "rule:bidding=reference,petite=999,garde=15";
    let tuned = tuning(Variant::FOUR, bot, 5000).param("garde=10..70".parse().unwrap()).run().unwrap();
    assert!(
        (35.0..60.0).contains(&number(&tuned, "garde")) && tuned.holdout().unwrap().low > Some(0.0),
        "{tuned}"
    );
}

#[test]
fn classic_barbu_tunes_its_doubles_and_nothing_else() {
    let classic = barbu::Variant::Classic;
    let bot = Spec::<Barbu>::parse(classic, "rule").unwrap();
    let tuned = Tuning::new(Deals::new(classic, 1), bot.clone()).budget(1000).run().unwrap();
    let pairs = bot.params().iter().zip(tuned.bot().params());
    let changed: Vec<_> = pairs.filter(|(a, b)| a.number() != b.number()).map(|(a, _)| a.name()).collect();
    assert!(!changed.is_empty() && changed.iter().all(|name| name.contains("double")), "{changed:?}");
}

#[test]
fn an_interruption_keeps_the_best_so_far() {
    let stop_at =
        |deals| move |done| if done >= deals { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let tuning = tuning(Variant::FOUR, TIMID, 20_000);
    let (at_once, midway) =
        (tuning.run_watched(stop_at(0)).unwrap(), tuning.run_watched(stop_at(3000)).unwrap());
    assert!(entry(&at_once) == 150.0 && entry(&midway) < 70.0, "{midway}");
    for tuned in [at_once, midway] {
        assert!(!tuned.is_complete() && tuned.holdout().is_none());
        assert!(tuned.bot_file().contains("has not been measured"));
    }
}

#[test]
fn a_card_gives_what_each_band_gains_over_a_pass() {
    let variant = oudler::engine::tarot::Variant::FOUR;
    let card = |bot: &str| {
        let tuning = Tuning::<Tarot>::new(Deals::new(variant, 1), Spec::parse(variant, bot).unwrap());
        serde_json::json!(tuning.budget(6000).card().unwrap())
    };
    let gains = |card: &serde_json::Value, bid: &str| {
        let bands = card["bands"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|band| band["bid"] == bid && band["count"] != "over a bid");
        Vec::from_iter(bands.map(|band| {
            let [gain, score, pass] =
                ["gain_over_a_pass", "mean_score", "with_a_pass"].map(|key| band[key].as_f64().unwrap());
            assert!((gain - (score - pass)).abs() < 1e-9);
            (gain, band["made_rate"].as_f64().unwrap())
        }))
    };
    let (tuned, rash) = (card("rule"), card("rule:petite=999,garde=35"));
    let gardes = gains(&tuned, "garde");
    assert!(
        gardes.len() == 4 && gardes[0].0 > 0.0 && gardes.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1),
        "{gardes:?}"
    );
    assert!(gains(&rash, "garde")[0].0 < -50.0 && gains(&rash, "(garde)")[0].0 < -50.0);
    assert_eq!((&rash["thresholds"][0]["garde"], &rash["bands"][1]["count"]), (&35.into(), &"35-39".into()));
}

#[test]
fn a_garde_at_four_moves_the_thresholds_and_the_gain_is_proved() {
    let mut house = Scoring::USUAL;
    house.set("tarot.multipliers.garde", &[4]).unwrap();
    let (rule, deals) = (Spec::parse(Variant::FOUR, "rule").unwrap(), Deals::new(Variant::FOUR, 1));
    let tuned = Tuning::new(deals.with_scoring(&house), rule.clone()).budget(40_000).run().unwrap();
    let before = |name| rule.param(name).unwrap().number().unwrap();
    assert!(number(&tuned, "garde-sans") > before("garde-sans"), "{tuned}");
    assert!(tuned.holdout().unwrap().low > Some(0.0), "{tuned}");
}
