//! Cutting a written hand into words.

use oudler_engine::Suit;

use super::dialect::{Dialect, card_named, group_named, has_trumps, number};
use crate::Notation;
use crate::text::{JOINERS, fold, plain};

pub(super) struct Token {
    /// As it was typed.
    pub(super) text: String,
    /// Folded. A dash is empty.
    pub(super) word: String,
    /// Whether a `:` or a `=` follows it.
    pub(super) is_label: bool,
    /// The number of its line. A `/`, a `;` or a `|` ends a line too, and so does a comma unless commas part the ranks.
    pub(super) line: usize,
}

pub(super) struct Tokens {
    pub(super) all: Vec<Token>,
    /// Whether any suit is written by its sign or its name.
    pub(super) has_signs: bool,
}

pub(super) fn is_sign(c: char) -> bool {
    Suit::ALL.iter().any(|suit| suit.symbol() == plain(c))
}

impl Tokens {
    pub(super) fn new<G: Notation>(text: &str, dialect: Dialect) -> Self {
        let (text, mut chunks) = (&dotted::<G>(text), Vec::new());
        let has_spaced_ranks = text.split([',', '\n']).any(|part| {
            Vec::from_iter(part.split([' ', '-']).filter(|word| !word.is_empty()))
                .windows(2)
                .any(|pair| pair.iter().all(|it| number(it).is_some()))
        });
        for (line, text) in text.split(|c| "\n\r/;|".contains(c) || c == ',' && has_spaced_ranks).enumerate()
        {
            for text in text.split_inclusive([':', '=']) {
                let words = text.split(|c: char| c.is_whitespace() || ",:=[](){}\"«»".contains(c));
                let words = words.filter(|word| !word.is_empty()).flat_map(cut::<G>);
                chunks.extend(words.map(|word| (word, false, line)));
                if let Some((_, is_label, _)) = chunks.last_mut() {
                    *is_label |= text.ends_with([':', '=']);
                }
            }
        }
        let names_a_suit = |part: &str| matches!(group_named(&fold(part)), Some(Some(_)));
        let has_signs =
            text.contains(is_sign) || chunks.iter().any(|(text, ..)| parts(text).any(names_a_suit));
        let mut all = Vec::new();
        for (text, is_label, line) in chunks {
            // `H-10` is one card, but after a sign `D-10` is two ranks.
            let are_ranks = has_signs && parts(&text).all(|part| dialect.rank::<G>(&fold(part)).is_some());
            let is_whole =
                parts(&text).count() < 2 || dialect.card::<G>(&fold(&text)).is_some() && !are_ranks;
            for text in if is_whole { vec![&*text] } else { parts(&text).collect() } {
                all.push(Token { text: text.to_owned(), word: fold(text), is_label, line });
            }
        }
        if all.last().is_some_and(|last| last.line > 0) {
            all.chunk_by_mut(|a, b| a.line == b.line).for_each(|line| put_suit_first::<G>(line, dialect));
        }
        Self { all, has_signs }
    }

    /// Whether the token after the one at `place` is on its line.
    pub(super) fn goes_on(&self, place: usize) -> bool {
        self.all.get(place + 1).is_some_and(|next| next.line == self.all[place].line)
    }

    /// The one line that has only bare numbers, and perhaps the petit and the Excuse, in a hand whose trumps are
    /// nowhere else.
    pub(super) fn line_of_trumps<G: Notation>(&self, dialect: Dialect) -> Option<usize> {
        let is_bare = |token: &Token| number(&token.word).is_some() || card_named::<G>(&token.word).is_some();
        let is_trump = |token: &Token| {
            let is_letter_for_ace = token.word == "a" && !token.is_label;
            let card = dialect.joined::<G>(&token.word);
            dialect.group::<G>(&token.word) == Some(None) && !is_letter_for_ace
                || card.is_some_and(|card| G::suit_and_rank(card).0.is_none())
        };
        let lines = self.all.chunk_by(|a, b| a.line == b.line);
        let mut bare =
            lines.filter(|line| line.iter().all(is_bare) && line.iter().any(|it| number(&it.word).is_some()));
        let (line, starts_bare) =
            (bare.next()?[0].line, is_bare(&self.all[0]) && number(&self.all[0].word).is_some());
        let is_alone = bare.next().is_none() && !starts_bare && !self.all.iter().any(is_trump);
        (is_alone && has_trumps::<G>()).then_some(line)
    }
}

/// Turns a line such as `V 8 5 de pique` into `pique V 8 5`.
fn put_suit_first<G: Notation>(line: &mut [Token], dialect: Dialect) {
    let is_link = |token: &Token| ["de", "of"].contains(&&*token.word);
    let is_rank = |token: &Token| dialect.rank::<G>(&token.word).is_some() || is_link(token);
    if let [ranks @ .., suit] = line
        && group_named(&suit.word).is_some()
        && !suit.is_label
        && ranks.iter().all(is_rank)
    {
        ranks.iter_mut().filter(|token| is_link(token)).for_each(|link| link.word.clear());
        line.rotate_right(1);
    }
}

/// The bridge form with spaces, `AKJ94 832 A7 Q98`, gets its dots.
fn dotted<G: Notation>(text: &str) -> String {
    let suits: Vec<_> = text.split_whitespace().collect();
    let cards = suits.iter().map(|ranks| Dialect::English.packed::<G>(Suit::Spades, &fold(ranks)));
    let is_bridge = suits.len() == 4 && cards.map(|it| Some(it?.len())).sum::<Option<usize>>() == Some(13);
    if is_bridge && !has_trumps::<G>() { suits.join(".") } else { text.to_owned() }
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| JOINERS.contains(c)).filter(|part| !part.is_empty())
}

/// Parts a word that has several suits in it: `♠RD♥82`, `R♠D♥`, or the bridge form `AK9.832..Q7`.
fn cut<G: Notation>(word: &str) -> Vec<String> {
    if word.matches('.').count() == 3 && !word.contains(is_sign) && !has_trumps::<G>() {
        let suits = Suit::ALL.iter().zip(word.split('.')).filter(|(_, ranks)| !fold(ranks).is_empty());
        return suits.map(|(suit, ranks)| format!("{}{ranks}", suit.symbol())).collect();
    } else if word.matches(is_sign).count() < 2 {
        return vec![word.to_owned()];
    } else if !word.starts_with(is_sign) {
        return word.split_inclusive(is_sign).map(str::to_owned).collect();
    }
    let signs = word.matches(is_sign).zip(word.split(is_sign).skip(1));
    signs.map(|(sign, ranks)| format!("{sign}{ranks}")).collect()
}
