//! A hand on its own.

use oudler_analysis::Holding;
use oudler_engine::with_game;
use oudler_records::{Dialect, words};
use serde::Deserialize;

use super::method::{Method, findings};
use crate::call::{Answer, Call};
use crate::game;

#[derive(Deserialize)]
pub(crate) struct Typed {
    game: String,
    text: String,
}

#[derive(Deserialize)]
pub(crate) struct Question {
    game: String,
    rules: Option<String>,
    #[serde(default)]
    hand: String,
    after: Option<String>,
    chien: Option<String>,
    contract: Option<String>,
    call: Option<String>,
    #[serde(flatten)]
    method: Method,
}

/// The cards that have been typed so far.
pub(crate) fn cards(call: &Call, Typed { game, text }: Typed) -> Answer {
    with_game!(game::named(&game, None)?, |G, _| {
        let read = |dialect: Dialect| dialect.cards::<G>(&text, None);
        Ok(words(Dialect::choose::<G, _>(Dialect::language(call.lang, &text), &text, read, |a, b| {
            Dialect::contrast::<G>(a, b)
        })?))
    })
}

pub(crate) fn hand(call: &Call, question: Question) -> Answer {
    let mut holding = Holding::new(&question.hand);
    (holding.after, holding.chien) = (question.after, question.chien);
    (holding.contract, holding.call) = (question.contract, question.call);
    with_game!(game::named(&question.game, question.rules.as_deref())?, |G, variant| {
        let analysis = question.method.analyst::<G>(call, variant)?.hand(&holding)?;
        Ok(findings::<G>(&analysis, call.lang))
    })
}
