//! The requests of the bot protocol.

use std::collections::HashSet;

use oudler_engine::{AnyGame, Seat, View};
use oudler_records::{Fault, Fields, Notation, cards_under, distinct, read_action, words, write_setup};
use serde_json::{Value, json};

pub(super) const PROTOCOL: u64 = 1;

pub(super) fn hello(game: AnyGame) -> Value {
    json!({"type": "hello", "protocol": PROTOCOL, "game": game.name()})
}

pub(super) fn act<G: Notation>(view: &View<'_, G>, seed: u64) -> Value {
    let (setup, chien) = (view.setup(), G::shown_chien(view));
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
    write_setup::<G>(setup, &mut request);
    let step =
        |(seat, action): (Seat, G::Action)| json!({"seat": seat.index(), "action": action.to_string()});
    request["history"] = view.history().map(step).collect();
    request["legal"] = words(view.legal().iter());
    request
}

/// A deal in which the seat to move has the view that an `act` request describes.
pub(super) fn imagine<G: Notation>(fields: &Fields) -> Result<G, Fault> {
    let setup = fields.setup::<G>()?;
    fields.get("hand")?.ok_or(Fault::Missing("hand"))?;
    let pile = |key| distinct(&format!("the {key}"), &cards_under::<G>(fields, key)?, G::deck_of(setup));
    let misshapen = || Fault::shape("history", r#"an array of {"seat": 0, "action": "pass"}"#);
    let steps = fields.get("history")?.ok_or(Fault::Missing("history"))?.as_array().ok_or_else(misshapen)?;
    let action = |(number, step): (usize, &Value)| {
        let text = step["action"].as_str().ok_or_else(misshapen)?;
        read_action::<G>(text).map_err(|fault| fault.within(format!("action {number} of the history")))
    };
    let history = (1..).zip(steps).map(action).collect::<Result<Vec<_>, _>>()?;
    let deal = G::imagine(setup, &history, pile("hand")?, pile("chien")?)?;

    // The rest follows from the above. If it differs, the two sides do not play by the same rules.
    let seat = fields.seat("seat")?;
    if let Some(mover) = deal.to_move().filter(|&mover| mover != seat) {
        return Err(Fault::shape("seat", format!("{mover} after this history")));
    }
    if let Some(texts) = fields.phrases("legal", |_| false)? {
        let (offered, legal) = (texts.iter().map(|text| read_action::<G>(text)), deal.legal());
        if offered.collect::<Result<HashSet<_>, _>>()? != legal.iter().collect() {
            return Err(Fault::shape("legal", format!("{} for this hand and history", words(legal.iter()))));
        }
    }
    Ok(deal)
}
