//! All that decides a run's results, as plain data.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Counted, Deals, Schedule};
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) game: String,
    pub(crate) rules: Option<String>,
    pub(crate) contract: Option<String>,
    pub(crate) seed: u64,
    /// In the whole run, whatever the shard.
    pub(crate) deals: u64,
    pub(crate) shard: Option<Shard>,
    pub(crate) sprt: Option<Sprt>,
    /// Whether the test knows the scale of the game's scores, as none did in store format 1.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) sprt_knows_scale: bool,
    pub(crate) bots: Vec<BotSettings>,
}

impl Settings {
    const DEALS: u64 = 1_000_000_000_000;

    /// `entrants` gives the name and the spec of each bot.
    pub(crate) fn new<'a, G: Counted>(
        deals: &Deals<G>,
        count: u64,
        entrants: impl Iterator<Item = (&'a str, Option<String>)>,
    ) -> Result<Self, SetupError> {
        if !(1..=Self::DEALS).contains(&count) {
            return Err(SetupError::Deals(count));
        }
        let mut bots: Vec<BotSettings> = Vec::new();
        for (given, spec) in entrants {
            if given.trim().is_empty() || given.contains(char::is_control) {
                return Err(SetupError::Name(given.to_owned()));
            }
            let (mut name, mut copy) = (given.to_owned(), 1);
            while bots.iter().any(|bot| bot.name == name) {
                copy += 1;
                name = format!("{given}#{copy}");
            }
            bots.push(BotSettings { name, spec });
        }
        Ok(Self {
            game: deals.game().to_string(),
            rules: G::rules(deals.variant()).map(str::to_owned),
            contract: deals.contract(),
            seed: deals.seed(),
            deals: count.next_multiple_of(deals.span()),
            shard: None,
            sprt: None,
            sprt_knows_scale: false,
            bots,
        })
    }

    pub(crate) fn check(&self) -> Result<(), SetupError> {
        match self.sprt {
            Some(_) if self.bots.len() != 2 => Err(SetupError::SprtBots),
            Some(_) if self.shard.is_some() => Err(SetupError::SprtShard),
            _ => Ok(()),
        }
    }

    /// The deals and tables, which need no bot to be known.
    pub(crate) fn schedule<G: Counted>(&self, variant: G::Variant) -> Result<Schedule<G>, SetupError> {
        let deals =
            self.rules.as_deref().into_iter().try_fold(Deals::new(variant, self.seed), Deals::with_rules)?;
        Ok(Schedule::new(
            self.contract.as_deref().into_iter().try_fold(deals, Deals::with_contract)?,
            self.bots.len(),
        ))
    }

    /// The first setting, other than the shard, on which the two disagree, with its value in each.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        let both = |what: &str, ours: &dyn fmt::Display, theirs: &dyn fmt::Display| {
            format!("{what} is {ours} in one and {theirs} in the other")
        };
        let [ours, theirs] = [self, other].map(|settings| serde_json::json!(settings));
        let differs = |(key, value): &(&String, &Value)| {
            !["shard", "bots"].contains(&key.as_str()) && theirs[key] != **value
        };
        if let Some((key, value)) = ours.as_object()?.iter().find(differs) {
            return Some(both(&format!("`{key}`"), value, &theirs[key]));
        }
        let names = [self, other]
            .map(|settings| settings.bots.iter().map(|bot| &*bot.name).collect::<Vec<_>>().join(", "));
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
