//! The grammar of a written hand.
//!
//! A hand is a run of whole cards (`HK`, `roi de pique`), and of headings (`♠`, `Atouts:`) with their ranks after
//! them. A few things can be taken in two ways, so each way is tried, and those that give a hand must agree.

use oudler_engine::{Set, Suit};

use super::dialect::{Dialect, Group, card_named, card_of, group_named, has_trumps, number};
use super::tokens::{Token, Tokens};
use crate::faces::card_face;
use crate::text::excerpt;
use crate::{Fault, Lang, Notation};

/// Far more bytes than a deck takes.
const LONGEST: usize = 10_000;
/// Past so many forks, the first way is taken.
const MOST_FORKS: u32 = 8;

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
        let cards: Vec<_> = groups.filter_map(|group| Some(card_of::<G>(group, rank)?.to_string())).collect();
        let (last, others) = cards.split_last().filter(|(_, others)| !others.is_empty())?;
        Some(format!("`{}` could mean {} or {last}: say which", excerpt(text), others.join(", ")))
    }
}

/// One way of reading a hand.
struct Parser<'a, G: Notation> {
    dialect: Dialect,
    tokens: &'a Tokens,
    /// A bit for each fork, which is set to take the second way.
    way: u32,
    forks: u32,
    at: usize,
    cards: Vec<G::Card>,
    /// The group of the ranks that follow, and how many it has had.
    heading: Option<(Group, usize)>,
    /// The groups that have had a heading, and those of them that had no ranks.
    headed: Vec<Group>,
    voids: Vec<Group>,
    /// Whether the hand began with bare trumps.
    began_bare: bool,
    /// Whether the heading was only the sign of a card, as in `♠R D 8`.
    is_implied: bool,
}

impl<'a, G: Notation> Parser<'a, G> {
    fn new(dialect: Dialect, tokens: &'a Tokens, way: u32) -> Self {
        let (cards, headed, voids) = Default::default();
        Self {
            dialect,
            tokens,
            way,
            forks: 0,
            at: 0,
            cards,
            heading: None,
            headed,
            voids,
            began_bare: false,
            is_implied: false,
        }
    }

    fn fork(&mut self) -> bool {
        self.forks < MOST_FORKS && {
            self.forks += 1;
            self.way >> (self.forks - 1) & 1 == 1
        }
    }

