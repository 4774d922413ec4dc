//! A named bot, and how to make an agent of it for each thread.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use oudler_agents::{Agent, AgentError, Mix, Pace, Spec, SpecError, syntax};
use oudler_engine::{AnyGame, Kernel, Stage};

use crate::botfile::{self, split_name};
use crate::error::SetupError;
use crate::outside::Program;
use crate::schedule::Counted;

/// How long an outside bot may take over an answer, unless told otherwise.
pub(crate) const BOT_TIMEOUT: Duration = Duration::from_secs(30);

/// The settings of a long piece of work that do not change its results.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Machine {
    pub(crate) threads: NonZeroUsize,
    pub(crate) kernel: Kernel,
    pub(crate) bot_timeout: Duration,
}

impl Default for Machine {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self { threads, kernel: Kernel::best(), bot_timeout: BOT_TIMEOUT }
    }
}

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
    /// The bot of each stage. Not all are built in, and none is a mix.
    Mix(Arc<[Entrant<G>; 3]>),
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

    /// Reads a bot as the command line spells it: `rule`, `pimc:worlds=64`, `@tuned.toml`, `cmd:python3 bot.py` or
    /// a `mix` of any of these, each with an optional `NAME=` in front.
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
        } else if let Some((_, stages)) =
            bot.split_once(':').filter(|(name, _)| name.trim().eq_ignore_ascii_case("mix"))
        {
            (bot, Self::parse_mix(variant, stages, copies)?.source)
        } else {
            (bot, Source::BuiltIn(Spec::parse_with_copies(variant, bot, copies)?))
        };
        Ok(Self { name: name.map_or_else(|| default.replace(char::is_control, " "), str::to_owned), source })
    }

    fn parse_mix(variant: G::Variant, settings: &str, copies: Option<&Path>) -> Result<Self, SetupError> {
        let (usual, mut stages) = (Spec::<G>::parse(variant, "mix")?, [const { None }; 3]);
        for (key, value) in syntax::settings(settings)? {
            let name = usual.param(key)?.name();
            let bot = Self::parse_with_copies(variant, syntax::nested(key, value)?, copies)?;
            let stage = Stage::ALL
                .iter()
                .position(|stage| stage.name() == name)
                .expect("its parameters are the stages");
            if stages[stage].replace(bot).is_some() {
                return Err(SpecError::Repeated(name).into());
            }
        }
        Ok(Self::mix("mix", stages.map(|bot| bot.unwrap_or_else(|| usual.clone().into()))))
    }

    /// The bot that hands each [`Stage`] of a deal to the entrant in that place of `stages`.
    pub fn mix(name: &str, stages: [Self; 3]) -> Self {
        let stages = std::array::from_fn(|stage| stages[stage].stage(stage));
        let built_in = stages.each_ref().map(|stage| stage.built_in().cloned());
        let source = match built_in {
            [Some(bid), Some(prepare), Some(play)] => Spec::mix([bid, prepare, play]).map(Source::BuiltIn),
            _ => None,
        };
        Self { name: name.to_owned(), source: source.unwrap_or_else(|| Source::Mix(Arc::new(stages))) }
    }

    /// The bot of each stage, if it is a mix.
    pub(super) fn stages(&self) -> Option<[Self; 3]> {
        match &self.source {
            Source::BuiltIn(spec) => Some(spec.stages()?.clone().map(Self::from)),
            Source::Mix(stages) => Some((**stages).clone()),
            _ => None,
        }
    }

    fn stage(&self, stage: usize) -> Self {
        self.stages().map_or_else(|| self.clone(), |stages| stages[stage].clone())
    }

    /// The bots that it is made of.
    pub(crate) fn members(&self) -> Vec<Self> {
        self.stages().map_or_else(|| vec![self.clone()], Vec::from)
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
        self.members().iter().any(|member| matches!(member.source, Source::Own(_)))
    }

    /// What its moves cost, unless it is not built in.
    pub(crate) fn pace(&self) -> Option<Pace> {
        self.built_in().map(Spec::pace)
    }

    /// Whether its moves are too quick to be timed one by one.
    pub(crate) fn is_quick(&self) -> bool {
        self.pace() == Some(Pace::Quick)
    }

    /// The other program that it is, if it is one.
    pub(super) fn program(&self) -> Option<(AnyGame, &Program)> {
        if let Source::Outside(game, program) = &self.source { Some((*game, program)) } else { None }
    }

    /// Text that parses to the same bot, unless it is the caller's own agent.
    pub(crate) fn spec(&self) -> Option<String> {
        match &self.source {
            Source::BuiltIn(spec) => Some(spec.to_string()),
            Source::Outside(_, program) => Some(format!("cmd:{program}")),
            Source::Mix(stages) => {
                let setting = |(stage, bot): (&Stage, &Self)| Some(format!("{stage}=[{}]", bot.spec()?));
                let settings: Option<Vec<_>> = Stage::ALL.iter().zip(&**stages).map(setting).collect();
                Some(format!("mix:{}", settings?.join(",")))
            }
            Source::Own(_) => None,
        }
    }

    pub(crate) fn plays(&self, variant: G::Variant) -> bool {
        match &self.source {
            Source::BuiltIn(spec) => spec.variant() == variant,
            Source::Outside(game, _) => game.name() == variant.into().name(),
            Source::Mix(stages) => stages.iter().all(|stage| stage.plays(variant)),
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
            Source::Mix(stages) => {
                let [bid, prepare, play] =
                    stages.each_ref().map(|it| it.agent_until(kernel, timeout, Arc::clone(&stop)));
                Box::new(Mix([bid?, prepare?, play?]))
            }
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
