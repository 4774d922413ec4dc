//! Cards and actions as a person sees them, in spellings that are read back too.

use oudler_engine::{Set, Suit};

use crate::{Lang, Notation};

fn rank_face(rank: &str, lang: Lang) -> &str {
    match (lang, rank) {
        (Lang::French, "K") => "R",
        (Lang::French, "Q") => "D",
        (Lang::French, "J") => "V",
        _ => rank,
    }
}

fn sign(suit: Option<Suit>, lang: Lang) -> char {
    suit.map_or(lang.pick('T', 'A'), Suit::symbol)
}

/// A card, with the sign of its suit.
pub fn card_face<G: Notation>(card: G::Card, lang: Lang) -> String {
    match G::suit_and_rank(card) {
        (None, excuse) if excuse == "EX" => excuse,
        (suit, rank) => format!("{}{}", sign(suit, lang), rank_face(&rank, lang)),
    }
}

/// One of the engine's words, such as a contract or a rank.
pub fn word<G: Notation>(name: impl ToString, lang: Lang) -> String {
    let name = name.to_string();
    let french = G::WORDS.iter().find(|(english, _)| *english == name && lang == Lang::French);
    french.map_or(rank_face(&name, lang), |&(_, french)| french).to_owned()
}

/// An action, with a sign for any suit in it.
pub fn face<G: Notation>(action: G::Action, lang: Lang) -> String {
    let spelled = action.to_string();
    let (verb, object) = spelled.split_once(':').unwrap_or(("", &spelled));
    let suit = || G::suit_named(action).map(|suit| suit.symbol().to_string());
    let card = G::card_named(action).map(|card| card_face::<G>(card, lang));
    let object = card.or_else(suit).unwrap_or_else(|| word::<G>(object, lang));
    if verb.is_empty() { object } else { format!("{}:{object}", word::<G>(verb, lang)) }
}

/// The face of each action, with spaces between them.
pub fn faces<G: Notation>(actions: impl IntoIterator<Item = G::Action>, lang: Lang) -> String {
    actions.into_iter().map(|action| face::<G>(action, lang)).collect::<Vec<_>>().join(" ")
}

/// Some actions with no verb repeated: `garde, discard ♠8 ♦2`.
pub fn phrase<G: Notation>(actions: impl IntoIterator<Item = G::Action>, lang: Lang) -> String {
    let faces: Vec<_> = actions.into_iter().map(|action| face::<G>(action, lang)).collect();
    let parts: Vec<_> = faces.iter().map(|text| text.split_once(':').unwrap_or((text, ""))).collect();
    let clause = |same: &[(&str, &str)]| {
        let objects = same.iter().map(|&(_, object)| object).filter(|object| !object.is_empty());
        [same[0].0].into_iter().chain(objects).collect::<Vec<_>>().join(" ")
    };
    parts.chunk_by(|a, b| a.0 == b.0 && !a.1.is_empty()).map(clause).collect::<Vec<_>>().join(", ")
}

/// The cards of each suit, highest first. Trumps and the Excuse come first.
pub fn suits<G: Notation>(cards: Set<G::Card>) -> impl Iterator<Item = Vec<G::Card>> {
    let of = move |suit| {
        cards.iter().rev().filter(move |&card| G::suit_and_rank(card).0 == suit).collect::<Vec<_>>()
    };
    [None].into_iter().chain(Suit::ALL.iter().copied().map(Some)).map(of).filter(|cards| !cards.is_empty())
}

/// A hand on one line: `T 21 4 EX  ♥ K 7`.
pub fn sorted_hand<G: Notation>(cards: Set<G::Card>, lang: Lang) -> String {
    let suit = |cards: Vec<G::Card>| {
        // The Excuse is no trump, so it follows them.
        let ranks = cards.iter().map(|&card| rank_face(&G::suit_and_rank(card).1, lang).to_owned());
        let (excuse, ranks): (Vec<_>, Vec<_>) = ranks.partition(|rank| rank == "EX");
        let sign = (!ranks.is_empty()).then(|| sign(G::suit_and_rank(cards[0]).0, lang).to_string());
        sign.into_iter().chain(ranks).chain(excuse).collect::<Vec<_>>().join(" ")
    };
    suits::<G>(cards).map(suit).collect::<Vec<_>>().join("   ")
}

/// The rows on the table, a line each.
pub fn rows<G: Notation>(laid: Set<G::Card>, lang: Lang) -> String {
    let row = |cards: Vec<_>| {
        Vec::from_iter(cards.into_iter().rev().map(|card| card_face::<G>(card, lang))).join(" ")
    };
    suits::<G>(laid).map(|cards| row(cards) + "\n").collect()
}
