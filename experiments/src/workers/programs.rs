//! One thread's outside bots. Each is started when it is first asked, and only a few run at a time.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use oudler_agents::{Agent, AgentError};
use oudler_engine::{AnyGame, View};

use super::meter::{Spent, wall_time};
use crate::outside::{Outside, Program};
use crate::record::Recorded;

/// The most that run at a time, unless one table needs more.
const RUNNING: usize = 4;

#[derive(Clone)]
pub(super) struct Programs(Arc<Mutex<State>>);

struct State {
    timeout: Duration,
    stop: Arc<AtomicBool>,
    /// Each program, with the entrant that it plays for.
    known: Vec<(usize, Program)>,
    /// Those that run, by their places in `known`. The last was asked last.
    running: Vec<(usize, Outside<Arc<AtomicBool>>)>,
    /// The time that has gone on starting and ending them.
    changing: Duration,
}

impl Programs {
    pub(super) fn new(timeout: Duration, stop: Arc<AtomicBool>) -> Self {
        let state = State { timeout, stop, known: Vec::new(), running: Vec::new(), changing: Duration::ZERO };
        Self(Arc::new(Mutex::new(state)))
    }

    /// The agent that asks `program`, for entrant number `entrant`.
    pub(super) fn agent(
        &self,
        entrant: usize,
        (game, program): (AnyGame, &Program),
        spent: Spent,
    ) -> OnDemand {
        let (known, wanted) = (&mut self.state().known, (entrant, program.clone()));
        let place = known.iter().position(|known| *known == wanted).unwrap_or_else(|| {
            known.push(wanted);
            known.len() - 1
        });
        OnDemand { programs: self.clone(), place, game, spent }
    }

    /// Whether they must take turns.
    pub(super) fn are_crowded(&self) -> bool {
        let state = self.state();
        state.known.len() > state.room()
    }

    /// The time spent on starting and ending them since the last call.
    pub(super) fn take_changing_time(&self) -> Duration {
        std::mem::take(&mut self.state().changing)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn room(&self) -> usize {
        self.known
            .chunk_by(|a, b| a.0 == b.0)
            .map(|of_one_entrant| 2 * of_one_entrant.len())
            .fold(RUNNING, usize::max)
    }

    /// Starts the program at this place, and ends the one that has waited longest if there is no room.
    fn start(&mut self, place: usize, game: AnyGame) -> Result<Outside<Arc<AtomicBool>>, AgentError> {
        let start = Instant::now();
        if self.running.len() >= self.room() {
            self.running.remove(0);
        }
        let started = self.known[place].1.start(game, self.timeout, Arc::clone(&self.stop))?;
        self.changing += start.elapsed();
        Ok(started)
    }
}

pub(super) struct OnDemand {
    programs: Programs,
    place: usize,
    game: AnyGame,
    spent: Spent,
}

impl<G: Recorded> Agent<G> for OnDemand {
    fn act(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, AgentError> {
        let mut state = self.programs.state();
        let mut bot = match state.running.iter().position(|&(place, _)| place == self.place) {
            Some(at) => state.running.remove(at).1,
            None => state.start(self.place, self.game)?,
        };
        let action = self.spent.time(wall_time, || bot.act(view, seed));
        state.running.push((self.place, bot));
        action
    }
}
