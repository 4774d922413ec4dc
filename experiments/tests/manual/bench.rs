//! The benchmark's workload and output. Nothing here depends on how long anything takes.

use std::ops::ControlFlow;
use std::time::Duration;

use oudler::AnyGame;
use oudler::bench::{Bench, Decisions};
use oudler::engine::Kernel;
use oudler::engine::tarot::{Tarot, Variant};
use oudler::run::Entrant;

/// A change that only makes things faster leaves this alone. One that changes a decision updates it,
/// and shows with a duplicate match that strength held.
const SIGNATURE: &str = "a6eaf23200320132";

#[test]
fn the_signature_is_pinned_on_every_kernel() {
    for kernel in Kernel::available() {
        assert_eq!(Bench::new(AnyGame::ALL, kernel).signature(), SIGNATURE, "{kernel}");
    }
}

#[test]
fn a_game_has_every_row() {
    let speeds = Bench::new(&["tarot3".parse().unwrap()], Kernel::best()).measure(Duration::ZERO, |_| ());
    let json = serde_json::to_value(&speeds).unwrap();
    let names: Vec<_> =
        json["rows"].as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap()).collect();
    let rows = [
        "playout",
        "playout-scalar",
        "rollout",
        "sample",
        "posterior",
        "rule-deal",
        "pimc",
        "ismcts",
        "ismcts-random",
        "net",
        "net-batch",
        "solve",
    ];
    assert_eq!(names, rows.map(|row| format!("tarot3/{row}")));
    assert!(speeds.rows.iter().all(|row| row.per_second > 0.0));
    let cards = speeds.rows[0].cards_per_second.unwrap() / speeds.rows[0].per_second;
    assert!((cards - 72.0).abs() < 1e-6, "{cards}");
    assert_eq!(speeds.all_threads.unwrap().threads, rayon::current_num_threads());
}

#[test]
fn a_bots_decisions_are_counted_by_trick() {
    let bot = Entrant::<Tarot>::parse(Variant::FIVE, "random").unwrap();
    let timed =
        Decisions::time(Variant::FIVE, &bot, Kernel::best(), 20, || ControlFlow::Continue(())).unwrap();
    // The last trick offers no choice.
    assert_eq!(timed.tricks.iter().map(|time| time.trick).collect::<Vec<_>>(), (0..15).collect::<Vec<_>>());
    assert!((10..=20).contains(&timed.deals));
}
