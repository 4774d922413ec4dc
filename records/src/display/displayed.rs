//! What a display needs to know of a game.

use oudler_engine::{Seat, Set};

use crate::{Lang, Notation};

/// A game whose deals can be shown to a person.
pub trait Displayed: Notation {
    /// What was settled before the deal, in a few words.
    fn terms(setup: Self::Setup, lang: Lang) -> String;

    /// The rest of that, as lines of a score sheet.
    fn small_print(_: Self::Setup, _: Lang) -> Vec<String> {
        Vec::new()
    }

    /// What has been settled since, a line for each thing.
    fn situation(public: &Self::Public, lang: Lang) -> Vec<String>;

    /// The seat that won the trick of `cards`, which has just been finished, and what it was worth.
    fn trick_won(&self, cards: Set<Self::Card>) -> (Seat, String);

    /// How the scores of a finished deal come about, line by line.
    fn score_sheet(&self, lang: Lang) -> String;
}
