//! Reading some cards, by every way that the [grammar](super::grammar) allows. The ways that give a hand must agree.

use oudler_engine::{Set, Suit};

use super::dialect::{Dialect, card_of};
use super::grammar::Parser;
use super::tokens::Tokens;
use crate::faces::card_face;
use crate::text::excerpt;
use crate::{Fault, Lang, Notation};

/// Far more bytes than a deck takes.
const LONGEST: usize = 10_000;

/// Reads cards in any notation, in their order and with any repeats. Where letters can be English or French, they
/// are English.
///
/// ```
/// use oudler_engine::tarot::Tarot;
///
/// let cards = oudler_records::read_cards::<Tarot>("petit, K♥ 10h ♠ Q A")?;
/// assert_eq!(format!("{cards:?}"), "[T1, HK, H10, SQ, S1]");
/// # Ok::<(), oudler_records::Fault>(())
/// ```
pub fn read_cards<G: Notation>(text: &str) -> Result<Vec<G::Card>, Fault> {
    let read = |dialect: Dialect| dialect.cards::<G>(text, None);
    Dialect::choose::<G, _>(Lang::English, text, read, |ours, theirs| Dialect::contrast::<G>(ours, theirs))
}

fn set<G: Notation>(cards: &[G::Card]) -> Set<G::Card> {
    cards.iter().copied().collect()
}

impl Dialect {
    /// The cards of `text`. A reading with no repeats, and with `size` cards if that is known, rules the others out.
    pub fn cards<G: Notation>(self, text: &str, size: Option<usize>) -> Result<Vec<G::Card>, Fault> {
        if let (Self::English, Ok(card)) = (self, text.parse()) {
            return Ok(vec![card]);
        } else if text.len() > LONGEST {
            return Err(Fault::Spelling(format!("cards may take at most {LONGEST} letters")));
        }
        let tokens = Tokens::new::<G>(text, self);
        let (mut readings, mut furthest, mut ways) = (Vec::new(), None, vec![(0, 0)]);
        while let Some((way, fixed)) = ways.pop() {
            let mut parser = Parser::<G>::new(self, &tokens, way);
            match parser.read() {
                Ok(()) => readings.push(std::mem::take(&mut parser.cards)),
                Err(why) if furthest.as_ref().is_none_or(|&(at, _)| parser.at > at) => {
                    furthest = Some((parser.at, why))
                }
                Err(_) => {}
            }
            ways.extend((fixed..parser.forks).map(|fork| (way | 1 << fork, fork + 1)));
        }
        let merit = |cards: &Vec<_>| (Some(cards.len()) == size, set::<G>(cards).len() == cards.len());
        let best = readings.iter().map(merit).max();
        let mut readings = readings.into_iter().filter(|cards| Some(merit(cards)) == best);
        let first = readings.next().ok_or_else(|| Fault::Spelling(furthest.unwrap_or_default().1))?;
        match readings.find(|other| set::<G>(other) != set::<G>(&first)) {
            Some(other) if size.is_none_or(|size| size == first.len()) => Err(Fault::Spelling(format!(
                "this could mean {} or {}: write each suit's sign before its ranks, with spaces between them",
                Self::contrast::<G>(&first, &other),
                Self::contrast::<G>(&other, &first)
            ))),
            _ => Ok(first),
        }
    }

    /// The cards of one reading that another lacks.
    pub fn contrast<G: Notation>(ours: &[G::Card], theirs: &[G::Card]) -> String {
        let apart = (set::<G>(ours) - set::<G>(theirs)).or(set::<G>(ours));
        apart.iter().rev().map(|card| card_face::<G>(card, Lang::English)).collect::<Vec<_>>().join(" ")
    }

    /// Why `text`, whose folded form is `word`, is no card.
    pub(super) fn objection<G: Notation>(self, text: &str, word: &str) -> Option<String> {
        let (rank, groups) = (self.rank::<G>(word)?, Suit::ALL.iter().copied().map(Some).chain([None]));
        let spell = |card: G::Card| {
            if self.is_french() { card_face::<G>(card, Lang::French) } else { card.to_string() }
        };
        let cards: Vec<_> = groups.filter_map(|group| card_of::<G>(group, rank).map(spell)).collect();
        let (last, others) = cards.split_last().filter(|(_, others)| !others.is_empty())?;
        Some(format!("`{}` could mean {} or {last}: say which", excerpt(text), others.join(", ")))
    }
}
