//! A named bot, and how to make an agent of it for each thread.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use oudler_agents::{Agent, AgentError, Spec};
use oudler_engine::{AnyGame, Kernel};

use crate::botfile::{self, split_name};
use crate::error::SetupError;
use crate::outside::Program;
use crate::schedule::Counted;

/// How long an outside bot may take over an answer, unless told otherwise.
pub(crate) const BOT_TIMEOUT: Duration = Duration::from_secs(30);

/// A bot in a [`Run`](crate::run::Run): a built-in one, another program, or an [`Agent`] of your own.
///
/// ```
/// use oudler::engine::barbu::{Barbu, Variant};
/// use oudler::run::Entrant;
///
/// let bot = Entrant::<Barbu>::parse(Variant::Short, "quick=pimc:worlds=16")?;
/// assert_eq!(bot.name(), "quick");
/// # Ok::<(), oudler::run::SetupError>(())
/// ```
#[derive(Clone)]
pub struct Entrant<G: Counted> {
    name: String,
    source: Source<G>,
}

#[derive(Clone)]
enum Source<G: Counted> {
    BuiltIn(Spec<G>),
    Outside(AnyGame, Program),
    Own(Arc<dyn Fn() -> Box<dyn Agent<G>> + Send + Sync>),
}

impl<G: Counted> Entrant<G> {
    /// An agent of your own. Each thread calls `factory` once.
    pub fn new<A: Agent<G> + 'static>(name: &str, factory: impl Fn() -> A + Send + Sync + 'static) -> Self {
        Self::boxed(name, move || Box::new(factory()))
    }

    /// The same, for a factory whose agents are already boxed.
    pub fn boxed(name: &str, factory: impl Fn() -> Box<dyn Agent<G>> + Send + Sync + 'static) -> Self {
        Self { name: name.to_owned(), source: Source::Own(Arc::new(factory)) }
    }

    /// Reads a bot as the command line spells it: `rule`, `pimc:worlds=64`, `@tuned.toml` or
    /// `cmd:python3 bot.py`, each with an optional `NAME=` in front.
    pub fn parse(variant: G::Variant, text: &str) -> Result<Self, SetupError> {
        Self::parse_with_copies(variant, text, None)
    }

    /// The same, but weights that are pinned by their hash are first looked for in a run's folder.
    pub(crate) fn parse_with_copies(
        variant: G::Variant,
        text: &str,
        copies: Option<&Path>,
    ) -> Result<Self, SetupError> {
        let (name, bot) = split_name(text);
        let (default, source) = if let Some(path) = bot.strip_prefix('@') {
            let stem = Path::new(path).file_stem().and_then(|stem| stem.to_str());
            (stem.unwrap_or(bot), Source::BuiltIn(botfile::load(variant, path)?))
        } else if let Some(command) = bot.strip_prefix("cmd:") {
            (bot, Source::Outside(variant.into(), command.parse()?))
        } else {
            (bot, Source::BuiltIn(Spec::parse_with_copies(variant, bot, copies)?))
        };
        Ok(Self { name: name.map_or_else(|| default.replace(char::is_control, " "), str::to_owned), source })
    }

    /// The same bot under another name.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// Its name in the results.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The built-in bot that it is, if it is one.
    pub fn built_in(&self) -> Option<&Spec<G>> {
        if let Source::BuiltIn(spec) = &self.source { Some(spec) } else { None }
    }

    /// Whether it is an agent of your own.
    pub fn is_own(&self) -> bool {
        matches!(self.source, Source::Own(_))
    }

    pub(super) fn is_built_in_search(&self) -> bool {
        self.built_in().is_some_and(Spec::is_search)
    }

    /// Text that parses to the same bot, unless it is the caller's own agent.
    pub(crate) fn spec(&self) -> Option<String> {
        match &self.source {
            Source::BuiltIn(spec) => Some(spec.to_string()),
            Source::Outside(_, program) => Some(format!("cmd:{program}")),
            Source::Own(_) => None,
        }
    }

    pub(crate) fn plays(&self, variant: G::Variant) -> bool {
        match &self.source {
            Source::BuiltIn(spec) => spec.variant() == variant,
            Source::Outside(game, _) => game.name() == variant.into().name(),
            Source::Own(_) => true,
        }
    }

    /// An agent that gives up once `stop` is set. Another program is waited for until `timeout` passes.
    pub(crate) fn agent_until(
        &self,
        kernel: Kernel,
        timeout: Duration,
        stop: Arc<AtomicBool>,
    ) -> Result<Box<dyn Agent<G>>, AgentError> {
        let stopped_by = |mut agent: Box<dyn Agent<G>>| {
            agent.stop_on(Arc::clone(&stop));
            agent
        };
        Ok(match &self.source {
            Source::BuiltIn(spec) => stopped_by(spec.build(kernel)),
            Source::Outside(game, program) => Box::new(program.start(*game, timeout, Arc::clone(&stop))?),
            Source::Own(factory) => stopped_by(factory()),
        })
    }
}

impl<G: Counted> From<Spec<G>> for Entrant<G> {
    fn from(spec: Spec<G>) -> Self {
        Self { name: spec.name().to_owned(), source: Source::BuiltIn(spec) }
    }
}

impl<G: Counted> fmt::Debug for Entrant<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).field("spec", &self.spec()).finish()
    }
}
