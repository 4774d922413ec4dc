//! A built-in bot and its settings, as written on a command line.

use std::fmt;

use oudler_engine::Kernel;
use thiserror::Error;

use crate::bots::{self, Bot};
use crate::param::Params;
use crate::{Agent, Kind, Param, Playable, Unknown};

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
    /// A parameter was set twice.
    #[error("`{0}` is set twice")]
    Repeated(&'static str),
}

/// A built-in bot for one variant of the game `G`, with a value for each of its parameters. It displays
/// with every parameter spelled out, and that text parses to the same bot.
///
/// ```
/// use oudler_agents::Spec;
/// use oudler_engine::tarot::{Tarot, Variant};
///
/// let spec = Spec::<Tarot>::parse(Variant::FOUR, "pimc:worlds=64")?;
/// assert_eq!(spec.param("worlds")?.number(), Some(64.0));
/// assert!(Spec::<Tarot>::parse(Variant::FOUR, "pimc:worlds=0").is_err());
/// # Ok::<(), oudler_agents::SpecError>(())
/// ```
#[derive(Clone)]
pub struct Spec<G: Playable> {
    bot: Bot<G>,
    variant: G::Variant,
    params: Params,
}

impl<G: Playable> Spec<G> {
    /// Every built-in bot, at its defaults.
    pub fn all(variant: G::Variant) -> impl Iterator<Item = Self> {
        bots::all().into_iter().map(move |bot| Self { bot, variant, params: (bot.params)(variant) })
    }

    /// Reads `NAME` or `NAME:KEY=VALUE,KEY=VALUE`.
    pub fn parse(variant: G::Variant, text: &str) -> Result<Self, SpecError> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let found = Self::all(variant).find(|spec| spec.name().eq_ignore_ascii_case(name.trim()));
        let mut spec =
            found.ok_or_else(|| Unknown::new("bot", name, Self::all(variant).map(|spec| spec.name())))?;
        let mut seen = Vec::new();
        for setting in settings.split(',').filter(|setting| !setting.trim().is_empty()) {
            let (key, value) =
                setting.split_once('=').ok_or_else(|| SpecError::Syntax(setting.to_owned()))?;
            let name = spec.param(key)?.name();
            if seen.contains(&name) {
                return Err(SpecError::Repeated(name));
            }
            seen.push(name);
            spec.set(name, value)?;
        }
        Ok(spec)
    }

    /// The bot's name, such as `pimc`.
    pub fn name(&self) -> &'static str {
        self.bot.name
    }

    /// What the bot does, in a line.
    pub fn about(&self) -> &'static str {
        self.bot.about
    }

    /// The variant that it plays.
    pub fn variant(&self) -> G::Variant {
        self.variant
    }

    /// Its parameters, with their values.
    pub fn params(&self) -> &[Param] {
        &self.params.0
    }

    /// The parameter called `name`, in any letter case and with `_` for `-`.
    pub fn param(&self, name: &str) -> Result<&Param, SpecError> {
        Ok(&self.params.0[self.position(name)?])
    }

    /// Sets a parameter.
    pub fn set(&mut self, name: &str, value: impl fmt::Display) -> Result<(), SpecError> {
        let position = self.position(name)?;
        self.params.0[position].set(value.to_string().trim())?;
        G::apply_presets(self.variant, &mut self.params);
        Ok(())
    }

    /// A new agent that plays as this bot.
    pub fn build(&self, kernel: Kernel) -> Box<dyn Agent<G>> {
        (self.bot.build)(self.variant, &self.params, kernel)
    }

    pub(crate) fn values(&self) -> &Params {
        &self.params
    }

    fn position(&self, name: &str) -> Result<usize, Unknown> {
        let (key, names) =
            (name.trim().to_ascii_lowercase().replace('_', "-"), self.params().iter().map(Param::name));
        let unknown = || Unknown::new(format!("parameter of {}", self.name()), name, names.clone());
        names.clone().position(|known| known == key).ok_or_else(unknown)
    }
}

impl<G: Playable> fmt::Display for Spec<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        for (n, param) in self.params().iter().enumerate() {
            write!(f, "{}{}={param}", if n == 0 { ':' } else { ',' }, param.name())?;
        }
        Ok(())
    }
}

impl<G: Playable> fmt::Debug for Spec<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
