//! What can go wrong.

use thiserror::Error;

/// The rule that an action breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{reason} (rule: {rule})")]
pub struct Illegal {
    rule: &'static str,
    reason: &'static str,
}

impl Illegal {
    pub(crate) const OVER: Self = Self::new("deal-over", "the deal is over");
    pub(crate) const NOT_HELD: Self = Self::new("own-cards", "the seat does not hold that card");
    pub(crate) const FOLLOW: Self = Self::new("follow-suit", "a seat must follow the suit led if it can");

    pub(crate) const fn new(rule: &'static str, reason: &'static str) -> Self {
        Self { rule, reason }
    }

    pub(crate) const fn phase(reason: &'static str) -> Self {
        Self::new("order-of-play", reason)
    }

    /// The rule's name, such as `follow-suit`.
    pub const fn rule(self) -> &'static str {
        self.rule
    }

    /// The rule in a sentence.
    pub const fn reason(self) -> &'static str {
        self.reason
    }
}

/// Text that is not the exact spelling of a card, an action or another word of the game.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("`{text}` is not {what}")]
pub struct ParseError {
    text: String,
    what: &'static str,
}

impl ParseError {
    pub(crate) fn new(text: &str, what: &'static str) -> Self {
        Self { text: text.to_owned(), what }
    }
}

/// Why some cards and settings do not make a deal.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum DealError {
    /// A setting is out of range.
    #[error("{0}")]
    Setup(String),
    /// There are too few or too many hands.
    #[error("the game has {expected} hands, not {found}")]
    #[expect(missing_docs)]
    Hands { expected: usize, found: usize },
    /// A hand or the chien has the wrong number of cards.
    #[error("{holder} has {found} cards, not {expected}")]
    #[expect(missing_docs)]
    Size { holder: String, expected: usize, found: usize },
    /// These cards were dealt twice.
    #[error("dealt twice: {0}")]
    Doubled(String),
    /// These cards are not in the game's deck.
    #[error("not in this game's deck: {0}")]
    Foreign(String),
    /// No deal gives a seat the hand and the history that it claims.
    #[error("no deal fits this hand and history")]
    Impossible,
}
