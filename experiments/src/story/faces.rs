//! Cards as a person sees them, in spellings that are read back too.

use std::fmt::Display;

use oudler_engine::{Element, Set, Suit};

/// The suit and the rank of a card's spelling.
fn parts(card: &str) -> Option<(Suit, &str)> {
    let (suit, rank) = card.split_at_checked(1)?;
    Some((suit.parse().ok()?, rank))
}

/// A card or an action, with a sign for any suit in it.
pub(crate) fn face(item: impl Display) -> String {
    let text = item.to_string();
    let (verb, object) = text.split_at(text.find(':').map_or(0, |colon| colon + 1));
    parts(object).map_or_else(|| text.clone(), |(suit, rank)| format!("{verb}{}{rank}", suit.symbol()))
}

pub(crate) fn faces(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(face).collect::<Vec<_>>().join(" ")
}

/// Some actions with no verb repeated: `garde, discard ♠8 ♦2`.
pub(crate) fn phrase(actions: impl IntoIterator<Item: Display>) -> String {
    let faces: Vec<_> = actions.into_iter().map(face).collect();
    let parts: Vec<_> = faces.iter().map(|text| text.split_once(':').unwrap_or((text, ""))).collect();
    let clause = |same: &[(&str, &str)]| {
        let objects = same.iter().map(|&(_, object)| object).filter(|object| !object.is_empty());
        [same[0].0].into_iter().chain(objects).collect::<Vec<_>>().join(" ")
    };
    parts.chunk_by(|a, b| a.0 == b.0 && !a.1.is_empty()).map(clause).collect::<Vec<_>>().join(", ")
}

/// The cards of each suit, highest first, under its sign. Trumps and the Excuse come first, under `T`.
pub(crate) fn suits<C: Element>(cards: Set<C>) -> impl Iterator<Item = (char, Vec<C>)> {
    let of = move |suit| {
        cards.iter().rev().filter(move |card| parts(&card.to_string()).map(|(suit, _)| suit) == suit)
    };
    let all = [None].into_iter().chain(Suit::ALL.iter().copied().map(Some));
    all.map(move |suit| (suit.map_or('T', Suit::symbol), of(suit).collect::<Vec<_>>()))
        .filter(|(_, cards)| !cards.is_empty())
}

fn rank(card: impl Display) -> String {
    let card = card.to_string();
    parts(&card).map_or(card.trim_start_matches('T'), |(_, rank)| rank).to_owned()
}

/// A hand on one line: `T 21 4 EX  ♥ K 7`.
pub(crate) fn sorted_hand<C: Element>(cards: Set<C>) -> String {
    let suit = |(sign, cards): (char, Vec<C>)| {
        // The Excuse is no trump, so it follows them.
        let (excuse, cards): (Vec<_>, Vec<_>) = cards.into_iter().map(rank).partition(|rank| rank == "EX");
        let sign = (!cards.is_empty()).then(|| sign.to_string());
        sign.into_iter().chain(cards).chain(excuse).collect::<Vec<_>>().join(" ")
    };
    suits(cards).map(suit).collect::<Vec<_>>().join("   ")
}

/// The rows on the table, a line each.
pub(crate) fn rows<C: Element>(laid: Set<C>) -> String {
    suits(laid).map(|(_, cards)| faces(cards.iter().rev()) + "\n").collect()
}
