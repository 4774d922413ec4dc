//! How long a bot thinks, by trick.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use oudler_agents::{AgentError, play_turn};
use oudler_engine::{Kernel, Streams};
use serde::Serialize;

use super::positions::{Dealer, held};
use crate::schedule::Counted;
use crate::workers::{BOT_TIMEOUT, Entrant};

/// A bot's thinking time over deals that `rule` played, so that every bot meets the same positions.
/// It displays as a table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Decisions {
    /// The bot's name.
    pub bot: String,
    /// The kernel's name.
    pub kernel: &'static str,
    /// The deals gone through.
    pub deals: usize,
    /// The mean time of a move, counting those with one legal action, which take none.
    pub microseconds_per_move: f64,
    /// The choices before the play as trick 0, then each trick, or in rows each four cards laid.
    pub tricks: Vec<TrickTime>,
}

/// The decisions of one trick.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct TrickTime {
    /// The trick's number.
    pub trick: usize,
    /// How often the bot had a choice.
    pub decisions: u64,
    /// The mean time that it took.
    pub mean_microseconds: f64,
    /// The longest.
    pub max_microseconds: f64,
}

impl Decisions {
    /// Asks `bot` for every choice in the played ones among `deals` deals, and stops sooner if `watch`, which is told
    /// of each deal, breaks. It fails if the bot does.
    pub fn time<G: Counted>(
        variant: G::Variant,
        bot: &Entrant<G>,
        kernel: Kernel,
        deals: usize,
        watch: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Self, AgentError> {
        Self::time_until(variant, bot, kernel, deals, &Arc::default(), watch)
    }

    /// The same, but it gives what it has as soon as `stop` is set.
    pub(crate) fn time_until<G: Counted>(
        variant: G::Variant,
        bot: &Entrant<G>,
        kernel: Kernel,
        deals: usize,
        stop: &Arc<AtomicBool>,
        mut watch: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Self, AgentError> {
        let mut played: Vec<(G, Streams)> = Vec::new();
        Dealer::<G>::new(variant, kernel).play(0, deals, |deal, streams| played.push((*deal, streams)));
        let mut agent = bot.agent_until(kernel, BOT_TIMEOUT, Arc::clone(stop))?;
        let mut report = Self {
            bot: bot.name().to_owned(),
            kernel: kernel.name(),
            deals: 0,
            microseconds_per_move: 0.0,
            tricks: Vec::new(),
        };
        let (mut total, mut moves) = (Duration::ZERO, 0);
        'deals: for (finished, streams) in played {
            let mut deal = finished.start();
            let (dealt, mut play_has_begun) = (held(&deal), false);
            for (_, action) in finished.history() {
                let in_play = deal.view().is_some_and(|view| view.is_card_play());
                play_has_begun |= in_play;
                // A bot that never declares a poignée need not know how to show one.
                if deal.legal().len() > 1 && in_play == play_has_begun {
                    let (mut copy, start) = (deal, Instant::now());
                    let (played, took) = (play_turn(&mut copy, streams, &mut *agent), start.elapsed());
                    if stop.load(Relaxed) {
                        break 'deals;
                    }
                    played?;
                    report.note(if in_play { (dealt - held(&deal)) / deal.seats() + 1 } else { 0 }, took);
                    total += took;
                }
                moves += 1;
                deal.play_unchecked(action);
            }
            report.deals += 1;
            if watch().is_break() {
                break;
            }
        }
        report.tricks.retain(|time| time.decisions > 0);
        Ok(Self { microseconds_per_move: 1e6 * total.as_secs_f64() / f64::from(moves.max(1)), ..report })
    }

    fn note(&mut self, trick: usize, took: Duration) {
        self.tricks.resize(self.tricks.len().max(trick + 1), TrickTime::default());
        let (time, microseconds) = (&mut self.tricks[trick], 1e6 * took.as_secs_f64());
        (time.trick, time.decisions) = (trick, time.decisions + 1);
        time.mean_microseconds += (microseconds - time.mean_microseconds) / time.decisions as f64;
        time.max_microseconds = time.max_microseconds.max(microseconds);
    }
}

impl fmt::Display for Decisions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:>6} {:>10} {:>12} {:>12}", "trick", "decisions", "mean µs", "longest µs")?;
        for TrickTime { trick, decisions, mean_microseconds, max_microseconds } in &self.tricks {
            let trick = if *trick == 0 { "before".to_owned() } else { trick.to_string() };
            writeln!(f, "{trick:>6} {decisions:10} {mean_microseconds:12.2} {max_microseconds:12.2}")?;
        }
        let Self { bot, kernel, deals, microseconds_per_move: each, .. } = self;
        writeln!(
            f,
            "\n{bot} takes {each:.2} µs a move, forced moves included, over {deals} deals on the {kernel} kernel"
        )
    }
}
