//! Fitting a bot's numbers, and measuring the result on deals that the fit never saw.
//!
//! ```
//! use oudler::agents::Spec;
//! use oudler::engine::tarot::{Tarot, Variant};
//! use oudler::run::Deals;
//! use oudler::tune::Tuning;
//!
//! let timid = Spec::parse(Variant::FOUR, "rule:petite=99,garde=99,garde-sans=99,garde-contre=99")?;
//! let tuned = Tuning::new(Deals::<Tarot>::new(Variant::FOUR, 1), timid).budget(2000).run()?;
//! assert!(tuned.holdout().unwrap().low > Some(0.0));
//! println!("{}", tuned.bot_file());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod barbu;
mod crew;
mod duel;
mod error;
mod fit;
mod page;
mod spsa;
mod tarot;
mod tuned;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use oudler_agents::Spec;
use oudler_engine::{Dice, Kernel};

use crew::{Crew, Stop};
pub use error::TuneError;
use fit::{Fit, Method, Usual};
pub use spsa::Span;
use spsa::Spsa;
pub use tuned::Tuned;

use crate::report::Timing;
use crate::run::{BOT_TIMEOUT, Counted, Deals, Entrant, Run};

/// One part in this many of the budget is kept for the closing match.
const HOLDOUT: u64 = 5;

/// A game whose bots can be tuned. Every game of the engine is one.
#[expect(private_bounds, reason = "the methods are no promise to other crates")]
pub trait Tunable: Counted + Usual {}

impl<G: Usual> Tunable for G {}

/// A bot to tune, and how. Unless parameters are named, it tunes what is usual in the game: the
/// bidding thresholds in Tarot, and the doubling thresholds in classic Barbu. The result depends on
/// neither the threads nor the kernel.
#[derive(Clone, Debug)]
pub struct Tuning<G: Counted> {
    deals: Deals<G>,
    bot: Spec<G>,
    budget: Option<u64>,
    spans: Vec<Span>,
    field: Option<Entrant<G>>,
    player: Option<Spec<G>>,
    fit_count: bool,
    threads: NonZeroUsize,
    kernel: Kernel,
    bot_timeout: Duration,
}

impl<G: Counted> Tuning<G> {
    /// Tunes `bot`. The closing match plays the first of `deals`, and the fit has other deals of its own.
    pub fn new(deals: Deals<G>, bot: Spec<G>) -> Self {
        let (threads, kernel) =
            (std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN), Kernel::best());
        Self {
            deals,
            bot,
            budget: None,
            spans: Vec::new(),
            field: None,
            player: None,
            fit_count: false,
            threads,
            kernel,
            bot_timeout: BOT_TIMEOUT,
        }
    }

    /// Spends this many deals, the closing match included. The default is a million for Tarot's
    /// thresholds and 400,000 for SPSA, but 2,000 if a search or another program takes part.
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
        Self { threads, ..self }
    }

    /// Works on this kernel, in place of the fastest.
    #[must_use]
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Waits this long for each answer of a field that is another program, in place of 30 seconds.
    #[must_use]
    pub fn bot_timeout(self, bot_timeout: Duration) -> Self {
        Self { bot_timeout, ..self }
    }

    /// The deals of the fit.
    fn training(&self) -> Deals<G> {
        self.deals.with_seed(Dice::new(self.deals.seed()).next_u64())
    }

    fn nothing_usual(&self) -> TuneError {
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

impl<G: Tunable> Tuning<G> {
    /// Checks the request, and gives the deals that it will play.
    pub fn deals(&self) -> Result<u64, TuneError> {
        let Plan { training, holdout, .. } = self.plan()?;
        Ok((training + holdout * self.matches()) * self.deals.span())
    }

    /// Tunes to the end.
    pub fn run(&self) -> Result<Tuned<G>, TuneError> {
        self.run_watched(|_| ControlFlow::Continue(()))
    }

    /// Tunes, telling `watch` many times a second how many deals are done. If `watch` breaks, the
    /// result is the best bot so far.
    pub fn run_watched(&self, mut watch: impl FnMut(u64) -> ControlFlow<()>) -> Result<Tuned<G>, TuneError> {
        let (Plan { method, training, holdout }, span, start) =
            (self.plan()?, self.deals.span(), Instant::now());
        let mut fit = Fit::new(self.bot.clone());
        let mut crew = Crew::new(self, &mut watch)?;
        let fitted = unless_interrupted(method.fit(self, &mut crew, training, &mut fit))?.is_some();

        let entrants =
            [method.entrant(fit.best()).named("tuned"), method.entrant(&self.bot).named("untuned")];
        let mut in_field = None;
        if let Some(field) = self.field.as_ref().filter(|_| fitted) {
            let players = [&entrants[0], &entrants[1], field];
            in_field = unless_interrupted(duel::duel(
                &mut crew,
                &self.training(),
                holdout,
                players,
                method.handover(),
            ))?;
        }
        let (before, mut closing) = (crew.played() * span, None);
        if fitted && in_field.is_some() == self.field.is_some() {
            let run =
                Run::new(self.deals, holdout * span, entrants)?.threads(self.threads).kernel(self.kernel);
            closing = Some(run.play_watched(|done| watch(before + done))?);
        }
        let timing = Timing::new(start.elapsed(), self.threads, self.kernel);
        Ok(Tuned::new(self, &*method, fit, in_field, closing.as_ref(), timing))
    }

    /// The closing matches: one against the untuned bot, and one in a fixed field.
    fn matches(&self) -> u64 {
        1 + u64::from(self.field.is_some())
    }

    fn plan(&self) -> Result<Plan<G>, TuneError> {
        let method =
            if self.spans.is_empty() { G::usual(self)? } else { Box::new(Spsa::new(self, &self.spans)?) };
        let searches = |bot: &Spec<G>| bot.param("rollout").is_ok();
        let slow_field = self.field.as_ref().is_some_and(|field| field.built_in().is_none_or(searches));
        let slow = slow_field || searches(method.handover().map_or(&self.bot, |handover| &handover.player));
        let budget = self.budget.unwrap_or(if slow { 2000 } else { method.budget() });
        // A run of the same bots refuses what this would: a bad count, or a bot of another variant.
        let bots = [self.bot.clone()].into_iter().chain(self.player.clone()).map(Entrant::from);
        let games = Run::new(self.deals, budget, bots.chain(self.field.clone()))?.deals() / self.deals.span();
        let holdout = (games / HOLDOUT / self.matches()).max(1);
        Ok(Plan { method, training: games.saturating_sub(holdout * self.matches()).max(1), holdout })
    }
}

struct Plan<G: Counted> {
    method: Box<dyn Method<G>>,
    /// The games for the fit.
    training: u64,
    /// The games for each closing match.
    holdout: u64,
}

fn unless_interrupted<T>(outcome: Result<T, Stop>) -> Result<Option<T>, TuneError> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(Stop::Interrupted) => Ok(None),
        Err(Stop::Failed(error)) => Err(error.into()),
    }
}
