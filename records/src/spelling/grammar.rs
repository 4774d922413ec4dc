//! The grammar of a written hand.
//!
//! A hand is a run of whole cards (`HK`, `roi de pique`), and of headings (`♠`, `Atouts:`) with their ranks after
//! them. A few things can be taken in two ways, and each of those is a fork.

use oudler_engine::{Element, Suit};

use super::dialect::{Dialect, Group, card_named, card_of, group_named, has_trumps, number};
use super::tokens::{Token, Tokens, is_sign};
use crate::Notation;
use crate::text::excerpt;

/// Past so many forks, the first way is taken.
const MOST_FORKS: u32 = 8;
/// The cards of Tarot's smallest hand, which nearly always has a trump.
const HAND: usize = 15;
const NO_START: &str = "it is not clear where the trumps start: write T or Atouts before them";

/// One way of reading a hand.
pub(super) struct Parser<'a, G: Notation> {
    dialect: Dialect,
    tokens: &'a Tokens,
    /// A bit for each fork, which is set to take the second way.
    way: u32,
    pub(super) forks: u32,
    pub(super) at: usize,
    pub(super) cards: Vec<G::Card>,
    /// The group of the ranks that follow, and how many it has had.
    heading: Option<(Group, usize)>,
    /// The groups that have had a heading, and those of them that had no ranks.
    headed: Vec<Group>,
    voids: Vec<Group>,
    /// Whether the hand began with bare trumps.
    began_bare: bool,
    /// Whether the heading was only the sign of a card, as in `♠R D 8`.
    is_implied: bool,
    /// Whether anything but their numbers told the trumps from the other cards.
    has_marked_trumps: bool,
    /// The groups whose ranks were neither rising nor falling, and those that took a letter for a rank at a fork.
    unsorted: Vec<Group>,
    doubtful: Vec<Group>,
}

