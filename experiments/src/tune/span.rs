//! The range in which a number is tuned.

use std::str::FromStr;

use super::TuneError;

/// A parameter and the values to search, written `NAME=LOW..HIGH`.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub(super) name: String,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Span {
    /// Fails unless `low` is below `high`.
    pub fn new(name: &str, low: f64, high: f64) -> Result<Self, TuneError> {
        let refusal =
            || TuneError::Request(format!("the range of `{name}` must rise, and {low}..{high} does not"));
        (low < high).then(|| Self { name: name.to_owned(), low, high }).ok_or_else(refusal)
    }
}

impl FromStr for Span {
    type Err = TuneError;

    fn from_str(text: &str) -> Result<Self, TuneError> {
        let parts = || {
            let (name, range) = text.split_once('=')?;
            let (low, high) = range.split_once("..").filter(|(_, high)| !high.starts_with('.'))?;
            Some((name, low.trim().parse().ok()?, high.trim_start_matches('=').trim().parse().ok()?))
        };
        let syntax = || TuneError::Request("expected NAME=LOW..HIGH, such as exploration=0.2..2".to_owned());
        let (name, low, high) = parts().ok_or_else(syntax)?;
        Self::new(name, low, high)
    }
}
