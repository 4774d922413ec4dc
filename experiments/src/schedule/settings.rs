//! All that decides a run's results, as plain data.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use oudler_engine::Unknown;
use oudler_records::scoring;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Counted, DealSource, Deals};
use crate::error::SetupError;
use crate::stats::Sprt;

/// What is said of a bot that has no spec.
pub(crate) const OWN_AGENT: &str = "an agent of the program that began the run";

/// One of several equal stretches of a run's deals, written `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    part: u32,
    parts: u32,
}

impl Shard {
    /// Part number `part`, from 1, of `parts`.
    pub fn new(part: u32, parts: u32) -> Result<Self, SetupError> {
        (1..=parts).contains(&part).then_some(Self { part, parts }).ok_or(SetupError::Shard)
    }
}

impl FromStr for Shard {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let number = |text: &str| text.trim().parse().map_err(|_| SetupError::Shard);
        let (part, parts) = text.split_once('/').ok_or(SetupError::Shard)?;
        Self::new(number(part)?, number(parts)?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

impl TryFrom<String> for Shard {
    type Error = SetupError;

    fn try_from(text: String) -> Result<Self, SetupError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BotSettings {
    pub(crate) name: String,
    /// `None` for an agent that only the calling program can make.
    pub(crate) spec: Option<String>,
    #[serde(default, skip_serializing_if = "Role::is_usual")]
    pub(crate) role: Role,
    /// In a sweep, the values that make this bot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) point: Option<Map<String, Value>>,
}

/// Whom a bot meets. In a *gauntlet*, which is a run with rivals, each entered bot meets those alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    #[default]
    Entered,
    EnteredRival,
    /// These come last, and do not meet one another.
    Rival,
}

impl Role {
    pub(crate) fn is_usual(&self) -> bool {
        *self == Self::Entered
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) game: String,
    pub(crate) rules: Option<String>,
    pub(crate) contract: Option<String>,
    /// Every value of the game's house scoring.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) scoring: Option<Value>,
    pub(crate) seed: u64,
    /// In the whole run, whatever the shard.
    pub(crate) deals: u64,
    pub(crate) shard: Option<Shard>,
    pub(crate) sprt: Option<Sprt>,
    /// Whether the test knows the scale of the game's scores, as none did in store format 1.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) sprt_knows_scale: bool,
    /// The checksum of the list of deals, if they are not the seed's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) deals_from: Option<String>,
    /// The name of the bot that the ratings are to be relative to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) anchor: Option<String>,
    /// Whether each edge is also given less the luck of the cards.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) adjusts: bool,
    pub(crate) bots: Vec<BotSettings>,
}

impl Settings {
    const DEALS: u64 = 1_000_000_000_000;
    pub(crate) const BOTS: usize = 256;

    /// Those of `count` deals, with no bots yet.
    pub(crate) fn new<G: Counted>(source: &DealSource<G>, count: u64) -> Result<Self, SetupError> {
        if !(1..=Self::DEALS).contains(&count) {
            return Err(SetupError::Deals(count));
        }
        source.check(count)?;
        Ok(Self {
            game: source.seeded.game().to_string(),
            rules: G::rules(source.variant()).map(str::to_owned),
            contract: source.seeded.contract(),
            scoring: source.seeded.scoring_json(),
            seed: source.seeded.seed(),
            deals: count.next_multiple_of(source.span()),
            shard: None,
            sprt: None,
            sprt_knows_scale: false,
            deals_from: source.checksum(),
            anchor: None,
            adjusts: false,
            bots: Vec::new(),
        })
    }

    /// Adds a bot under a name that no other has, and gives its place.
    pub(crate) fn enter(
        &mut self,
        given: &str,
        spec: Option<String>,
        role: Role,
    ) -> Result<usize, SetupError> {
        if given.trim().is_empty() || given.contains(char::is_control) {
            return Err(SetupError::Name(given.to_owned()));
        }
        let (mut name, mut copy) = (given.to_owned(), 1);
        while self.bots.iter().any(|bot| bot.name == name) {
            copy += 1;
            name = format!("{given}#{copy}");
        }
        let place = if role == Role::Rival { self.bots.len() } else { self.entered() };
        self.bots.insert(place, BotSettings { name, spec, role, point: None });
        Ok(place)
    }

    /// How many bots are more than just rivals.
    pub(crate) fn entered(&self) -> usize {
        self.bots.iter().take_while(|bot| bot.role != Role::Rival).count()
    }

    /// The places of the bots that the run had when only so many were `entered`.
    pub(crate) fn cast(&self, entered: usize) -> Vec<usize> {
        (0..entered.min(self.entered())).chain(self.entered()..self.bots.len()).collect()
    }

    /// The settings that it had then.
    pub(crate) fn as_when(&self, entered: usize) -> Self {
        Self {
            bots: self.cast(entered).into_iter().map(|bot| self.bots[bot].clone()).collect(),
            ..self.clone()
        }
    }

    /// The pairs that meet, in the order of their tables.
    pub(crate) fn pairs(&self) -> Vec<(usize, usize)> {
        let (bots, is_usual) = (self.bots.len(), |bot: usize| self.bots[bot].role.is_usual());
        let is_gauntlet = !(0..bots).all(is_usual);
        let pairs = (0..self.entered()).flat_map(|a| (a + 1..bots).map(move |b| (a, b)));
        pairs.filter(|&(a, b)| !(is_gauntlet && is_usual(a) && is_usual(b))).collect()
    }

    /// The place of the bot that has this name.
    pub(crate) fn place_of(&self, name: &str) -> Result<usize, Unknown> {
        let names = self.bots.iter().map(|bot| &bot.name);
        names
            .clone()
            .position(|known| known == name)
            .ok_or_else(|| Unknown::new("bot of the run", name, names))
    }

    /// The anchor of the ratings, unless the data are to pick one: the one named, or the first rival, or `rule`.
    pub(crate) fn anchor(&self) -> Option<usize> {
        let named = |name| self.bots.iter().position(|bot| bot.name == name);
        (self.anchor.as_deref().and_then(named))
            .or_else(|| self.bots.iter().position(|bot| !bot.role.is_usual()))
            .or_else(|| named("rule"))
    }

    pub(crate) fn check(&self) -> Result<(), SetupError> {
        match self.sprt {
            _ if !(1..=Self::BOTS).contains(&self.bots.len()) => {
                Err(SetupError::Entrants { found: self.bots.len(), most: Self::BOTS })
            }
            _ if self.adjusts && self.deals_from.is_some() => Err(SetupError::Request(
                "only shuffled deals can be adjusted for luck, and not those of a file".to_owned(),
            )),
            Some(_) if self.bots.len() != 2 => Err(SetupError::SprtBots),
            Some(_) if self.shard.is_some() => Err(SetupError::SprtShard),
            _ => Ok(()),
        }
    }

    /// The deals of its seed.
    pub(crate) fn seeded<G: Counted>(&self, variant: G::Variant) -> Result<Deals<G>, SetupError> {
        let deals =
            self.rules.as_deref().into_iter().try_fold(Deals::new(variant, self.seed), Deals::with_rules)?;
        let house = self.scoring.as_ref().map(|values| scoring::from_json(deals.game(), values)).transpose();
        let house = house.map_err(|fault| SetupError::Request(fault.to_string()))?;
        let deals = house.iter().fold(deals, Deals::with_scoring);
        Ok(self.contract.as_deref().into_iter().try_fold(deals, Deals::with_contract)?)
    }

    /// The first setting, other than the shard, on which the two disagree, with its value in each.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        let both = |what: &str, ours: &dyn fmt::Display, theirs: &dyn fmt::Display| {
            format!("{what} is {ours} in one and {theirs} in the other")
        };
        let [ours, theirs] = [self, other].map(|settings| serde_json::json!(settings));
        let mut keys = ours.as_object()?.keys().chain(theirs.as_object()?.keys());
        if let Some(key) =
            keys.find(|&key| !["shard", "bots"].contains(&key.as_str()) && ours[key] != theirs[key])
        {
            return Some(both(&format!("`{key}`"), &ours[key], &theirs[key]));
        }
        let name = |bot: &BotSettings| bot.name.clone() + if bot.role.is_usual() { "" } else { " (a rival)" };
        let names =
            [self, other].map(|settings| settings.bots.iter().map(name).collect::<Vec<_>>().join(", "));
        if self.bots.len() != other.bots.len() {
            return Some(both("the list of bots", &names[0], &names[1]));
        }
        let (a, b) = self
            .bots
            .iter()
            .zip(&other.bots)
            .find(|(a, b)| a.spec != b.spec)
            .or_else(|| self.bots.iter().zip(&other.bots).find(|(a, b)| a != b))?;
        let [ours, theirs] = [a, b].map(|bot| bot.spec.as_deref().unwrap_or(OWN_AGENT));
        let kinds = [ours, theirs].map(|spec| spec.split(':').next());
        let mut parameters = ours.split([':', ',']).zip(theirs.split([':', ','])).filter(|(a, b)| a != b);
        Some(match parameters.next().and_then(|(a, b)| a.split_once('=').zip(b.split_once('='))) {
            Some(((key, ours), (same, theirs))) if key == same && kinds[0] == kinds[1] => {
                both(&format!("the parameter `{key}` of bot `{}`", a.name), &ours, &theirs)
            }
            _ if ours == theirs => both("the list of bots", &names[0], &names[1]),
            _ => both(&format!("bot `{}`", a.name), &format!("`{ours}`"), &format!("`{theirs}`")),
        })
    }

    /// The samples to play, if each has `span` deals.
    pub(crate) fn samples(&self, span: u64) -> Range<u64> {
        let Shard { part, parts } = self.shard.unwrap_or(Shard { part: 1, parts: 1 });
        let border =
            |part: u32| (u128::from(self.deals / span) * u128::from(part) / u128::from(parts)) as u64;
        border(part - 1)..border(part)
    }
}
