//! The error for a name that is not among the choices.

use std::fmt;

/// A name that is not one of the valid ones. It lists them, and points to the nearest.
///
/// ```
/// let error = oudler_engine::Unknown::new("bot", "pmic", ["rule", "pimc"]);
/// assert_eq!(error.to_string(), "unknown bot `pmic`: did you mean `pimc`? Choose from rule, pimc");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unknown {
    what: String,
    given: String,
    choices: Vec<String>,
}

impl Unknown {
    /// `given` is no `what` among `choices`.
    pub fn new(what: impl fmt::Display, given: &str, choices: impl IntoIterator<Item: fmt::Display>) -> Self {
        let choices = choices.into_iter().map(|choice| choice.to_string()).collect();
        Self { what: what.to_string(), given: given.chars().take(80).collect(), choices }
    }

    /// The choice most like the name given, if any is like it at all.
    pub fn nearest(&self) -> Option<&str> {
        let given = self.given.to_lowercase();
        let likeness = self
            .choices
            .iter()
            .rev()
            .map(|choice| (strsim::jaro_winkler(&given, &choice.to_lowercase()), choice));
        likeness
            .filter(|&(score, _)| score > 0.6)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, choice)| choice.as_str())
    }
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} `{}`: ", self.what, self.given.escape_debug())?;
        let choices = self.choices.join(", ");
        match self.nearest() {
            Some(nearest) => write!(f, "did you mean `{nearest}`? Choose from {choices}"),
            None if choices.is_empty() => write!(f, "there are none"),
            None => write!(f, "choose from {choices}"),
        }
    }
}

impl std::error::Error for Unknown {}
