//! Writing a deal down.

use std::fmt::Display;

use oudler_engine::Seat;
use serde_json::{Value, json};

use crate::{Notation, scoring};

/// The record of a deal, finished or not: a JSON object that displays on one line. Readers ignore keys
/// that they do not know, so a caller may add its own.
///
/// ```
/// use oudler_engine::barbu::{Barbu, Contract, Setup};
/// use oudler_engine::{Dice, Game, Seat};
///
/// let deal = Barbu::deal(Setup::short(Seat::new(3), Contract::Salad)?, &mut Dice::new(1));
/// assert_eq!(oudler_records::write(&deal)["contract"], "salad");
/// # Ok::<(), oudler_engine::DealError>(())
/// ```
pub fn write<G: Notation>(deal: &G) -> Value {
    let (setup, start) = (deal.setup(), deal.start());
    let hands = Seat::all(deal.seats()).map(|seat| start.hand(seat));
    let mut record = json!({
        "game": G::game_of(setup).name(),
        "dealer": G::dealer_of(setup).index(),
        "hands": hands.clone().map(words).collect::<Value>(),
    });
    let chien = hands.fold(G::deck_of(setup), |rest, hand| rest - hand);
    if !chien.is_empty() {
        record["chien"] = words(chien);
    }
    write_setup::<G>(setup, &mut record);
    record["actions"] = words(deal.history().map(|(_, action)| action));
    if let Some(scores) = deal.scores() {
        record["scores"] = json!(*scores);
    }
    record
}

/// Adds the keys that, with the game and the dealer, settle `setup`.
pub fn write_setup<G: Notation>(setup: G::Setup, object: &mut Value) {
    G::write_terms(setup, object);
    if let Some(scoring) = scoring::to_json(G::game_of(setup), G::scoring_of(setup)) {
        object["scoring"] = scoring;
    }
}

/// Cards or actions as an array of their spellings.
pub fn words(items: impl IntoIterator<Item: Display>) -> Value {
    items.into_iter().map(|item| item.to_string()).collect()
}
