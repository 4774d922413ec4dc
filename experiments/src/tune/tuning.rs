//! A request to tune a bot.

use std::num::NonZeroUsize;
use std::time::Duration;

use oudler_agents::{Pace, Spec};
use oudler_engine::{Dice, Kernel};

use super::{Span, TuneError};
use crate::schedule::{Counted, Deals};
use crate::workers::{Entrant, Machine};

/// A bot to tune, and how. Unless parameters are named, it tunes what is usual in the game: the
/// bidding thresholds in Tarot, and the doubling thresholds in classic Barbu. The result depends on
/// neither the threads nor the kernel.
#[derive(Clone, Debug)]
pub struct Tuning<G: Counted> {
    pub(crate) deals: Deals<G>,
    pub(crate) bot: Spec<G>,
    pub(crate) budget: Option<u64>,
    pub(crate) spans: Vec<Span>,
    pub(crate) field: Option<Entrant<G>>,
    pub(crate) player: Option<Spec<G>>,
    pub(crate) fit_count: bool,
    pub(crate) machine: Machine,
}

impl<G: Counted> Tuning<G> {
    /// Tunes `bot`. The closing match plays the first of `deals`, and the fit has other deals of its own.
    pub fn new(deals: Deals<G>, bot: Spec<G>) -> Self {
        let machine = Machine::default();
        Self {
            deals,
            bot,
            budget: None,
            spans: Vec::new(),
            field: None,
            player: None,
            fit_count: false,
            machine,
        }
    }

    /// Spends this many deals, the closing match included. The default is a million for Tarot's
    /// thresholds and 400,000 for SPSA, but a twentieth of that if a network takes part, and 2,000 if a search or
    /// another program does.
    #[must_use]
    pub fn budget(self, deals: u64) -> Self {
        Self { budget: Some(deals), ..self }
    }

    /// Tunes this number too, by SPSA, in place of what is usual.
    #[must_use]
    pub fn param(mut self, span: Span) -> Self {
        self.spans.push(span);
        self
    }

    /// Fits a best reply to `field`, in place of a bot that does well against itself.
    #[must_use]
    pub fn against(self, field: Entrant<G>) -> Self {
        Self { field: Some(field), ..self }
    }

    /// Has `player` do all that follows the auction, in place of `rule`, when thresholds are tuned.
    #[must_use]
    pub fn played_by(self, player: Spec<G>) -> Self {
        Self { player: Some(player), ..self }
    }

    /// Whether to fit the hand count as well as its thresholds.
    #[must_use]
    pub fn fit_count(self, fit_count: bool) -> Self {
        Self { fit_count, ..self }
    }

    /// Works on this many threads, in place of all.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { machine: Machine { threads, ..self.machine }, ..self }
    }

    /// Works on this kernel, in place of the fastest.
    #[must_use]
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { machine: Machine { kernel, ..self.machine }, ..self }
    }

    /// Waits this long for each answer of a field that is another program, in place of 30 seconds.
    #[must_use]
    pub fn bot_timeout(self, bot_timeout: Duration) -> Self {
        Self { machine: Machine { bot_timeout, ..self.machine }, ..self }
    }

    /// The deals to spend if `player` plays the cards, and fast bots would get the `usual` number.
    pub(crate) fn budget_for(&self, player: &Spec<G>, usual: u64) -> u64 {
        let field = self.field.as_ref().map(|field| field.pace().unwrap_or(Pace::Search));
        self.budget.unwrap_or(match field.unwrap_or(Pace::Quick).max(player.pace()) {
            Pace::Quick => usual,
            Pace::Network => usual / 20,
            Pace::Search => 2000,
        })
    }

    /// The deals of the fit.
    pub(crate) fn training_deals(&self) -> Deals<G> {
        self.deals.with_seed(Dice::new(self.deals.seed()).next_u64())
    }

    pub(crate) fn nothing_to_tune(&self) -> TuneError {
        let numbers = self.bot.params().iter().filter(|param| param.number().is_some());
        let (bot, names) =
            (self.bot.name(), numbers.map(|param| param.name()).collect::<Vec<_>>().join(", "));
        TuneError::Request(if names.is_empty() {
            format!("`{bot}` has no number to tune in {}", self.deals.game())
        } else {
            format!(
                "`{bot}` has no thresholds in {}: name a parameter and its range, from {names}",
                self.deals.game()
            )
        })
    }
}
