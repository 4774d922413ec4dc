//! The cards that a record lists for each seat and for the chien.

use oudler_engine::{DealError, Element, Set};
use serde_json::Value;

use crate::fields::strings;
use crate::{Dialect, Fault, Fields, Notation, read_cards};

/// The cards under `key` of a request: none if it is absent.
pub fn cards_under<G: Notation>(fields: &Fields, key: &'static str) -> Result<Vec<G::Card>, Fault> {
    let text = text_of(key, fields.get(key)?.unwrap_or(&Value::Null))?;
    read_cards::<G>(&text).map_err(|fault| fault.within(format!("the {key}")))
}

/// The cards of an array or a string as one text.
pub(crate) fn text_of(key: &'static str, value: &Value) -> Result<String, Fault> {
    match value {
        Value::Null => Ok(String::new()),
        Value::String(text) => Ok(text.clone()),
        _ => {
            Ok(strings(value).ok_or_else(|| Fault::shape(key, "cards, in an array or a string"))?.join("\n"))
        }
    }
}

/// The cards as a set, if each is in `deck` and comes once.
pub fn distinct<C: Element>(holder: &str, cards: &[C], deck: Set<C>) -> Result<Set<C>, Fault> {
    cards.iter().try_fold(Set::EMPTY, |seen, &card| match (deck.contains(card), seen.contains(card)) {
        (false, _) => Err(Fault::Cards(format!("{holder} has {card}, which is not in this game's deck"))),
        (_, true) => Err(Fault::Cards(format!("{holder} has {card} twice"))),
        _ => Ok(seen.with(card)),
    })
}

/// Exactly `size` different cards of `deck`.
pub fn whole_pile<G: Notation>(
    holder: &str,
    (text, dialect): (&str, Dialect),
    size: usize,
    deck: Set<G::Card>,
) -> Result<Set<G::Card>, Fault> {
    let cards = dialect.cards::<G>(text, Some(size)).map_err(|fault| fault.within(holder))?;
    let cards = distinct(holder, &cards, deck)?;
    if cards.len() != size {
        return Err(DealError::Size { holder: holder.to_owned(), expected: size, found: cards.len() }.into());
    }
    Ok(cards)
}

/// A hand or the chien, as it was written.
pub(crate) struct Pile<C> {
    holder: String,
    size: usize,
    cards: Vec<C>,
    /// Whether it was left out, or has a `?` for the rest of its cards.
    is_partial: bool,
}

impl<C: Element> Pile<C> {
    pub(crate) fn read<G: Notation<Card = C>>(
        holder: String,
        size: usize,
        text: &str,
        dialect: Dialect,
    ) -> Result<Self, Fault> {
        // Exports are read in millions, and their cards need no grammar.
        let exact = text.lines().map(|card| card.parse().ok()).collect::<Option<Vec<_>>>();
        let cards = match exact.filter(|_| dialect == Dialect::English) {
            Some(cards) => cards,
            None => dialect
                .cards::<G>(&text.replace('?', " "), Some(size).filter(|_| !text.contains('?')))
                .map_err(|fault| fault.within(&holder))?,
        };
        Ok(Self { holder, size, is_partial: cards.is_empty() || text.contains('?'), cards })
    }

    fn set(&self) -> Set<C> {
        self.cards.iter().copied().collect()
    }
}

/// The size of a chien, which is 0 in a game that has none.
pub(crate) fn chien_size<G: Notation>(setup: G::Setup) -> usize {
    G::deck_of(setup).len() - G::game_of(setup).seats() * G::dealt_hand_size(setup)
}

/// The cards of each pile. The error has all that is wrong at once, since a slip of the pen both doubles one card and
/// loses another.
pub(crate) fn listed<C: Element>(piles: &[Pile<C>], deck: Set<C>) -> Result<Vec<Set<C>>, Fault> {
    let mut complaints = Vec::new();
    for (n, pile) in piles.iter().enumerate() {
        complaints.extend(distinct(&pile.holder, &pile.cards, deck).err().map(|fault| fault.to_string()));
        for earlier in piles[..n].iter().filter(|earlier| earlier.set().intersects(pile.set())) {
            let doubled = earlier.set() & pile.set();
            complaints.push(format!("dealt twice, to {} and {}: {doubled}", earlier.holder, pile.holder));
        }
        if pile.cards.len() > pile.size || pile.cards.len() < pile.size && !pile.is_partial {
            complaints.push(format!("{} has {} cards, not {}", pile.holder, pile.cards.len(), pile.size));
        }
    }
    let absent = piles.iter().fold(deck, |rest, pile| rest - pile.set());
    if piles.iter().all(|pile| pile.size == 0 || !pile.is_partial) && !absent.is_empty() {
        complaints.push(format!("missing: {absent}"));
    }
    if complaints.is_empty() {
        Ok(piles.iter().map(Pile::set).collect())
    } else {
        Err(Fault::Cards(complaints.join("; ")))
    }
}
