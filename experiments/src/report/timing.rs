//! What a run took.

use std::num::NonZeroUsize;
use std::time::Duration;

use oudler_engine::Kernel;
use serde::{Deserialize, Serialize};

/// What a run took, and on what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timing {
    /// Time by the wall clock.
    pub seconds: f64,
    /// The threads asked for.
    pub threads: usize,
    /// The vector kernel's name.
    pub kernel: String,
    /// What each bot's moves cost.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bots: Vec<BotTiming>,
}

/// What one bot's moves cost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BotTiming {
    /// The bot's name.
    pub name: String,
    /// The mean time of a move, forced ones included, if it made any: CPU time for a built-in bot, and otherwise the
    /// wait for its answer.
    pub seconds_per_move: Option<f64>,
}

impl Timing {
    pub(crate) fn new(time: Duration, threads: NonZeroUsize, kernel: Kernel) -> Self {
        Self {
            seconds: time.as_secs_f64(),
            threads: threads.get(),
            kernel: kernel.to_string(),
            bots: Vec::new(),
        }
    }

    pub(crate) fn with_bots<'a>(self, bots: impl Iterator<Item = (&'a str, Option<f64>)>) -> Self {
        let bots = bots.map(|(name, seconds_per_move)| BotTiming { name: name.to_owned(), seconds_per_move });
        Self { bots: bots.collect(), ..self }
    }

    /// The same, with its `earlier` time for each bot that made no move.
    pub(crate) fn or(mut self, earlier: Option<&Self>) -> Self {
        for bot in self.bots.iter_mut().filter(|bot| bot.seconds_per_move.is_none()) {
            let known = earlier.and_then(|earlier| earlier.bots.iter().find(|known| known.name == bot.name));
            bot.seconds_per_move = known.and_then(|known| known.seconds_per_move);
        }
        self
    }

    /// That of some shards together: the sum of their times, and the mean of each bot's.
    pub(crate) fn merged(shards: &[Self]) -> Option<Self> {
        let first = shards.first()?;
        let bots = first.bots.iter().enumerate().map(|(place, bot)| {
            let times: Vec<_> = shards.iter().filter_map(|shard| shard.of(place)).collect();
            (&*bot.name, (!times.is_empty()).then(|| times.iter().sum::<f64>() / times.len() as f64))
        });
        Some(
            Self { seconds: shards.iter().map(|shard| shard.seconds).sum(), ..first.clone() }.with_bots(bots),
        )
    }

    /// The seconds a move of the bot at this place.
    pub(super) fn of(&self, bot: usize) -> Option<f64> {
        self.bots.get(bot)?.seconds_per_move
    }
}
