//! What a story needs to know of a game.

use oudler_engine::{Seat, Set};

use crate::record::Notation;

/// A game whose deals can be shown to a person. Every game is one.
pub trait Told: Telling {}

impl<G: Telling> Told for G {}

/// The half of [`Told`] that only this crate calls.
pub trait Telling: Notation {
    /// What was settled before the deal, in a few words.
    fn terms(setup: Self::Setup) -> String;

    /// What has been settled since, a line for each thing.
    fn situation(public: &Self::Public) -> Vec<String>;

    /// Whether `action` belongs to the play, and not to what is said around it.
    fn is_move(action: Self::Action) -> bool;

    fn card_played(action: Self::Action) -> Option<Self::Card>;

    /// The cards on the table, if they are laid in rows.
    fn rows_laid(_: &Self::Public) -> Option<Set<Self::Card>> {
        None
    }

    /// The seat that won the trick of `cards`, which has just been finished, and what it was worth.
    fn trick_won(&self, cards: Set<Self::Card>) -> (Seat, String);

    /// How the scores of a finished deal come about, line by line.
    fn reckoning(&self) -> String;
}
