//! Cards and actions as people write them. Each is rewritten in the engine's one spelling, and parsed by it.

use std::fmt::Display;

use oudler_agents::Unknown;
use oudler_engine::{Action, ActionSet, Suit};

use super::{Fault, Recorded, excerpt};

/// The court ranks of a French deck. They count only beside a suit's sign, where `D` is no suit.
const FRENCH_RANKS: &[(&str, &str)] = &[("v", "J"), ("d", "Q"), ("r", "K")];
/// The most words in one action: `garde sans le chien`.
const LONGEST_PHRASE: usize = 4;

/// `text` in lower case with no accents, spaces or punctuation, and with solid suit signs.
pub(crate) fn fold(text: &str) -> String {
    let (mut folded, mut gap) = (String::new(), false);
    for c in text.chars().flat_map(char::to_lowercase) {
        let is_mark = matches!(c, '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}');
        if c.is_whitespace() || is_mark || "-‐‑–—_:.'’".contains(c) {
            gap = true;
            continue;
        }
        // `T1 2` is not `T12`.
        if std::mem::take(&mut gap) && c.is_ascii_digit() && folded.ends_with(|c: char| c.is_ascii_digit()) {
            folded.push(' ');
        }
        folded.push(match c {
            'é' | 'è' | 'ê' => 'e',
            '♤' => '♠',
            '♡' | '❤' => '♥',
            '♢' => '♦',
            '♧' => '♣',
            // Full-width letters and digits stand at a fixed distance from their ASCII twins.
            '０'..='ｚ' => char::from((u32::from(c) - 0xFEE0) as u8),
            _ => c,
        });
    }
    folded
}

/// The one of `choices` that `text` names.
pub(crate) fn choice<T: Copy + Display>(what: &str, text: &str, choices: &[T]) -> Result<T, Fault> {
    let folded = fold(text);
    let found = choices.iter().copied().find(|choice| fold(&choice.to_string()) == folded);
    Ok(found.ok_or_else(|| Unknown::new(what, text, choices))?)
}

fn synonym<'a>(synonyms: &[(&str, &'a str)], folded: &str) -> Option<&'a str> {
    synonyms.iter().find(|(other, _)| *other == folded).map(|&(_, name)| name)
}

fn suit_of_sign(text: &str) -> Option<Suit> {
    Suit::ALL.iter().copied().find(|suit| text.chars().eq([suit.symbol()]))
}

/// Every card that the folded `text` could mean.
fn readings<G: Recorded>(text: &str) -> Vec<G::Card> {
    if let Ok(card) = synonym(G::SYNONYMS, text).unwrap_or(text).to_uppercase().parse() {
        return vec![card];
    }
    let plain = |suit: Suit, rank: &str| {
        format!("{suit}{}", synonym(G::RANK_SYNONYMS, rank).unwrap_or(rank)).to_uppercase().parse().ok()
    };
    let suited = |suit: &str, rank: &str| match suit_of_sign(suit) {
        Some(suit) => plain(suit, synonym(FRENCH_RANKS, rank).unwrap_or(rank)),
        None => plain(suit.to_uppercase().parse().ok()?, rank),
    };
    let cuts = text.char_indices().skip(1).take(2).map(|(at, _)| text.split_at(at));
    let mut cards: Vec<_> = cuts.flat_map(|(a, b)| [suited(a, b), suited(b, a)]).flatten().collect();
    if cards.is_empty() {
        // A rank alone may be of any suit, or a trump. So may `7T`, whose letter could be for trèfle.
        let rank = text.strip_suffix('t').filter(|rank| !rank.is_empty()).unwrap_or(text);
        cards.extend(Suit::ALL.iter().filter_map(|&suit| plain(suit, rank)));
        cards.extend(format!("T{rank}").parse::<G::Card>());
    }
    cards.dedup();
    cards
}

/// The card that `text` spells, if any, or an error if it could be several.
fn card<G: Recorded>(text: &str) -> Result<Option<G::Card>, Fault> {
    if let Ok(card) = text.parse() {
        return Ok(Some(card));
    }
    match &readings::<G>(&fold(text))[..] {
        [] => Ok(None),
        [card] => Ok(Some(*card)),
        [others @ .., last] => {
            let others = others.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
            Err(Fault::Spelling(format!("`{}` could mean {others} or {last}: say which", excerpt(text))))
        }
    }
}

fn how_to_write_a_card<G: Recorded>() -> String {
    let examples =
        ["HK", "S10", "DC", "CA", "T21", "EX"].into_iter().filter(|card| card.parse::<G::Card>().is_ok());
    format!(
        "a card is a suit (S H D C or ♠ ♥ ♦ ♣) and a rank, as in {}",
        examples.collect::<Vec<_>>().join(" ")
    )
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;|/".contains(c)).filter(|token| !fold(token).is_empty())
}

