//! Cards and actions as people write them. Each is rewritten in the engine's one spelling, and parsed by it.

use oudler_engine::{Action, ActionSet, Suit, Unknown};

use crate::text::{excerpt, fold, phrases, tokens};
use crate::{Fault, Notation};

/// The court ranks of a French deck. They count only beside a suit's sign, where `D` is no suit.
const FRENCH_RANKS: &[(&str, &str)] = &[("v", "J"), ("d", "Q"), ("r", "K")];

fn synonym<'a>(synonyms: &[(&str, &'a str)], folded: &str) -> Option<&'a str> {
    synonyms.iter().find(|(other, _)| *other == folded).map(|&(_, name)| name)
}

fn suit_of_sign(text: &str) -> Option<Suit> {
    Suit::ALL.iter().copied().find(|suit| text.chars().eq([suit.symbol()]))
}

/// Every card that the folded `text` could mean.
fn readings<G: Notation>(text: &str) -> Vec<G::Card> {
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
fn card<G: Notation>(text: &str) -> Result<Option<G::Card>, Fault> {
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

fn how_to_write_a_card<G: Notation>() -> String {
    let examples =
        ["HK", "S10", "DC", "CA", "T21", "EX"].into_iter().filter(|card| card.parse::<G::Card>().is_ok());
    format!(
        "a card is a suit (S H D C or ♠ ♥ ♦ ♣) and a rank, as in {}",
        examples.collect::<Vec<_>>().join(" ")
    )
}

/// Reads cards with commas or spaces between them, in their order and with any repeats. A suit's sign
/// or a `T` on its own holds for the ranks that follow it.
///
/// ```
/// use oudler_engine::tarot::Tarot;
///
/// let cards = oudler_records::read_cards::<Tarot>("petit, K♥ 10h ♠ Q A")?;
/// assert_eq!(format!("{cards:?}"), "[T1, HK, H10, SQ, S1]");
/// # Ok::<(), oudler_records::Fault>(())
/// ```
pub fn read_cards<G: Notation>(text: &str) -> Result<Vec<G::Card>, Fault> {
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

fn action<G: Notation>(text: &str) -> Result<Option<G::Action>, Fault> {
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
fn vocabulary<G: Notation>() -> Vec<String> {
    G::Action::all()
        .map(|action| action.to_string())
        .filter(|name| name.starts_with(char::is_lowercase))
        .collect()
}

/// Reads one action.
///
/// ```
/// use oudler_engine::tarot::Tarot;
///
/// assert_eq!(oudler_records::read_action::<Tarot>("Garde sans")?.to_string(), "garde-sans");
/// # Ok::<(), oudler_records::Fault>(())
/// ```
pub fn read_action<G: Notation>(text: &str) -> Result<G::Action, Fault> {
    action::<G>(text)?.ok_or_else(|| {
        let unknown = Unknown::new("action", text, vocabulary::<G>());
        let advice = match unknown.nearest().filter(|_| text.trim().chars().count() > 3) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => how_to_write_a_card::<G>(),
        };
        Fault::Spelling(format!("`{}` is not a card or an action: {advice}", excerpt(text)))
    })
}

/// Reads actions with commas or spaces between them.
pub fn read_actions<G: Notation>(text: &str) -> Result<Vec<G::Action>, Fault> {
    typed_actions::<G>(text, ActionSet::EMPTY)
}

/// Reads a line typed at a prompt, where the verb of the `legal` actions goes without saying: `8♠ 2♦`
/// is two discards.
pub fn typed_actions<G: Notation>(line: &str, legal: ActionSet<G::Action>) -> Result<Vec<G::Action>, Fault> {
    let verb = legal.iter().find_map(|action| Some(action.to_string().split_once(':')?.0.to_owned()));
    let read = |text: &str| match verb.as_ref().map(|verb| action::<G>(&format!("{verb}:{text}"))) {
        Some(Ok(Some(action))) => Ok(action),
        _ => read_action::<G>(text),
    };
    phrases(line, |text| read(text).is_ok()).iter().map(|text| read(text)).collect()
}
