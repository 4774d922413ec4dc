//! The whole discards that are worth trying.

use oudler_engine::Suit;
use oudler_engine::tarot::{Card, CardSet};

/// Ways to put `count` cards of `hand` aside, each in a legal order. A suit's small cards always go
/// from the bottom, and so do trumps.
pub(super) fn discards(hand: CardSet, count: usize) -> Vec<Vec<Card>> {
    let plain = hand & (CardSet::PLAIN - CardSet::KINGS);
    if plain.len() <= count {
        return vec![plain.iter().chain(hand & (CardSet::TRUMPS - CardSet::OUDLERS)).take(count).collect()];
    }
    let mut ways = vec![CardSet::EMPTY];
    for &suit in Suit::ALL {
        let parts = from_suit(plain & CardSet::of_suit(suit));
        let joined = ways.iter().flat_map(|&way| parts.iter().map(move |&part| way | part));
        ways = joined.filter(|way| way.len() <= count).collect();
    }
    ways.into_iter().filter(|way| way.len() == count).map(|way| way.iter().collect()).collect()
}

/// Any of the suit's court cards, with any number of its lowest.
fn from_suit(cards: CardSet) -> Vec<CardSet> {
    let (courts, small): (Vec<_>, Vec<_>) = cards.iter().partition(|card| card.rank() >= Card::JACK);
    let lowest = (0..=small.len()).map(|count| small[..count].iter().copied().collect()).collect();
    let with_or_without =
        |parts: Vec<CardSet>, court| parts.into_iter().flat_map(|part| [part, part.with(court)]).collect();
    courts.into_iter().fold(lowest, with_or_without)
}