impl<'a, G: Notation> Parser<'a, G> {
    pub(super) fn new(dialect: Dialect, tokens: &'a Tokens, way: u32) -> Self {
        let (cards, headed, voids, unsorted, doubtful) = Default::default();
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
            has_marked_trumps: false,
            unsorted,
            doubtful,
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

    pub(super) fn read(&mut self) -> Result<(), String> {
        // Whether each suit comes after its rank, as in `9 ♠ 8 ♠`; and whether ranks are packed, as in `♠ RD82`.
        let (suits_trail, is_packed) = (self.fork(), self.fork());
        let line_of_trumps = self.tokens.line_of_trumps::<G>(self.dialect);
        while let Some(token) = self.tokens.all.get(self.at) {
            let follows_a_dash = self.at > 0 && self.tokens.all[self.at - 1].word.is_empty();
            if Some(token.line) == line_of_trumps
                && (follows_a_dash || self.heading.is_none_or(|(_, ranks)| ranks > 0))
            {
                if self.heading.is_none_or(|(group, _)| group.is_some()) {
                    self.head(Some(None));
                }
                self.has_marked_trumps = true;
            }
            let is_read = self.rank_and_suit(suits_trail)
                || self.heading(token, suits_trail)
                || self.void(token)
                || self.ranks(token, is_packed)
                || self.bare_trump(token)?
                || self.whole_card(token)
                || self.suit_and_ranks(token);
            if !is_read {
                let advice = self.dialect.how_to_write_a_card::<G>();
                let unknown = || format!("`{}` is not a card: {advice}", excerpt(&token.text));
                return Err(self.dialect.objection::<G>(&token.text, &token.word).unwrap_or_else(unknown));
            }
            self.at += 1;
        }
        self.finish()
    }

    /// People sort each suit, so ranks out of order are a sign that two groups have run together.
    fn finish(&mut self) -> Result<(), String> {
        let dangles = self.heading.is_some_and(|(_, ranks)| ranks == 0) && self.cards.is_empty();
        self.head(None);
        let holds = |group: &Group| self.cards.iter().any(|&card| G::suit_and_rank(card).0 == *group);
        let is_odd = self.voids.iter().flatten().any(|&suit| holds(&Some(suit)));
        let last_suit = self.headed.iter().rfind(|group| group.is_some());
        let may_hide_trumps = has_trumps::<G>() && self.cards.len() >= HAND && !self.has_marked_trumps;
        if is_odd
            || dangles
            || last_suit.is_some_and(|suit| self.voids.contains(suit)) && self.may_be_shifted()
        {
            Err("a suit has no rank beside it: write each suit's sign before its ranks".to_owned())
        } else if self.doubtful.iter().any(|group| self.unsorted.contains(group)) {
            Err("it is not clear where each suit starts: put a `/` between them".to_owned())
        } else if may_hide_trumps && last_suit.is_some_and(|suit| self.unsorted.contains(suit)) {
            Err(NO_START.to_owned())
        } else {
            Ok(())
        }
    }

    /// Whether a last suit with no ranks may mean that each suit stands after its own, and not that it is a void.
    fn may_be_shifted(&self) -> bool {
        let (all, is_suit) =
            (&self.tokens.all, |token: &Token| matches!(self.dialect.group::<G>(&token.word), Some(Some(_))));
        let Some(first) = all.iter().position(is_suit).filter(|&first| first > 0) else { return false };
        let is_marked =
            |place: usize| all.get(place + 1).is_some_and(|next| next.word.is_empty() || is_void(next));
        let follows_a_rank =
            self.tokens.goes_on(first - 1) && number(&all[first - 1].word).is_none_or(|rank| rank <= 10);
        let has_void_mark = all.iter().rposition(is_suit).is_some_and(is_marked) && !is_marked(first);
        let is_usual =
            all[first].word.starts_with(is_sign) && !self.began_bare && !self.unsorted.contains(&None);
        follows_a_rank && card_named::<G>(&all[first - 1].word).is_none() && !has_void_mark && !is_usual
    }

    /// Whether the cards under the heading only rise, and whether they only fall. An ace or the Excuse fits anywhere.
    fn order(&self) -> [bool; 2] {
        let cards = &self.cards[self.cards.len() - self.heading.map_or(0, |(_, ranks)| ranks)..];
        let has_place = |card: &&G::Card| !["1", "A", "EX"].contains(&&*G::suit_and_rank(**card).1);
        let places: Vec<_> = cards.iter().filter(has_place).map(|card| card.index()).collect();
        [places.is_sorted(), places.iter().rev().is_sorted()]
    }

    fn head(&mut self, heading: Option<Group>) {
        let is_sorted = self.order().contains(&true);
        match std::mem::replace(&mut self.heading, heading.map(|group| (group, 0))) {
            Some((group, 0)) => self.voids.push(group),
            Some((group, _)) if !is_sorted => self.unsorted.push(group),
            _ => {}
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
            self.has_marked_trumps |= group_named(suit) == Some(None);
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
            // Beside the letters of the other suits, `T` is for the clubs.
            Some(_) if self.tokens.has_signs || self.dialect == Dialect::FrenchWithT => false,
            // A letter that ends a line of ranks is their suit, and no heading.
            Some(_) if !opens && !self.tokens.goes_on(self.at) && self.at + 1 < self.tokens.all.len() => {
                false
            }
            // `Ca` is carreau, or the ace of hearts.
            Some(suit) if self.dialect.joined::<G>(&token.word).is_some() => {
                let has_ranks =
                    self.dialect.packed::<G>(suit, self.word(1)).is_some() || self.word(1) == "cav";
                let is_card = number(self.word(1)).is_some_and(|next| (11..=21).contains(&next))
                    || self.dialect.joined::<G>(self.word(1)).is_some();
                token.is_label || self.tokens.goes_on(self.at) && has_ranks && !is_card
            }
            _ if token.is_label || self.suit().is_none() || self.dialect.rank::<G>(&token.word).is_none() => {
                true
            }
            // An `A` is the ace of a suit, or stands for atouts.
            None => number(self.word(1))
                .filter(|_| opens || self.tokens.goes_on(self.at))
                .is_some_and(|next| next > 10 || opens && self.heading.is_some_and(|it| it.1 > 0)),
            Some(_) if self.tokens.all.last().is_some_and(|last| last.line > 1) => opens,
            Some(_) if self.headed.contains(&group) => false,
            Some(_) => {
                self.doubtful.extend(self.suit().map(Some));
                self.fork() && self.doubtful.pop().is_some()
            }
        };
        is_heading && {
            self.has_marked_trumps |= group.is_none();
            self.head(Some(group));
            true
        }
    }

    fn void(&mut self, token: &Token) -> bool {
        if is_void(token) && self.heading.is_some_and(|(_, ranks)| ranks == 0) {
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
        if follows_a_number && (number(self.word(1)).is_some_and(|next| next > rank) || !self.order()[1]) {
            return Err(NO_START.to_owned());
        }
        self.began_bare |= is_first;
        self.has_marked_trumps |= is_first;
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
        self.has_marked_trumps |= group.is_none() && named.is_none();
        let is_sign_first = group.is_some_and(|suit| token.word.starts_with(suit.symbol()));
        if is_sign_first && !self.headed.contains(&group) {
            self.head(Some(group));
            self.is_implied = true;
        } else if self.heading.is_none_or(|(heading, _)| heading != group) {
            self.head(None);
        }
        self.add([card])
    }

    /// `♠RD82`, or `SAKJ94`. After a letter, `12` is more likely a slip than two ranks.
    fn suit_and_ranks(&mut self, token: &Token) -> bool {
        let (first, ranks) = token.word.split_at(token.word.chars().next().map_or(0, char::len_utf8));
        let may_be_letter = !self.tokens.has_signs && number(ranks).is_none_or(|number| number > 21);
        let letter = || self.dialect.letter::<G>(first).filter(|_| may_be_letter);
        let Some(Some(suit)) = group_named(first).or_else(letter) else { return false };
        self.head(Some(Some(suit)));
        self.is_implied = group_named(first).is_none();
        self.add(self.dialect.packed::<G>(suit, ranks).unwrap_or_default())
    }
}

fn is_void(token: &Token) -> bool {
    ["coupe", "chicane", "void", "none", "rien", "aucun"].contains(&&*token.word)
}
