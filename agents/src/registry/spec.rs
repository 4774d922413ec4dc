//! A built-in bot and its settings, as written on a command line.

use std::fmt;
use std::path::Path;

use oudler_engine::{Kernel, Unknown};

use super::bots::{self, Bot, Chooser, Random};
use super::networks;
use super::playable::Playable;
use super::recipe::{evaluator, is_thorough, make_thorough};
use crate::agent::Agent;
use crate::evaluator::Evaluator;
use crate::mix::Mix;
use crate::param::{Kind, Param, Params, SpecError};
use crate::search::Search;
use crate::syntax;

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
    /// For `mix`, the bot of each stage. None of them is a mix.
    stages: Vec<Self>,
}

/// What a move costs. Each is about a hundred times the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    /// `random` and `rule`.
    Quick,
    /// `net`.
    Network,
    /// The searches.
    Search,
}

impl<G: Playable> Spec<G> {
    /// Every built-in bot, at its defaults.
    pub fn all(variant: G::Variant) -> impl Iterator<Item = Self> {
        G::roster(&variant).bots().into_iter().map(move |(bot, params)| {
            let mut spec = Self { bot, variant, params, stages: Vec::new() };
            if matches!(bot.chooser, Chooser::Mix) {
                (0..3).for_each(|stage| {
                    spec.set_stage(stage, "rule", None).expect("a game with `mix` has `rule`")
                });
            }
            spec
        })
    }

    /// Reads `NAME` or `NAME:KEY=VALUE,KEY=VALUE`, and any file that a value names. A spec that an earlier release
    /// spelled out in full gives the bot of that release.
    pub fn parse(variant: G::Variant, text: &str) -> Result<Self, SpecError> {
        Self::parse_with_copies(variant, text, None)
    }

