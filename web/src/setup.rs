//! What the page needs for its forms.

use oudler_engine::{AnyGame, barbu, with_game};
use oudler_records::faces::{card_face, suits, word};
use oudler_records::scoring;
use serde_json::{Value, json};

use crate::call::{Answer, Call};
use crate::game::Tabled;
use crate::{play, study};

pub(crate) fn describe(call: &Call) -> Answer {
    let games =
        AnyGame::ALL.iter().map(|&game| with_game!(game, |G, variant| describe_game::<G>(call, variant)));
    Ok(json!({
        "games": games.collect::<Result<Value, _>>()?,
        "runs": call.site.host.runs(),
        "lang": call.site.lang.map(|lang| lang.pick("en", "fr")),
        "scoring": scoring::file(call.site.scoring),
        "models": study::MODELS,
        "most_worlds": study::MOST_WORLDS,
    }))
}

fn describe_game<G: Tabled>(call: &Call, variant: G::Variant) -> Answer {
    let (game, setup, lang): (AnyGame, _, _) = (variant.into(), G::opening(variant)?, call.lang);
    let card = |card: G::Card| json!({ "card": card.to_string(), "face": card_face::<G>(card, lang) });
    let deck: Value =
        suits::<G>(G::deck_of(setup)).map(|suit| Value::from_iter(suit.into_iter().map(card))).collect();
    let contracts = match game {
        AnyGame::Barbu(variant) => variant.contracts(),
        _ => &[],
    };
    let contract = |contract| json!([barbu::Contract::name(contract), word::<G>(contract, lang)]);
    Ok(json!({
        "name": game.name(),
        "seats": game.seats(),
        "hand": G::dealt_hand_size(setup),
        "chien": G::deck_of(setup).len() - game.seats() * G::dealt_hand_size(setup),
        "deck": deck,
        "contracts": contracts.iter().copied().map(contract).collect::<Value>(),
        "bots": play::bots::<G>(call, variant),
    }))
}
