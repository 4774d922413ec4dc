//! Actions as people write them. Each is rewritten in the engine's one spelling, and parsed by it.

use std::fmt::Display;

use oudler_engine::{Action, ActionSet, Suit, Unknown};

use super::dialect::Dialect;
use crate::faces::faces;
use crate::text::{excerpt, fold, phrases};
use crate::{Fault, Lang, Notation};

/// The engine's words that the folded `word` may stand for.
fn meanings<G: Notation>(word: &str) -> impl Iterator<Item = &'static str> {
    let is_near = move |other: &str| {
        other.bytes().last() == word.bytes().last() && other.len().abs_diff(word.len()) < 3
    };
    let is_it = move |other: &str| is_near(other) && fold(other) == word;
    let words = G::WORDS.iter().filter(move |(english, french)| is_it(english) || is_it(french));
    let synonyms = G::SYNONYMS.iter().filter(move |(other, _)| *other == word);
    words.map(|&(name, _)| name).chain(synonyms.map(|&(_, name)| name))
}

impl Dialect {
    /// The action that `text` spells, if any.
    pub(crate) fn known_action<G: Notation>(self, text: &str) -> Option<G::Action> {
        if let (false, Ok(action)) = (self.is_french(), text.parse()) {
            return Some(action);
        }
        let word = Some(fold(text)).filter(|word| word.len() < 40)?;
        if word.matches(['♠', '♥', '♦', '♣']).nth(1).is_some() {
            return None;
        }
        let alone = meanings::<G>(&word).flat_map(|name| [name.to_owned(), format!("contract:{name}")]);
        let with_object = |(verb, object): (&str, &str)| {
            meanings::<G>(verb).find_map(|verb| self.completed::<G>(&format!("{verb}:"), object))
        };
        // `trump S` is not `trumps`.
        let parted = text.trim().split_once([':', ' ']).map(|(verb, object)| (fold(verb), fold(object)));
        let card = self.card::<G>(&word).map(|card| card.to_string());
        parted
            .and_then(|(verb, object)| with_object((&verb, &object)))
            .or_else(|| card.into_iter().chain(alone).find_map(|spelled| spelled.parse().ok()))
            .or_else(|| word.char_indices().skip(4).find_map(|(at, _)| with_object(word.split_at(at))))
    }

    /// The action that the engine spells as `start` and then what the folded `word` means.
    fn completed<G: Notation>(self, start: &str, word: &str) -> Option<G::Action> {
        self.objects::<G>(word).iter().find_map(|object| format!("{start}{object}").parse().ok())
    }

    /// What `word` may mean after a verb: a card, a suit, a rank, a seat or another word of the game.
    fn objects<G: Notation>(self, word: &str) -> Vec<String> {
        let ranks = if self == Self::English { Self::Mixed } else { self };
        let (suit, rank) = (self.group::<G>(word).flatten().map(Suit::name), ranks.rank::<G>(word));
        let others = [suit, rank, (word == "1").then_some("A"), word.len().eq(&1).then_some(word)];
        let others = others.into_iter().flatten().chain(meanings::<G>(word).map(|name| -> &str { name }));
        self.card::<G>(word)
            .map(|card| card.to_string())
            .into_iter()
            .chain(others.map(str::to_owned))
            .collect()
    }

    /// Reads one action.
    pub fn action<G: Notation>(self, text: &str) -> Result<G::Action, Fault> {
        self.known_action::<G>(text).ok_or_else(|| {
            let word = fold(text);
            let stranger =
                G::STRANGERS.iter().find(|(name, _)| word.ends_with(name)).map(|&(_, why)| why.to_owned());
            Fault::Spelling(stranger.or_else(|| self.objection::<G>(text, &word)).unwrap_or_else(|| {
                let names = G::Action::all().map(|action| action.to_string());
                let unknown =
                    Unknown::new("action", text, names.filter(|name| name.starts_with(char::is_lowercase)));
                let advice = match unknown.nearest().filter(|_| text.trim().chars().count() > 3) {
                    Some(nearest) => format!("did you mean `{nearest}`?"),
                    None => self.how_to_write_a_card::<G>(),
                };
                format!("`{}` is not a card or an action: {advice}", excerpt(text))
            }))
        })
    }

    /// Reads actions with commas or spaces between them.
    pub fn actions<G: Notation>(self, text: &str) -> Result<Vec<G::Action>, Fault> {
        self.actions_after::<G>("", text)
    }

    /// The same, where `start` goes without saying before each: a verb with its colon, or the trumps' `T`.
    pub(crate) fn actions_after<G: Notation>(self, start: &str, text: &str) -> Result<Vec<G::Action>, Fault> {
        let known = |text: &str| {
            let started = || self.completed::<G>(start, &fold(text));
            (!start.is_empty()).then(started).flatten().or_else(|| self.known_action::<G>(text))
        };
        let read = |text: &String| known(text).map_or_else(|| self.action::<G>(text), Ok);
        // `garde sans chelem` has two readings, unless a comma settles it.
        for clause in text.split([',', ';', '\n']) {
            for pair in phrases(clause, |text| known(text).is_some()).windows(2) {
                let Some((before, word)) = pair[0].rsplit_once(' ') else { continue };
                if known(before).is_some() && known(&format!("{word} {}", pair[1])).is_some() {
                    let phrase = excerpt(&pair.join(" "));
                    return Err(Fault::Spelling(format!(
                        "`{phrase}` needs a comma before or after `{word}`"
                    )));
                }
            }
        }
        phrases(text, |text| known(text).is_some()).iter().map(read).collect()
    }
}

/// Reads one action. Where letters can be English or French, they are English.
///
/// ```
/// use oudler_engine::tarot::Tarot;
///
/// assert_eq!(oudler_records::read_action::<Tarot>("Garde sans")?.to_string(), "garde-sans");
/// # Ok::<(), oudler_records::Fault>(())
/// ```
pub fn read_action<G: Notation>(text: &str) -> Result<G::Action, Fault> {
    let read = |dialect: Dialect| dialect.action::<G>(text);
    Dialect::choose::<G, _>(Lang::English, text, read, |&action, _| faces::<G>([action], Lang::English))
}

/// The one of `contracts` that `text` names, in either language.
pub fn read_contract<G: Notation, C: Copy + Display>(text: &str, contracts: &[C]) -> Result<C, Unknown> {
    let word = fold(text);
    let named = |name| contracts.iter().copied().find(|contract| contract.to_string() == name);
    let found =
        meanings::<G>(&word).chain(meanings::<G>(&format!("{word}s")).collect::<Vec<_>>()).find_map(named);
    found.ok_or_else(|| Unknown::new("contract", text, contracts))
}

/// Reads a line typed at a prompt, where the verb of the `legal` actions goes without saying: `8♠ 2♦`
/// is two discards.
pub fn typed_actions<G: Notation>(
    line: &str,
    legal: ActionSet<G::Action>,
    lang: Lang,
) -> Result<Vec<G::Action>, Fault> {
    let verb = legal.iter().find_map(|action| Some(format!("{}:", action.to_string().split_once(':')?.0)));
    let read = |dialect: Dialect| dialect.actions_after::<G>(verb.as_deref().unwrap_or_default(), line);
    Dialect::choose::<G, _>(lang, line, read, |actions, _| faces::<G>(actions.iter().copied(), lang))
}
