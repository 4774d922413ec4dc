//! Determinized Monte Carlo.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use oudler_engine::{Dice, Game, View};

use super::flat::{Flat, GLANCE};
use super::root::{Root, Search, SearchResult, within};
use crate::agent::{Agent, AgentError};
use crate::evaluator::Evaluator;

/// Determinized Monte Carlo, the search of `pimc` and `best`: each candidate is evaluated in the same
/// sampled worlds, and the highest total wins. A setting out of its range is brought to the nearest end.
pub struct Pimc<G: Game> {
    root: Root<G>,
    flat: Flat<G>,
    rollouts: u64,
}

impl<G: Game> Pimc<G> {
    pub(crate) const WORLDS: i32 = 128;
    pub(crate) const GLANCE: i32 = GLANCE as i32;
    pub(crate) const PRIOR: f64 = 0.5;

    /// The search at the defaults of `pimc`.
    pub fn new(evaluator: Evaluator<G>) -> Self {
        Self { root: Root::new(evaluator), flat: Flat::new(Self::WORLDS as usize), rollouts: 0 }
            .prior(Self::PRIOR)
    }

    /// Evaluates each candidate in this many worlds, from 1 to a million.
    #[must_use]
    pub fn worlds(mut self, worlds: usize) -> Self {
        self.flat.worlds = worlds.clamp(1, 1_000_000);
        self
    }

    /// Drops a candidate that falls this many standard errors behind, up to 10, and shares out its worlds.
    /// At 0, the default, none is dropped.
    #[must_use]
    pub fn drop_behind(mut self, standard_errors: f64) -> Self {
        self.flat.drop = within(standard_errors, 10.0);
        self
    }

    /// Drops no candidate on fewer worlds than this, from 2 to 1,000. The default of 32 suits rollouts, and a
    /// steadier value needs fewer.
    #[must_use]
    pub fn glance(mut self, worlds: usize) -> Self {
        self.flat.glance = worlds.clamp(2, 1000);
        self
    }

    /// In dropping candidates, counts each as this many more points behind, from 0 to 100. No time then goes to a
    /// difference that is too small to matter.
    #[must_use]
    pub fn slack(mut self, points: f64) -> Self {
        self.flat.slack = within(points, 100.0);
        self
    }

    /// Adds this multiple of the worlds, from 0 to 10, for each further [share](View::shares) that rides on
    /// the seat.
    #[must_use]
    pub fn focus(mut self, focus: f64) -> Self {
        self.flat.focus = within(focus, 10.0);
        self
    }

    /// Counts each unit of a candidate's logit as this many [reward scales](View::reward_scale), from 0 to
    /// 100, in its total over all the worlds.
    #[must_use]
    pub fn prior(mut self, prior: f64) -> Self {
        self.flat.prior = within(prior, 100.0);
        self
    }

    /// Whether to search the choices before the play too. By default the policy makes them.
    #[must_use]
    pub fn all_phases(mut self, all: bool) -> Self {
        self.root.all_phases = all;
        self
    }
}

impl<G: Game> Search<G> for Pimc<G> {
    fn search(&mut self, view: &View<'_, G>, seed: u64) -> Result<SearchResult<'_, G::Action>, AgentError> {
        self.root.open(view, seed)?;
        self.root.candidates.favourite_first();
        let result = self.flat.run(&mut self.root, view, &mut Dice::new(seed))?;
        self.rollouts += result.actions.iter().map(|found| u64::from(found.visits)).sum::<u64>();
        Ok(result)
    }
}

impl<G: Game> Agent<G> for Pimc<G> {
    fn act(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, AgentError> {
        Ok(self.search(view, seed)?.best)
    }

    fn stop_on(&mut self, flag: Arc<AtomicBool>) {
        self.root.evaluator.stop_on(flag);
    }

    fn effort(&self) -> u64 {
        self.rollouts
    }
}
