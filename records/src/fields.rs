//! The keys of a record or a request, with their values in any reasonable shape.

use std::fmt::{self, Display};

use oudler_engine::{AnyGame, Seat, Unknown};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;

use crate::Fault;
use crate::text::{fold, phrases, tokens};

/// Far more than any deal takes. Reading a loose spelling is slow, so a megabyte of them is refused.
const MOST_WORDS: usize = 2000;

/// A JSON object. Unlike a map it keeps a repeated key, so that neither value is dropped in silence.
#[derive(Clone, Debug, Default)]
pub struct Fields(Vec<(String, Value)>);

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, Value>()? {
            self.0.push((key.trim().to_lowercase(), value));
        }
        Ok(self)
    }
}

impl Fields {
    /// Parses `text`, which starts on `line` of its file.
    pub fn parse(text: &str, line: u64) -> Result<Self, Fault> {
        let mut json = serde_json::Deserializer::from_str(text.trim_end());
        json.deserialize_map(Self::default()).and_then(|fields| json.end().map(|()| fields)).map_err(
            |error| {
                let (message, line) = (error.to_string(), line + error.line().saturating_sub(1) as u64);
                let what = if error.is_eof() {
                    "cut short"
                } else {
                    message.split(" at line ").next().unwrap_or_default()
                };
                Fault::Syntax(format!("not valid JSON: {what} at line {line}, column {}", error.column()))
            },
        )
    }

    pub(crate) fn insert(&mut self, key: &str, value: impl Into<Value>) {
        self.0.push((key.to_owned(), value.into()));
    }

    /// The value of `key`, unless it is absent or null.
    pub fn get(&self, key: &'static str) -> Result<Option<&Value>, Fault> {
        let mut values = self.0.iter().filter(|(name, _)| name == key).map(|(_, value)| value);
        match values.next() {
            Some(first) if values.any(|other| other != first) => Err(Fault::shape(key, "given only once")),
            first => Ok(first.filter(|value| !value.is_null())),
        }
    }

    /// The string under `key`.
    pub fn text(&self, key: &'static str) -> Result<Option<&str>, Fault> {
        self.get(key)?.map(|value| value.as_str().ok_or_else(|| Fault::shape(key, "a string"))).transpose()
    }

    /// The game that it names.
    pub fn game(&self) -> Result<AnyGame, Fault> {
        let name = self.text("game")?.ok_or(Fault::Missing("game"))?;
        fold(name).parse().or_else(|_| choice("game", name, AnyGame::ALL))
    }

    /// The whole number under `key`.
    pub fn number<T: TryFrom<i128>>(&self, key: &'static str) -> Result<Option<T>, Fault> {
        self.get(key)?
            .map(|value| whole(value).ok_or_else(|| Fault::shape(key, "a whole number from 0")))
            .transpose()
    }

    /// The seat under `key`, at the table of its game.
    pub fn seat(&self, key: &'static str) -> Result<Seat, Fault> {
        let number = self.number(key)?.ok_or(Fault::Missing(key))?;
        Seat::checked(number, self.game()?.seats())
            .map_err(|error| Fault::from(error).within(format!("`{key}`")))
    }

    pub(crate) fn numbers<T: TryFrom<i128>>(&self, key: &'static str) -> Result<Option<Vec<T>>, Fault> {
        let numbers = |value: &Value| value.as_array()?.iter().map(whole).collect::<Option<_>>();
        let refused = || Fault::shape(key, "an array of whole numbers, by seat");
        self.get(key)?.map(|value| numbers(value).ok_or_else(refused)).transpose()
    }

    /// An array's strings, or one string cut into the longest runs of words that `is_known` accepts.
    pub fn phrases(
        &self,
        key: &'static str,
        is_known: impl Fn(&str) -> bool,
    ) -> Result<Option<Vec<String>>, Fault> {
        let too_many = || Fault::shape(key, format!("at most {MOST_WORDS} words long"));
        let read = |value: &Value| match value {
            Value::String(text) if tokens(text).nth(MOST_WORDS).is_some() => Err(too_many()),
            Value::Array(items) if items.len() > MOST_WORDS => Err(too_many()),
            Value::String(text) => Ok(phrases(text, &is_known)),
            _ => strings(value).ok_or_else(|| Fault::shape(key, "an array of strings")),
        };
        self.get(key)?.map(read).transpose()
    }
}

/// The one of `choices` that `text` names.
pub fn choice<T: Copy + Display>(what: &str, text: &str, choices: &[T]) -> Result<T, Fault> {
    let folded = fold(text);
    let found = choices.iter().copied().find(|choice| fold(&choice.to_string()) == folded);
    Ok(found.ok_or_else(|| Unknown::new(what, text, choices))?)
}

pub(crate) fn strings(value: &Value) -> Option<Vec<String>> {
    let text =
        |item: &Value| item.as_str().map(str::to_owned).or_else(|| item.as_u64().map(|n| n.to_string()));
    value.as_array()?.iter().map(text).collect()
}

/// `3`, `3.0` or `"+3"`.
pub(crate) fn whole<T: TryFrom<i128>>(value: &Value) -> Option<T> {
    let number = match value {
        Value::Number(number) => number
            .as_i128()
            .or_else(|| number.as_f64().filter(|real| real.fract() == 0.0).map(|real| real as i128)),
        Value::String(text) => text.trim().replace('−', "-").parse().ok(),
        _ => None,
    };
    number?.try_into().ok()
}