    /// The same, but a file that is pinned by its hash is first looked for among the [copies](Self::copies) in a folder.
    #[doc(hidden)]
    pub fn parse_with_copies(
        variant: G::Variant,
        text: &str,
        copies: Option<&Path>,
    ) -> Result<Self, SpecError> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let found = Self::all(variant).find(|spec| spec.name().eq_ignore_ascii_case(name.trim()));
        let mut spec =
            found.ok_or_else(|| Unknown::new("bot", name, Self::all(variant).map(|spec| spec.name())))?;
        let mut seen = Vec::new();
        for (key, value) in syntax::settings(settings)? {
            let (name, kind) = spec.param(key).map(|param| (param.name(), param.kind()))?;
            let value = if kind == Kind::Bot { syntax::nested(key, value)? } else { value };
            if seen.contains(&name) {
                return Err(SpecError::Repeated(name));
            }
            seen.push(name);
            spec.set_with_copies(name, value, copies)?;
        }
        Ok(spec.kept_to_its_release())
    }

    /// Itself, unless just the parameters of an earlier release were set: then that release's bot.
    #[doc(hidden)]
    #[must_use]
    pub fn kept_to_its_release(mut self) -> Self {
        self.params.keep_to_release();
        networks::apply_presets(&mut self.params);
        self
    }

    /// The same with the belief of an analysis, as far as its parameters were not set by name.
    #[doc(hidden)]
    #[must_use]
    pub fn thorough(mut self) -> Self {
        make_thorough(G::roster(&self.variant).recipe(), &mut self.params);
        self
    }

    /// Whether its belief is as careful as that of an analysis.
    #[doc(hidden)]
    pub fn is_thorough(&self) -> bool {
        is_thorough(G::roster(&self.variant).recipe(), &self.search_values())
    }

    /// Whether the seats in its worlds play as its network does.
    #[doc(hidden)]
    pub fn is_learned(&self) -> bool {
        self.search_values().is("value", "net")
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
        self.params.by_presence().0
    }

    /// The further parameters that it takes, which have no value until they are set, such as `linear`.
    pub fn unset_params(&self) -> &[Param] {
        self.params.by_presence().1
    }

    /// The parameter called `name`, in any letter case and with `_` for `-`.
    pub fn param(&self, name: &str) -> Result<&Param, SpecError> {
        Ok(&self.params.all()[self.position(name)?])
    }

    /// Sets a parameter.
    pub fn set(&mut self, name: &str, value: impl fmt::Display) -> Result<(), SpecError> {
        self.set_with_copies(name, &value.to_string(), None)
    }

    fn set_with_copies(&mut self, name: &str, value: &str, copies: Option<&Path>) -> Result<(), SpecError> {
        let place = self.position(name)?;
        if !self.stages.is_empty() {
            return self.set_stage(place, syntax::unbracketed(value), copies);
        }
        self.params.set(place, value.trim(), copies)?;
        self.bot.apply_presets(G::roster(&self.variant).recipe(), &mut self.params);
        Ok(())
    }

    fn set_stage(&mut self, stage: usize, bot: &str, copies: Option<&Path>) -> Result<(), SpecError> {
        self.hand_over(stage, Self::parse_with_copies(self.variant, bot, copies)?)
    }

    fn hand_over(&mut self, stage: usize, bot: Self) -> Result<(), SpecError> {
        let bot = bot.stages.get(stage).cloned().unwrap_or(bot);
        self.params.set(stage, &bot.to_string(), None)?;
        self.stages.resize(3, bot.clone());
        self.stages[stage] = bot;
        Ok(())
    }

    /// The `mix` of these bots, by [stage](oudler_engine::Stage), unless they are for different variants.
    pub fn mix(stages: [Self; 3]) -> Option<Self> {
        let mut mix = Self::parse(stages[0].variant, "mix").ok()?;
        for (stage, bot) in stages.into_iter().enumerate() {
            (bot.variant == mix.variant).then(|| mix.hand_over(stage, bot))?.ok()?;
        }
        Some(mix)
    }

    /// The bot of each [stage](oudler_engine::Stage), if it is a `mix`.
    pub fn stages(&self) -> Option<&[Self; 3]> {
        self.stages.first_chunk()
    }

    /// A name for a copy of each file that it spells out, and that file's bytes.
    #[doc(hidden)]
    pub fn copies(&self) -> impl Iterator<Item = (String, &[u8])> {
        [self].into_iter().chain(&self.stages).flat_map(|spec| spec.params.copies())
    }

    /// A new agent that plays as this bot.
    pub fn build(&self, kernel: Kernel) -> Box<dyn Agent<G>> {
        match self.bot.chooser {
            Chooser::Random => Box::new(Random),
            Chooser::Policy => Box::new(G::roster(&self.variant).recipe().policy(&self.params, kernel)),
            Chooser::Net => G::roster(&self.variant).recipe().net(&self.params, kernel),
            Chooser::Mix => Box::new(Mix(std::array::from_fn(|stage| self.stages[stage].build(kernel)))),
            Chooser::Search(search) => search(&self.params, self.evaluator(kernel)),
        }
    }

    /// Whether it searches.
    pub fn is_search(&self) -> bool {
        matches!(self.bot.chooser, Chooser::Search(_))
    }

    /// Whether it has one policy, by which every seat can be taken to play.
    #[doc(hidden)]
    pub fn is_model(&self) -> bool {
        !matches!(self.bot.chooser, Chooser::Random | Chooser::Mix)
    }

    /// What a move of its costs, roughly.
    #[doc(hidden)]
    pub fn pace(&self) -> Pace {
        match self.bot.chooser {
            Chooser::Random | Chooser::Policy => Pace::Quick,
            Chooser::Net => Pace::Network,
            Chooser::Mix => self.stages.iter().map(Self::pace).fold(Pace::Quick, Ord::max),
            Chooser::Search(_) => Pace::Search,
        }
    }

    /// The same agent as a [`Search`], which tells each action's visits and value, if this bot searches.
    pub fn search(&self, kernel: Kernel) -> Option<Box<dyn Search<G>>> {
        let Chooser::Search(search) = self.bot.chooser else { return None };
        Some(search(&self.params, self.evaluator(kernel)))
    }

    /// The policy, the value and the belief of its search. A bot that does not search gets those of an analysis.
    ///
    /// The policy's logits are fitted only where a card is picked. Bids and contracts all get 0, so a policy
    /// that wraps this one should hand on [`choose`](crate::evaluator::Policy::choose) as well.
    pub fn evaluator(&self, kernel: Kernel) -> Evaluator<G> {
        evaluator(G::roster(&self.variant).recipe(), &self.search_values(), kernel)
    }

    /// Whether this bot and `other` play their cards by one and the same linear policy, with no search.
    /// From the end of the auction, either's [`Simulator`](crate::Simulator) can then finish deals for both.
    pub fn shares_card_policy(&self, other: &Self) -> bool {
        matches!((self.bot.chooser, other.bot.chooser), (Chooser::Policy, Chooser::Policy))
            && self.variant == other.variant
            && ["linear", "sure"].iter().all(|name| {
                self.param(name).ok().map(Param::to_string) == other.param(name).ok().map(Param::to_string)
            })
    }

    /// Its parameters, and after them the defaults of a search. A bot with no search of its own gets the belief of an
    /// analysis.
    pub(super) fn search_values(&self) -> Params {
        let mut defaults = bots::search_params(G::roster(&self.variant).recipe(), Vec::new());
        if matches!(self.bot.chooser, Chooser::Net) {
            networks::use_throughout(&mut defaults);
        }
        make_thorough(G::roster(&self.variant).recipe(), &mut defaults);
        Params::new([self.params.all(), defaults.all()].concat())
    }

    pub(crate) fn values(&self) -> &Params {
        &self.params
    }

    fn position(&self, name: &str) -> Result<usize, Unknown> {
        let (key, names) =
            (name.trim().to_ascii_lowercase().replace('_', "-"), self.params.all().iter().map(Param::name));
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
