//! Making a deal of the cards that a record lists.

use oudler_engine::{DealError, Element, Set};
use serde_json::Value;

use crate::fields::strings;
use crate::{Fault, Fields, Notation, read_cards};

/// The cards under `key`: none if it is absent.
pub fn cards_under<G: Notation>(fields: &Fields, key: &'static str) -> Result<Vec<G::Card>, Fault> {
    cards::<G>(key, fields.get(key)?.unwrap_or(&Value::Null))
        .map_err(|fault| fault.within(format!("the {key}")))
}

/// The cards of an array or a string, or none for a value that stands for "left out".
fn cards<G: Notation>(key: &'static str, value: &Value) -> Result<Vec<G::Card>, Fault> {
    let texts = match value {
        Value::Null => Vec::new(),
        Value::String(text) if text.trim() == "?" => Vec::new(),
        Value::String(text) => vec![text.clone()],
        _ => strings(value).ok_or_else(|| Fault::shape(key, "cards, in an array or a string"))?,
    };
    Ok(texts.iter().map(|text| read_cards::<G>(text)).collect::<Result<Vec<_>, _>>()?.concat())
}

/// The cards as a set, if each is in `deck` and comes once.
pub fn distinct<C: Element>(holder: &str, cards: &[C], deck: Set<C>) -> Result<Set<C>, Fault> {
    cards.iter().try_fold(Set::EMPTY, |seen, &card| match (deck.contains(card), seen.contains(card)) {
        (false, _) => Err(Fault::Cards(format!("{holder} has {card}, which is not in this game's deck"))),
        (_, true) => Err(Fault::Cards(format!("{holder} has {card} twice"))),
        _ => Ok(seen.with(card)),
    })
}

/// A hand or the chien, as it was written.
struct Pile<C> {
    holder: String,
    size: usize,
    cards: Vec<C>,
}

/// The deal before its first action. One hand or the chien may be left out.
pub(crate) fn dealt<G: Notation>(fields: &Fields) -> Result<G, Fault> {
    let setup = G::read_setup(fields)?;
    let (seats, size, deck) = (G::game_of(setup).seats(), G::dealt_hand_size(setup), G::deck_of(setup));
    let hands = fields.get("hands")?.ok_or(Fault::Missing("hands"))?;
    let hands = hands.as_array().ok_or_else(|| Fault::shape("hands", "an array of hands, by seat"))?;
    if !(seats - 1..=seats).contains(&hands.len()) {
        return Err(DealError::Hands { expected: seats, found: hands.len() }.into());
    }
    let mut piles = Vec::new();
    for seat in 0..seats {
        let holder = format!("seat {seat}");
        let cards = cards::<G>("hands", hands.get(seat).unwrap_or(&Value::Null))
            .map_err(|fault| fault.within(&holder))?;
        piles.push(Pile { holder, size, cards });
    }
    if let size @ 1.. = deck.len() - seats * size {
        piles.push(Pile { holder: "the chien".to_owned(), size, cards: cards_under::<G>(fields, "chien")? });
    }

    let absent = deck - piles.iter().flat_map(|pile| &pile.cards).copied().collect();
    let complaints = complaints(&piles, deck, absent);
    if !complaints.is_empty() {
        return Err(Fault::Cards(complaints.join("; ")));
    }
    let hand = |pile: &Pile<G::Card>| pile.cards.iter().copied().collect::<Set<_>>().or(absent);
    Ok(G::from_hands(setup, &piles[..seats].iter().map(hand).collect::<Vec<_>>())?)
}

/// All that is wrong at once, since a slip of the pen both doubles one card and loses another.
fn complaints<C: Element>(piles: &[Pile<C>], deck: Set<C>, absent: Set<C>) -> Vec<String> {
    let (left_out, written): (Vec<_>, Vec<_>) = piles.iter().partition(|pile| pile.cards.is_empty());
    let mut complaints = Vec::new();
    if let [a, b, ..] = left_out[..] {
        complaints.push(format!(
            "{} and {} are both left out, but the rest can settle only one",
            a.holder, b.holder
        ));
    }
    for (n, pile) in written.iter().enumerate() {
        complaints.extend(distinct(&pile.holder, &pile.cards, deck).err().map(|fault| fault.to_string()));
        let set = |pile: &Pile<C>| pile.cards.iter().copied().collect::<Set<C>>();
        for earlier in written[..n].iter().filter(|earlier| set(earlier).intersects(set(pile))) {
            let doubled = set(earlier) & set(pile);
            complaints.push(format!("dealt twice, to {} and {}: {doubled}", earlier.holder, pile.holder));
        }
        if pile.cards.len() != pile.size {
            complaints.push(format!("{} has {} cards, not {}", pile.holder, pile.cards.len(), pile.size));
        }
    }
    if left_out.is_empty() && !absent.is_empty() {
        complaints.push(format!("missing: {absent}"));
    }
    complaints
}
