//! Cards and actions as a person sees them, in spellings that are read back too.

use oudler_engine::{Set, Suit};

use super::Displayed;

/// A card, with the sign of its suit.
pub fn card_face<G: Displayed>(card: G::Card) -> String {
    match G::suit_and_rank(card) {
        (Some(suit), rank) => format!("{}{rank}", suit.symbol()),
        (None, _) => card.to_string(),
    }
}

/// An action, with a sign for any suit in it.
pub fn face<G: Displayed>(action: G::Action) -> String {
    let spelled = action.to_string();
    let suit = || G::suit_named(action).map(|suit| suit.symbol().to_string());
    match (G::card_named(action).map(card_face::<G>).or_else(suit), spelled.split_once(':')) {
        (Some(object), Some((verb, _))) => format!("{verb}:{object}"),
        (object, _) => object.unwrap_or(spelled),
    }
}

/// The face of each action, with spaces between them.
pub fn faces<G: Displayed>(actions: impl IntoIterator<Item = G::Action>) -> String {
    actions.into_iter().map(face::<G>).collect::<Vec<_>>().join(" ")
}

/// Some actions with no verb repeated: `garde, discard ♠8 ♦2`.
pub fn phrase<G: Displayed>(actions: impl IntoIterator<Item = G::Action>) -> String {
    let faces: Vec<_> = actions.into_iter().map(face::<G>).collect();
    let parts: Vec<_> = faces.iter().map(|text| text.split_once(':').unwrap_or((text, ""))).collect();
    let clause = |same: &[(&str, &str)]| {
        let objects = same.iter().map(|&(_, object)| object).filter(|object| !object.is_empty());
        [same[0].0].into_iter().chain(objects).collect::<Vec<_>>().join(" ")
    };
    parts.chunk_by(|a, b| a.0 == b.0 && !a.1.is_empty()).map(clause).collect::<Vec<_>>().join(", ")
}

/// The cards of each suit, highest first, under its sign. Trumps and the Excuse come first, under `T`.
pub fn suits<G: Displayed>(cards: Set<G::Card>) -> impl Iterator<Item = (char, Vec<G::Card>)> {
    let of = move |suit| cards.iter().rev().filter(move |&card| G::suit_and_rank(card).0 == suit);
    let all = [None].into_iter().chain(Suit::ALL.iter().copied().map(Some));
    all.map(move |suit| (suit.map_or('T', Suit::symbol), of(suit).collect::<Vec<_>>()))
        .filter(|(_, cards)| !cards.is_empty())
}

/// A hand on one line: `T 21 4 EX  ♥ K 7`.
pub fn sorted_hand<G: Displayed>(cards: Set<G::Card>) -> String {
    let suit = |(sign, cards): (char, Vec<G::Card>)| {
        // The Excuse is no trump, so it follows them.
        let ranks = cards.into_iter().map(|card| G::suit_and_rank(card).1);
        let (excuse, ranks): (Vec<_>, Vec<_>) = ranks.partition(|rank| rank == "EX");
        let sign = (!ranks.is_empty()).then(|| sign.to_string());
        sign.into_iter().chain(ranks).chain(excuse).collect::<Vec<_>>().join(" ")
    };
    suits::<G>(cards).map(suit).collect::<Vec<_>>().join("   ")
}

/// The rows on the table, a line each.
pub fn rows<G: Displayed>(laid: Set<G::Card>) -> String {
    let row = |cards: Vec<_>| cards.into_iter().rev().map(card_face::<G>).collect::<Vec<_>>().join(" ");
    suits::<G>(laid).map(|(_, cards)| row(cards) + "\n").collect()
}
