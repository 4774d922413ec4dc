//! Carrying out a tuning: the fit, and then the closing matches.

use std::ops::ControlFlow;
use std::time::Instant;

use super::duel::duel;
use super::{Fit, Method, Spsa, Training, Tunable, TuneError, Tuned, Tuning};
use crate::report::Timing;
use crate::run::Run;
use crate::schedule::Counted;
use crate::workers::{Entrant, Halt};

/// One part in this many of the budget is kept for the closing match.
const HOLDOUT: u64 = 5;

impl<G: Tunable> Tuning<G> {
    /// Checks the request, and gives the deals that it will play.
    pub fn deals(&self) -> Result<u64, TuneError> {
        let Budget { fitting, holdout, .. } = self.divide_budget()?;
        Ok((fitting + holdout * self.matches()) * self.deals.span())
    }

    /// Tunes to the end.
    pub fn run(&self) -> Result<Tuned<G>, TuneError> {
        self.run_watched(|_| ControlFlow::Continue(()))
    }

    /// Tunes, telling `watch` many times a second how many deals are done. If `watch` breaks, the
    /// result is the best bot so far.
    pub fn run_watched(&self, mut watch: impl FnMut(u64) -> ControlFlow<()>) -> Result<Tuned<G>, TuneError> {
        let (Budget { method, fitting, holdout }, span, start) =
            (self.divide_budget()?, self.deals.span(), Instant::now());
        let mut fit = Fit::new(self.bot.clone());
        let mut training = Training::new(self.machine, fitting + holdout, span, &mut watch)?;
        let fitted = unless_interrupted(method.fit(self, &mut training, fitting, &mut fit))?.is_some();

        let entrants =
            [method.entrant(fit.best()).named("tuned"), method.entrant(&self.bot).named("untuned")];
        let mut in_field = None;
        if let Some(field) = self.field.as_ref().filter(|_| fitted) {
            let players = [&entrants[0], &entrants[1], field];
            in_field = unless_interrupted(duel(
                &mut training,
                &self.training_deals(),
                holdout,
                players,
                method.handover(),
            ))?;
        }
        let (before, mut closing) = (training.played() * span, None);
        if fitted && in_field.is_some() == self.field.is_some() {
            let run = Run::new(self.deals, holdout * span, entrants)?
                .threads(self.machine.threads)
                .kernel(self.machine.kernel);
            closing = Some(run.play_watched(|done| watch(before + done))?);
        }
        let timing = Timing::new(start.elapsed(), self.machine.threads, self.machine.kernel);
        Ok(Tuned::new(self, &*method, fit, in_field, closing.as_ref(), timing))
    }

    /// The closing matches: one against the untuned bot, and one in a fixed field.
    fn matches(&self) -> u64 {
        1 + u64::from(self.field.is_some())
    }

    fn divide_budget(&self) -> Result<Budget<G>, TuneError> {
        let method = if self.spans.is_empty() {
            G::default_method(self)?
        } else {
            Box::new(Spsa::new(self, &self.spans)?)
        };
        let budget = self
            .budget_for(method.handover().map_or(&self.bot, |handover| &handover.player), method.budget());
        // A run of the same bots refuses what this would: a bad count, or a bot of another variant.
        let bots = [self.bot.clone()].into_iter().chain(self.player.clone()).map(Entrant::from);
        let samples =
            Run::new(self.deals, budget, bots.chain(self.field.clone()))?.deals() / self.deals.span();
        let holdout = (samples / HOLDOUT / self.matches()).max(1);
        Ok(Budget { method, fitting: samples.saturating_sub(holdout * self.matches()).max(1), holdout })
    }
}

struct Budget<G: Counted> {
    method: Box<dyn Method<G>>,
    /// The samples for the fit.
    fitting: u64,
    /// The samples for each closing match.
    holdout: u64,
}

fn unless_interrupted<T>(outcome: Result<T, Halt>) -> Result<Option<T>, TuneError> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Interrupted) => Ok(None),
        Err(Halt::Failed(error)) => Err(error.into()),
    }
}