    fn word(&self, ahead: usize) -> &'a str {
        self.tokens.all.get(self.at + ahead).map_or("", |token| &token.word)
    }

    fn suit(&self) -> Option<Suit> {
        self.heading.and_then(|(group, _)| group)
    }

    fn read(&mut self) -> Result<(), String> {
        // Whether each suit comes after its rank, as in `9 ♠ 8 ♠`; and whether ranks are packed, as in `♠ RD82`.
        let (suits_trail, is_packed) = (self.fork(), self.fork());
        let line_of_trumps = self.tokens.line_of_trumps::<G>(self.dialect);
        while let Some(token) = self.tokens.all.get(self.at) {
            if Some(token.line) == line_of_trumps && self.heading.is_none_or(|(_, ranks)| ranks > 0) {
                self.heading = Some((None, 1));
            }
            let is_read = self.rank_and_suit(suits_trail)
                || self.heading(token, suits_trail)
                || self.void(token)
                || self.ranks(token, is_packed)
                || self.bare_trump(token)?
                || self.whole_card(token)
                || self.sign_and_ranks(token);
            if !is_read {
                let advice = self.dialect.how_to_write_a_card::<G>();
                let unknown = || format!("`{}` is not a card: {advice}", excerpt(&token.text));
                return Err(self.dialect.objection::<G>(&token.text, &token.word).unwrap_or_else(unknown));
            }
            self.at += 1;
        }
        // A heading with nothing after it is a void, unless it looks like the suit of the number before it.
        let dangles = self.heading.is_some_and(|(_, ranks)| ranks == 0);
        self.head(None);
        let holds = |group: &Group| self.cards.iter().any(|&card| G::suit_and_rank(card).0 == *group);
        let is_odd = self.voids.iter().flatten().any(|&suit| holds(&Some(suit)));
        if is_odd || dangles && (self.began_bare || self.cards.is_empty()) {
            return Err("a suit has no rank beside it: write each suit's sign before its ranks".to_owned());
        }
        Ok(())
    }

    fn head(&mut self, heading: Option<Group>) {
        if let Some((group, 0)) = std::mem::replace(&mut self.heading, heading.map(|group| (group, 0))) {
            self.voids.push(group);
        }
        self.headed.extend(heading);
        self.is_implied = false;
    }

    fn add(&mut self, cards: impl IntoIterator<Item = G::Card>) -> bool {
        let before = self.cards.len();
        self.cards.extend(cards);
        self.heading.iter_mut().for_each(|(_, ranks)| *ranks += self.cards.len() - before);
        self.cards.len() > before
    }

    /// `roi de pique`, or `R ♠`.
    fn rank_and_suit(&mut self, suits_trail: bool) -> bool {
        let (rank, next) = (self.word(0), self.word(1));
        let (words, suit) = match next {
            "de" | "of" => (2, self.word(2)),
            "datout" => (1, "atout"),
            _ if suits_trail || self.heading.is_none() && number(rank).is_none() => (1, next),
            _ => return false,
        };
        let card = group_named(suit).and_then(|group| card_of::<G>(group, self.dialect.rank::<G>(rank)?));
        card.is_some() && {
            self.at += words;
            self.head(None);
            self.add(card)
        }
    }

    fn heading(&mut self, token: &Token, suits_trail: bool) -> bool {
        let Some(group) = self.dialect.group::<G>(&token.word) else { return false };
        let opens = self.at == 0 || self.tokens.all[self.at - 1].line != token.line;
        let is_heading = match group {
            Some(_) if suits_trail => false,
            _ if group_named(&token.word).is_some() => true,
            Some(_) if self.tokens.has_signs => false,
            // `Ca` is carreau, or the ace of hearts.
            _ if self.dialect.joined::<G>(&token.word).is_some() => token.is_label,
            _ if token.is_label || self.suit().is_none() || self.dialect.rank::<G>(&token.word).is_none() => {
                true
            }
            // An `A` is the ace of a suit, or stands for atouts.
            None => number(self.word(1))
                .is_some_and(|next| next > 10 || opens && self.heading.is_some_and(|it| it.1 > 0)),
            Some(_) if self.tokens.all.last().is_some_and(|last| last.line > 1) => opens,
            Some(_) => !self.headed.contains(&group) && self.fork(),
        };
        is_heading && {
            self.head(Some(group));
            true
        }
    }

    fn void(&mut self, token: &Token) -> bool {
        let is_void = ["coupe", "chicane", "void", "none", "rien", "aucun"].contains(&&*token.word);
        if is_void && self.heading.is_some_and(|(_, ranks)| ranks == 0) {
            self.head(None);
            return true;
        }
        token.word.is_empty()
    }

    /// A rank of the heading's group, or several packed together.
    fn ranks(&mut self, token: &Token, is_packed: bool) -> bool {
        let Some((group, ranks)) = self.heading else { return false };
        let card = self.dialect.rank::<G>(&token.word).and_then(|rank| card_of::<G>(group, rank));
        let may_be_packed = is_packed
            && !self.is_implied
            && (ranks == 0 || number(&token.word).is_none_or(|number| number > 21));
        let packed = || self.dialect.packed::<G>(group.filter(|_| may_be_packed)?, &token.word);
        let cards = card.map(|card| vec![card]).or_else(packed);
        self.add(cards.unwrap_or_default())
    }

    /// Trumps need no heading if they come first, or if they start with a number that no suit has.
    fn bare_trump(&mut self, token: &Token) -> Result<bool, String> {
        let Some((rank, card)) = number(&token.word).zip(card_of::<G>(None, &token.word)) else {
            return Ok(false);
        };
        let is_first = self.headed.is_empty()
            && self.tokens.all.len() > 1
            && self.cards.iter().all(|&card| G::suit_and_rank(card).0.is_none());
        if !has_trumps::<G>() || rank <= 10 && !is_first {
            return Ok(false);
        }
        let follows_a_number = self.suit().is_some() && number(&self.tokens.all[self.at - 1].word).is_some();
        if follows_a_number && number(self.word(1)).is_some_and(|next| next > rank) {
            return Err(format!(
                "it is not clear where the trumps start, before `{rank}`: write T or Atouts there"
            ));
        }
        self.began_bare |= is_first;
        self.head(Some(None));
        Ok(self.add([card]))
    }

    fn whole_card(&mut self, token: &Token) -> bool {
        let named = card_named::<G>(&token.word);
        let Some(card) = named.or_else(|| self.dialect.joined::<G>(&token.word)) else { return false };
        let group = G::suit_and_rank(card).0;
        // Beside signs a `T` is for the trumps, since the clubs have a sign too.
        if self.tokens.has_signs
            && self.dialect == Dialect::French
            && token.word.starts_with('t')
            && token.word.len() < 4
        {
            return false;
        }
        let is_sign_first = group.is_some_and(|suit| token.word.starts_with(suit.symbol()));
        if is_sign_first && !self.headed.contains(&group) {
            self.head(Some(group));
            self.is_implied = true;
        } else if self.heading.is_none_or(|(heading, _)| heading != group) {
            self.head(None);
        }
        self.add([card])
    }

    /// `♠RD82`.
    fn sign_and_ranks(&mut self, token: &Token) -> bool {
        let Some(&suit) = Suit::ALL.iter().find(|suit| token.word.starts_with(suit.symbol())) else {
            return false;
        };
        let cards = self.dialect.packed::<G>(suit, token.word.trim_start_matches(suit.symbol()));
        self.head(Some(Some(suit)));
        self.add(cards.unwrap_or_default())
    }
}
