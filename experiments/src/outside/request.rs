//! The requests of the bot protocol.

use oudler_engine::View;
use serde_json::{Value, json};

use crate::AnyGame;
use crate::record::{Recorded, words};

pub(super) const PROTOCOL: u64 = 1;

pub(super) fn hello(game: AnyGame) -> Value {
    json!({"type": "hello", "protocol": PROTOCOL, "game": game.name()})
}

pub(super) fn act<G: Recorded>(view: &View<'_, G>, seed: u64) -> Value {
    let (setup, chien) = (G::setup_of(view), G::shown_chien(view));
    let mut request = json!({
        "type": "act",
        "game": G::game_of(setup).name(),
        "seat": view.seat().index(),
        "dealer": G::dealer_of(setup).index(),
        "seed": seed,
        "phase": view.phase_name(),
        "hand": words(view.hand()),
    });
    if !chien.is_empty() {
        request["chien"] = words(chien);
    }
    G::write_setup(setup, &mut request);
    let step = |(seat, action): (oudler_engine::Seat, G::Action)| json!({"seat": seat.index(), "action": action.to_string()});
    request["history"] = view.history().map(step).collect();
    request["legal"] = words(view.legal().iter());
    request
}
