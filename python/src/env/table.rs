//! One table of a vector environment, and how it moves on to its caller's next decision.

use oudler::agents::{Agent, play_turn};
use oudler::engine::observation::Reading;
use oudler::engine::{ActionSet, BySeat, Scores, Seat, Series, Stage};
use oudler::run::Deals;
use pyo3::PyResult;
use pyo3::exceptions::PyValueError;

use crate::arrays::Rows;
use crate::error::of_bot;
use crate::family::Family;

/// After this many deals in a row with nothing to decide, there never will be anything.
const MOST_UNASKED: u32 = 500;

/// What all the tables play, and what their caller is asked.
#[derive(Clone, Copy)]
pub(crate) struct Plan<G: Family> {
    pub(crate) deals: Deals<G>,
    pub(crate) tables: usize,
    pub(crate) skips_forced: bool,
    pub(crate) whole_games: bool,
    pub(crate) has_bots: bool,
    /// The agent that plays each stage for each seat, unless the caller does.
    pub(crate) agents: BySeat<[Option<usize>; Stage::ALL.len()]>,
}

pub(crate) struct Table<G: Family> {
    series: Series<G>,
    reading: Reading<G>,
    /// Whether its deal was given, so that the rest of the series is not played.
    is_lone: bool,
    /// The number of its next sample.
    pub(crate) next: u64,
    /// Scores that the caller has not been told yet.
    unpaid: Scores,
}

impl<G: Family> Table<G> {
    /// A table that plays `first` if there is one, and then sample number `sample` and every one that is its own.
    pub(crate) fn new(plan: &Plan<G>, sample: u64, first: Option<G>) -> Self {
        let mut series = plan.deals.series(sample);
        let next = if first.is_some() { sample } else { sample + plan.tables as u64 };
        if let Some(deal) = first {
            *series.deal_mut() = deal;
        }
        let reading = Reading::new(series.deal().setup());
        Self { series, reading, is_lone: first.is_some(), next, unpaid: Scores::filled(plan.agents.len(), 0) }
    }

    #[inline]
    pub(crate) fn deal(&self) -> &G {
        self.series.deal()
    }

    /// Writes its row, and gives the seat to move with its actions.
    #[inline(always)]
    pub(crate) fn show(&mut self, rows: &mut Rows<'_, G>) -> (Seat, ActionSet<G::Action>) {
        let view = self.series.deal().view().expect("a table stops at a decision");
        rows.follow(&mut self.reading, &view, Some(self.series.deal()));
        (view.seat(), view.legal())
    }

    /// Takes a legal action, or none after a reset, and plays on to the caller's next decision. It writes the scores
    /// that the episode made meanwhile, and tells whether it ended. An episode with no decision is passed over.
    #[inline(always)]
    pub(crate) fn step(
        &mut self,
        plan: &Plan<G>,
        agents: &mut [Box<dyn Agent<G>>],
        action: Option<G::Action>,
        rewards: &mut [f32],
    ) -> PyResult<bool> {
        if let Some(action) = action {
            self.series.deal_mut().play_unchecked(action);
        }
        // Rewards belong to the episode in which the action was taken. What a later one scores before its first
        // decision stays unpaid until the next step.
        let mut is_open = action.is_some();
        for _ in 0..MOST_UNASKED {
            let scores = self.play_on(plan, agents)?;
            if let Some(scores) = scores {
                self.unpaid = Scores::from_fn(scores.len(), |seat| self.unpaid[seat] + scores[seat]);
            }
            if is_open {
                rewards
                    .iter_mut()
                    .zip(&mut *self.unpaid)
                    .for_each(|(sum, score)| *sum += std::mem::take(score) as f32);
            }
            if scores.is_none() {
                return Ok(action.is_some() && !is_open);
            }
            if self.is_lone && action.is_none() {
                let table = self.next % plan.tables as u64;
                return Err(PyValueError::new_err(format!(
                    "the deal for table {table} leaves nothing to decide"
                )));
            }
            let goes_on = !self.is_lone && self.series.advance();
            if goes_on {
                self.reading = Reading::new(self.deal().setup());
            } else {
                *self = Self::new(plan, self.next, None);
            }
            if !(goes_on && plan.whole_games) {
                is_open = false;
                self.unpaid.fill(0);
            }
        }
        Err(PyValueError::new_err(format!(
            "the bots left nothing to decide in {MOST_UNASKED} deals in a row"
        )))
    }

    /// Plays until the caller is to decide, or else gives the scores at the end of the deal.
    #[inline(always)]
    fn play_on(&mut self, plan: &Plan<G>, agents: &mut [Box<dyn Agent<G>>]) -> PyResult<Option<Scores>> {
        let streams = self.series.streams();
        let deal = self.series.deal_mut();
        while let Some(seat) = deal.to_move() {
            let stage = || deal.view().map_or(Stage::Play, |view| view.stage());
            if let Some(agent) = plan.has_bots.then(|| plan.agents[seat][stage() as usize]).flatten() {
                play_turn(deal, streams, &mut *agents[agent]).map_err(of_bot)?;
            } else if let Some(action) = plan.skips_forced.then(|| deal.legal().forced()).flatten() {
                deal.play_unchecked(action);
            } else {
                return Ok(None);
            }
        }
        Ok(deal.scores())
    }
}
