//! What can be wrong with a record.

use std::{fmt, io};

use oudler_engine::{DealError, Illegal, ScoringError, Unknown};
use thiserror::Error;

/// What is wrong with a record, a request, or some cards or actions as they were typed.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum Fault {
    /// The input could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is not a JSON object, a score sheet or a file of scoring, or is too long.
    #[error("{0}")]
    Syntax(String),
    /// A key that has no default is absent.
    #[error("`{0}` is missing")]
    Missing(&'static str),
    /// A key holds the wrong kind of value.
    #[error("`{key}` must be {expected}")]
    #[expect(missing_docs)]
    Shape { key: &'static str, expected: String },
    /// No such game, contract or set of rules.
    #[error(transparent)]
    Unknown(#[from] Unknown),
    /// Text that spells no card or action, or more than one.
    #[error("{0}")]
    Spelling(String),
    /// Cards that are doubled, missing or foreign to the deck.
    #[error("{0}")]
    Cards(String),
    /// The settings make no deal.
    #[error(transparent)]
    Deal(#[from] DealError),
    /// An action breaks a rule.
    #[error(transparent)]
    Illegal(#[from] Illegal),
    /// The scores that were written down are not the deal's.
    #[error("{0}")]
    Scores(String),
    /// A key or a value of house scoring is wrong.
    #[error(transparent)]
    Scoring(#[from] ScoringError),
    /// A fault in one part of the input.
    #[error("{place}: {fault}")]
    #[expect(missing_docs)]
    In { place: String, fault: Box<Fault> },
}

impl Fault {
    /// `key` must be `expected`.
    #[doc(hidden)]
    pub fn shape(key: &'static str, expected: impl fmt::Display) -> Self {
        Self::Shape { key, expected: expected.to_string() }
    }

    /// Whether some word could not be read.
    pub(crate) fn is_spelling(&self) -> bool {
        match self {
            Self::In { fault, .. } => fault.is_spelling(),
            _ => matches!(self, Self::Spelling(_)),
        }
    }

    /// This fault, in `place`.
    #[doc(hidden)]
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self::In { place: place.to_string(), fault: Box::new(self) }
    }
}

/// Where a record stands in its file.
#[derive(Clone, Debug)]
pub(crate) struct Location {
    pub(crate) number: u64,
    pub(crate) line: u64,
    pub(crate) name: Option<String>,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.as_ref().map_or(String::new(), |name| format!("\"{name}\", "));
        write!(f, "record {} ({name}line {})", self.number, self.line)
    }
}

/// A [`Fault`], and the record that has it.
#[derive(Debug, Error)]
#[error("{place}: {fault}")]
pub struct RecordError {
    pub(crate) place: Location,
    pub(crate) fault: Fault,
}

impl RecordError {
    /// What is wrong.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }
}