/// Reads cards with commas or spaces between them, in their order and with any repeats. A suit's sign
/// or a `T` on its own holds for the ranks that follow it.
///
/// ```
/// use oudler::engine::tarot::Tarot;
///
/// let cards = oudler::record::read_cards::<Tarot>("petit, K♥ 10h ♠ Q A")?;
/// assert_eq!(format!("{cards:?}"), "[T1, HK, H10, SQ, S1]");
/// # Ok::<(), oudler::record::Fault>(())
/// ```
pub fn read_cards<G: Recorded>(text: &str) -> Result<Vec<G::Card>, Fault> {
    if let Ok(Some(card)) = card::<G>(text) {
        return Ok(vec![card]);
    }
    let is_sign = |token: &str| suit_of_sign(&fold(token)).is_some();
    let (mut tokens, mut cards, mut heading) = (tokens(text).peekable(), Vec::new(), None);
    while let Some(token) = tokens.next() {
        if let Some(Ok(Some(card))) = heading.map(|heading| card::<G>(&format!("{heading}{token}"))) {
            cards.push(card);
        } else if is_sign(token) || fold(token) == "t" {
            heading = Some(token);
        } else {
            let sign = tokens.next_if(|next| heading.is_none() && is_sign(next) && card::<G>(token).is_err());
            let unknown = || {
                Fault::Spelling(format!("`{}` is not a card: {}", excerpt(token), how_to_write_a_card::<G>()))
            };
            cards.push(card::<G>(&[token, sign.unwrap_or_default()].concat())?.ok_or_else(unknown)?);
            heading = None;
        }
    }
    Ok(cards)
}

fn action<G: Recorded>(text: &str) -> Result<Option<G::Action>, Fault> {
    if let Ok(action) = text.parse() {
        return Ok(Some(action));
    }
    if let Some(card) = card::<G>(text)? {
        return Ok(card.to_string().parse().ok());
    }
    let folded = fold(text);
    if let Some(name) = synonym(G::SYNONYMS, &folded) {
        return Ok(name.parse().ok());
    }
    let names = vocabulary::<G>();
    if let Some(name) = names.iter().find(|name| fold(name) == folded) {
        return Ok(name.parse().ok());
    }
    let verb =
        names.iter().filter_map(|name| Some(name.split_once(':')?.0)).find(|verb| folded.starts_with(verb));
    let Some(verb) = verb else { return Ok(None) };
    let object = &folded[verb.len()..];
    let word = suit_of_sign(object).map(Suit::name).or(synonym(G::RANK_SYNONYMS, object));
    if let Some(action) = word.and_then(|word| format!("{verb}:{word}").parse().ok()) {
        return Ok(Some(action));
    }
    Ok(card::<G>(object)?.and_then(|card| format!("{verb}:{card}").parse().ok()))
}

/// Every action but the playing of a card.
fn vocabulary<G: Recorded>() -> Vec<String> {
    G::Action::all()
        .map(|action| action.to_string())
        .filter(|name| name.starts_with(char::is_lowercase))
        .collect()
}

/// Reads one action.
///
/// ```
/// use oudler::engine::tarot::Tarot;
///
/// assert_eq!(oudler::record::read_action::<Tarot>("Garde sans")?.to_string(), "garde-sans");
/// # Ok::<(), oudler::record::Fault>(())
/// ```
pub fn read_action<G: Recorded>(text: &str) -> Result<G::Action, Fault> {
    action::<G>(text)?.ok_or_else(|| {
        let unknown = Unknown::new("action", text, vocabulary::<G>());
        let advice = match unknown.nearest().filter(|_| text.trim().chars().count() > 3) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => how_to_write_a_card::<G>(),
        };
        Fault::Spelling(format!("`{}` is not a card or an action: {advice}", excerpt(text)))
    })
}

/// Cuts `text` into the longest runs of words that `is_known` accepts, and else into single words.
pub(super) fn phrases(text: &str, is_known: impl Fn(&str) -> bool) -> Vec<String> {
    let mut phrases = Vec::new();
    for clause in text.split([',', ';', '\n']) {
        let mut words = &tokens(clause).collect::<Vec<_>>()[..];
        while !words.is_empty() {
            let longest =
                (2..=words.len().min(LONGEST_PHRASE)).rfind(|&len| is_known(&words[..len].join(" ")));
            let (phrase, rest) = words.split_at(longest.unwrap_or(1));
            phrases.push(phrase.join(" "));
            words = rest;
        }
    }
    phrases
}

/// Reads actions with commas or spaces between them.
pub(crate) fn read_actions<G: Recorded>(text: &str) -> Result<Vec<G::Action>, Fault> {
    typed_actions::<G>(text, ActionSet::EMPTY)
}

/// Reads a line typed at a prompt, where the verb of the `legal` actions goes without saying: `8♠ 2♦`
/// is two discards.
pub(crate) fn typed_actions<G: Recorded>(
    line: &str,
    legal: ActionSet<G::Action>,
) -> Result<Vec<G::Action>, Fault> {
    let verb = legal.iter().find_map(|action| Some(action.to_string().split_once(':')?.0.to_owned()));
    let read = |text: &str| match verb.as_ref().map(|verb| action::<G>(&format!("{verb}:{text}"))) {
        Some(Ok(Some(action))) => Ok(action),
        _ => read_action::<G>(text),
    };
    phrases(line, |text| read(text).is_ok()).iter().map(|text| read(text)).collect()
}
