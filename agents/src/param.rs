//! The named, tunable settings of a bot.

use std::fmt;

use crate::{SpecError, Unknown};

/// The values that a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    /// A whole number from the first bound to the second.
    Integer(i32, i32),
    /// A number from the first bound to the second.
    Real(f64, f64),
    /// One of these words.
    Choice(&'static [&'static str]),
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(min, max) => write!(f, "a whole number from {min} to {max}"),
            Self::Real(min, max) => write!(f, "a number from {min} to {max}"),
            Self::Choice(words) => write!(f, "one of {}", words.join(", ")),
        }
    }
}

/// One parameter of a bot, with its value. It displays as that value.
#[derive(Clone, Debug, PartialEq)]
pub struct Param {
    name: &'static str,
    meaning: &'static str,
    kind: Kind,
    /// For a choice, the word's position.
    value: f64,
    /// Whether the value was asked for, and so outranks a preset.
    given: bool,
}

impl Param {
    pub(crate) fn integer(name: &'static str, value: i32, range: (i32, i32), meaning: &'static str) -> Self {
        Self { name, meaning, kind: Kind::Integer(range.0, range.1), value: value.into(), given: false }
    }

    pub(crate) fn real(name: &'static str, value: f64, range: (f64, f64), meaning: &'static str) -> Self {
        Self { name, meaning, kind: Kind::Real(range.0, range.1), value, given: false }
    }

    /// The first word is the default.
    pub(crate) fn choice(name: &'static str, words: &'static [&'static str], meaning: &'static str) -> Self {
        Self { name, meaning, kind: Kind::Choice(words), value: 0.0, given: false }
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in a line.
    pub fn meaning(&self) -> &'static str {
        self.meaning
    }

    /// The values that it takes.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its value, unless it is a choice.
    pub fn number(&self) -> Option<f64> {
        self.word().is_none().then_some(self.value)
    }

    /// Its value, if it is a choice.
    pub fn word(&self) -> Option<&'static str> {
        if let Kind::Choice(words) = self.kind { words.get(self.value as usize).copied() } else { None }
    }

    pub(crate) fn set(&mut self, text: &str) -> Result<(), SpecError> {
        let number = text.parse::<f64>().ok();
        let value = match self.kind {
            Kind::Integer(min, max) => {
                number.filter(|n| n.fract() == 0.0 && (min.into()..=max.into()).contains(n))
            }
            Kind::Real(min, max) => number.filter(|n| (min..=max).contains(n)),
            Kind::Choice(words) => {
                let position = words.iter().position(|word| word.eq_ignore_ascii_case(text));
                Some(position.ok_or_else(|| Unknown::new(self.name, text, words))? as f64)
            }
        };
        let refused = || SpecError::Value { name: self.name, given: text.to_owned(), expected: self.kind };
        // Adding zero turns −0 into 0, so that equal bots are spelled alike.
        (self.value, self.given) = (value.ok_or_else(refused)? + 0.0, true);
        Ok(())
    }
}

impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.word() {
            Some(word) => f.pad(word),
            None => self.value.fmt(f),
        }
    }
}

/// A bot's parameters, as its own code reads them. Asking for one that it did not declare is a bug.
#[derive(Clone, Debug, PartialEq)]
pub struct Params(pub(crate) Vec<Param>);

impl Params {
    fn find(&self, name: &str) -> Option<&Param> {
        self.0.iter().find(|param| param.name == name)
    }

    pub(crate) fn real(&self, name: &str) -> f64 {
        self.optional(name).expect("a bot reads only the parameters that it declares")
    }

    pub(crate) fn integer(&self, name: &str) -> i32 {
        self.real(name) as i32
    }

    /// Whether it has the choice `name`, set to `word`.
    pub(crate) fn is(&self, name: &str, word: &str) -> bool {
        self.find(name).is_some_and(|param| param.word() == Some(word))
    }

    /// The number `name`, which only some bots have.
    pub(crate) fn optional(&self, name: &str) -> Option<f64> {
        self.find(name).map(|param| param.value)
    }

    /// Gives `name` this value, unless it was given one by name.
    pub(crate) fn preset(&mut self, name: &str, value: impl fmt::Display) {
        for param in self.0.iter_mut().filter(|param| param.name == name && !param.given) {
            param.set(&value.to_string()).expect("a preset is in range");
            param.given = false;
        }
    }
}
