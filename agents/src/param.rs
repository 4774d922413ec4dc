//! The named, tunable settings of a bot.

use std::any::Any;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use oudler_engine::Unknown;
use thiserror::Error;

use crate::file::{Contents, FileKind, FileSlot};

/// Why some text names no built-in bot.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum SpecError {
    /// No such bot, parameter or choice.
    #[error(transparent)]
    Unknown(#[from] Unknown),
    /// A number that is not one, or is out of range.
    #[error("`{name}` takes {expected}, not `{given}`")]
    #[expect(missing_docs)]
    Value { name: &'static str, given: String, expected: Kind },
    /// A setting with no `=`.
    #[error("`{0}` is not a setting: write NAME=VALUE, with commas between settings")]
    Syntax(String),
    /// A bot within a bot lacks its brackets, or they do not match.
    #[error("{0}")]
    Brackets(String),
    /// A parameter was set twice.
    #[error("`{0}` is set twice")]
    Repeated(&'static str),
    /// The file that a parameter names cannot be used.
    #[error("`{name}` cannot use {path}: {fault}")]
    #[expect(missing_docs)]
    File { name: &'static str, path: String, fault: String },
}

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
    /// The path of a file, which is read and checked as soon as it is named. It is spelled back as
    /// `PATH@HASH`, and in that form no file with other contents will do. A shipped network is spelled `HASH`.
    File,
    /// Another bot, in brackets if it has parameters.
    Bot,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(min, max) => write!(f, "a whole number from {min} to {max}"),
            Self::Real(min, max) => write!(f, "a number from {min} to {max}"),
            Self::Choice(words) => write!(f, "one of {}", words.join(", ")),
            Self::File => write!(f, "the path of a file"),
            Self::Bot => write!(f, "a bot, in [brackets] if it has parameters"),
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
    /// For a file, what it must hold and which one was named.
    file: Option<FileSlot>,
    /// For a bot, its spec.
    bot: String,
    /// Whether the value was asked for, and so outranks a preset.
    given: bool,
    /// If the first release lacked it, the value that plays as that release did.
    former: Option<&'static str>,
}

impl Param {
    fn new(name: &'static str, kind: Kind, value: f64, meaning: &'static str) -> Self {
        Self { name, meaning, kind, value, file: None, bot: String::new(), given: false, former: None }
    }

    pub(crate) fn integer(name: &'static str, value: i32, range: (i32, i32), meaning: &'static str) -> Self {
        Self::new(name, Kind::Integer(range.0, range.1), value.into(), meaning)
    }

    pub(crate) fn real(name: &'static str, value: f64, range: (f64, f64), meaning: &'static str) -> Self {
        Self::new(name, Kind::Real(range.0, range.1), value, meaning)
    }

    /// The first word is the default.
    pub(crate) fn choice(name: &'static str, words: &'static [&'static str], meaning: &'static str) -> Self {
        Self::new(name, Kind::Choice(words), 0.0, meaning)
    }

    /// A file of some `kind`, which has no value until one is named.
    pub(crate) fn file(name: &'static str, kind: &'static dyn FileKind, meaning: &'static str) -> Self {
        Self { file: Some(FileSlot::new(kind)), ..Self::new(name, Kind::File, 0.0, meaning) }
    }

    /// Another bot, which is only spelled here. Its owner parses it.
    pub(crate) fn bot(name: &'static str, meaning: &'static str) -> Self {
        Self::new(name, Kind::Bot, 0.0, meaning)
    }

    /// Marks a parameter that the first release lacked, whose bots played as this `value` does.
    pub(crate) fn formerly(self, value: &'static str) -> Self {
        Self { former: Some(value), ..self }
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

    /// Its value, if it is a number.
    pub fn number(&self) -> Option<f64> {
        matches!(self.kind, Kind::Integer(..) | Kind::Real(..)).then_some(self.value)
    }

    /// Its value, if it is a choice.
    pub fn word(&self) -> Option<&'static str> {
        if let Kind::Choice(words) = self.kind { words.get(self.value as usize).copied() } else { None }
    }

    fn is_unset(&self) -> bool {
        self.file.as_ref().is_some_and(|slot| !slot.is_set())
    }

    fn set(&mut self, text: &str, copies: Option<&Path>) -> Result<(), SpecError> {
        let number = text.parse::<f64>().ok();
        let value = match self.kind {
            // In `1.000` the point may mark thousands.
            Kind::Integer(_, 1000..) if text.split_once('.').is_some_and(|(_, after)| after == "000") => None,
            Kind::Integer(min, max) => {
                number.filter(|n| n.fract() == 0.0 && (min.into()..=max.into()).contains(n))
            }
            Kind::Real(min, max) => number.filter(|n| (min..=max).contains(n)),
            Kind::Choice(words) => {
                let position = words.iter().position(|word| word.eq_ignore_ascii_case(text));
                Some(position.ok_or_else(|| Unknown::new(self.name, text, words))? as f64)
            }
            Kind::File => {
                let refused = |fault| SpecError::File { name: self.name, path: text.to_owned(), fault };
                let slot = self.file.as_mut().filter(|_| !text.is_empty());
                slot.map(|slot| slot.load(text, copies).map_err(refused)).transpose()?.map(|()| 0.0)
            }
            Kind::Bot => {
                self.bot = if text.contains(':') { format!("[{text}]") } else { text.to_owned() };
                Some(0.0)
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
        match (self.word(), &self.file) {
            (Some(word), _) => f.pad(word),
            (_, Some(slot)) => f.pad(&slot.spelling().unwrap_or_default()),
            _ if self.kind == Kind::Bot => f.pad(&self.bot),
            _ => self.value.fmt(f),
        }
    }
}

/// A bot's parameters, as its own code reads them. Asking for one that it did not declare is a bug.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Params(Vec<Param>);

impl Params {
    pub(crate) fn new(params: impl IntoIterator<Item = Param>) -> Self {
        let mut params: Vec<_> = params.into_iter().collect();
        params.sort_by_key(Param::is_unset);
        Self(params)
    }

    /// Every parameter, with the unset ones last.
    pub(crate) fn all(&self) -> &[Param] {
        &self.0
    }

    /// The same, parted into the set ones and the unset.
    pub(crate) fn by_presence(&self) -> (&[Param], &[Param]) {
        self.0.split_at(self.0.partition_point(|param| !param.is_unset()))
    }

    /// Sets the parameter at this place in [`Params::all`].
    pub(crate) fn set(&mut self, place: usize, text: &str, copies: Option<&Path>) -> Result<(), SpecError> {
        self.0[place].set(text, copies)?;
        self.0.sort_by_key(Param::is_unset);
        Ok(())
    }

    /// The file that the parameter `name` was given, or else the built-in one of its kind.
    pub(crate) fn file<T: Contents>(&self, name: &str) -> Arc<T> {
        let file = self.find(name).and_then(|param| param.file.as_ref()).map(FileSlot::contents);
        let file = file.and_then(|file| (file as Arc<dyn Any + Send + Sync>).downcast().ok());
        file.expect("a bot reads only the parameters that it declares")
    }

    /// A name for a copy of each file that they spell out, and its bytes.
    pub(crate) fn copies(&self) -> impl Iterator<Item = (String, &[u8])> {
        self.by_presence().0.iter().filter_map(|param| param.file.as_ref()).map(FileSlot::copy)
    }

    /// Sets whether the parameter `name` spells out its built-in file, while no other is named.
    pub(crate) fn spell_built_in(&mut self, name: &str, spells: bool) {
        let slots =
            self.0.iter_mut().filter(|param| param.name == name).filter_map(|param| param.file.as_mut());
        slots.for_each(|slot| slot.spells_built_in = spells);
        self.0.sort_by_key(Param::is_unset);
    }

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

    /// Whether `name` was given a value by name.
    pub(crate) fn is_given(&self, name: &str) -> bool {
        self.find(name).is_some_and(|param| param.given)
    }

    /// The names of all that were.
    pub(crate) fn given(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().filter(|param| param.given).map(Param::name)
    }

    /// If every parameter of the first release was given and no later one, as in a spec that it wrote, makes the
    /// later ones play as that release did.
    pub(crate) fn keep_to_release(&mut self) {
        let set = || self.0.iter().filter(|param| param.file.is_none());
        if set().any(|param| param.given) && set().all(|param| param.given == param.former.is_none()) {
            for param in &mut self.0 {
                param
                    .former
                    .into_iter()
                    .for_each(|value| param.set(value, None).expect("a former value is in range"));
            }
        }
    }

    /// Gives `name` this value, unless it was given one by name.
    pub(crate) fn preset(&mut self, name: &str, value: impl fmt::Display) {
        for param in self.0.iter_mut().filter(|param| param.name == name && !param.given) {
            param.set(&value.to_string(), None).expect("a preset is in range");
            param.given = false;
        }
    }
}
