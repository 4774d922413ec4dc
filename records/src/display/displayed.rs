//! What a display needs to know of a game.

use oudler_engine::{Seat, Set, Suit};

use crate::Notation;

/// A game whose deals can be shown to a person.
pub trait Displayed: Notation {
    /// A card's suit, unless it is a trump or the Excuse, and its rank as it is written after that.
    fn suit_and_rank(card: Self::Card) -> (Option<Suit>, String);

    /// The card that an action plays, discards, shows or calls.
    fn card_named(action: Self::Action) -> Option<Self::Card>;

    /// The suit that an action names.
    fn suit_named(_: Self::Action) -> Option<Suit> {
        None
    }

    /// What was settled before the deal, in a few words.
    fn terms(setup: Self::Setup) -> String;

    /// What has been settled since, a line for each thing.
    fn situation(public: &Self::Public) -> Vec<String>;

    /// Whether `action` belongs to the play, and not to what is said around it.
    fn is_move(action: Self::Action) -> bool;

    /// The card that an action plays.
    fn card_played(action: Self::Action) -> Option<Self::Card> {
        Self::card_named(action).filter(|_| Self::is_move(action))
    }

    /// The cards on the table, if they are laid in rows.
    fn rows_laid(_: &Self::Public) -> Option<Set<Self::Card>> {
        None
    }

    /// The seat that won the trick of `cards`, which has just been finished, and what it was worth.
    fn trick_won(&self, cards: Set<Self::Card>) -> (Seat, String);

    /// How the scores of a finished deal come about, line by line.
    fn score_sheet(&self) -> String;
}
