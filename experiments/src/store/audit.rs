//! Asking bots their stored decisions again, to see that they have not changed.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use oudler_agents::{Agent, play_turn};

use super::Store;
use super::replay::Codes;
use crate::error::{RunError, StoreError};
use crate::run::Run;
use crate::schedule::{Counted, Place, Schedule};
use crate::workers::{Players, TICK};

/// How long each bot is given to show that it still decides as it did. In a league they share four times that.
pub(super) const AUDIT_TIME: Duration = Duration::from_secs(1);
/// The most stored decisions that a bot is asked again.
pub(super) const MOST_ASKED: u64 = 100_000;
/// An outside bot is asked at least this many, however slow it is.
const FEWEST_OF_OUTSIDERS: u64 = 20;

/// A bot under audit, and how much more it is to be asked: `fewest` decisions, and `most` if there is `time`.
pub(super) struct Witness<'a, G> {
    pub(super) agent: &'a mut dyn Agent<G>,
    pub(super) fewest: u64,
    pub(super) most: u64,
    pub(super) time: Duration,
}

/// Why an audit ended before the stored tables did.
enum End {
    Enough,
    Failed(RunError),
}

impl From<StoreError> for End {
    fn from(error: StoreError) -> Self {
        Self::Failed(error.into())
    }
}

impl Store {
    /// Audits each stored bot on another thread, so that `watch` can break it off. While `run` `is_adding` bots, each
    /// is asked no more than a hundredth of what it is about to play.
    pub(super) fn audit_watched<G: Counted>(
        &self,
        run: &Run<G>,
        is_adding: bool,
        watch: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, RunError> {
        if self.steps(&run.schedule)[0].blocks()?.next().is_none() {
            return Ok(ControlFlow::Continue(()));
        }
        let (stop, (sender, verdict)) = (&Arc::new(AtomicBool::new(false)), mpsc::channel());
        let audit_all = || {
            let cast = run.settings.cast(self.header.settings.entered());
            let entrants: Vec<_> = cast.iter().map(|&bot| run.entrants[bot].clone()).collect();
            let most =
                if is_adding { run.deals().clamp(FEWEST_OF_OUTSIDERS, MOST_ASKED) } else { MOST_ASKED };
            let (mut players, time) =
                (Players::new(&entrants, run.machine, stop), AUDIT_TIME * 4 / cast.len().max(4) as u32);
            let witnesses = players.agents.iter_mut().zip(&entrants).map(|(agent, entrant)| {
                let fewest = if entrant.built_in().is_some() { 1 } else { FEWEST_OF_OUTSIDERS };
                (run.audits_own || !entrant.is_own()).then_some(Witness {
                    agent: &mut **agent,
                    fewest,
                    most,
                    time,
                })
            });
            self.audit(&run.schedule, witnesses.collect(), stop).map(ControlFlow::Continue)
        };
        std::thread::scope(|scope| {
            scope.spawn(move || sender.send(audit_all()));
            loop {
                match verdict.recv_timeout(TICK) {
                    _ if watch().is_break() => {
                        stop.store(true, Relaxed);
                        return Ok(ControlFlow::Break(()));
                    }
                    Ok(verdict) => return verdict,
                    Err(RecvTimeoutError::Timeout) => {}
                    // The thread panicked, and the scope passes that on.
                    Err(RecvTimeoutError::Disconnected) => return Ok(ControlFlow::Break(())),
                }
            }
        })
    }

    /// Asks each outside bot the first decisions of each of `shards`. It fails if a bot agrees with one shard and
    /// not with another, and otherwise names those that agree with none, or that cannot be run here.
    #[cfg(feature = "cli")]
    pub(crate) fn audit_outsiders<G: Counted>(
        variant: G::Variant,
        shards: &[Self],
    ) -> Result<Vec<String>, RunError> {
        let (run, mut unchecked, stop) = (shards[0].run::<G>(variant, None)?, Vec::new(), Arc::default());
        let mut players = Players::new(&run.entrants, run.machine, &stop);
        for (bot, entrant) in
            run.entrants.iter().enumerate().filter(|(_, entrant)| entrant.built_in().is_none())
        {
            let (mut agrees, mut changed) = (false, None);
            for shard in
                shards.iter().filter(|shard| shard.header.settings.difference(&run.settings).is_none())
            {
                let (agent, fewest) = (&mut *players.agents[bot], FEWEST_OF_OUTSIDERS);
                let witness = Witness { agent, fewest, most: fewest, time: Duration::ZERO };
                match shard.audit(
                    &run.schedule,
                    (0..bot).map(|_| None).chain([Some(witness)]).collect(),
                    &stop,
                ) {
                    Ok(()) => agrees = true,
                    Err(error @ RunError::Store(_)) => changed = changed.or(Some(error)),
                    Err(_) => break,
                }
            }
            match changed {
                Some(error) if agrees => return Err(error),
                _ => unchecked.extend((!agrees).then(|| entrant.name().to_owned())),
            }
        }
        Ok(unchecked)
    }

    /// Checks that the `witnesses`, by the places of their bots, choose as those did at their first stored tables.
    pub(super) fn audit<G: Counted>(
        &self,
        schedule: &Schedule<G>,
        mut witnesses: Vec<Option<Witness<'_, G>>>,
        stop: &AtomicBool,
    ) -> Result<(), RunError> {
        witnesses.resize_with(self.header.settings.bots.len(), || None);
        for step in self.steps(schedule) {
            let mut check = |place: Place<'_>, deal: &mut G, codes: &mut Codes<'_>| {
                if stop.load(Relaxed) || step.bots.iter().all(|&bot| witnesses[bot].is_none()) {
                    return Err(End::Enough);
                }
                while let Some(seat) = deal.to_move() {
                    let (then, bot) = (codes.action(deal, place)?, step.bots[place.seating.bots[seat]]);
                    if let Some(witness) = witnesses[bot].as_mut().filter(|_| deal.legal().forced().is_none())
                    {
                        self.ask(witness, bot, deal, place, then)?;
                        witnesses[bot].take_if(|it| it.most == 0 || it.fewest == 0 && it.time.is_zero());
                    }
                    deal.play_unchecked(then);
                }
                Ok(())
            };
            let walked = step.blocks()?.try_for_each(|block| {
                let block = block?;
                let mut codes = Codes(&block.codes, &step.tables);
                step.schedule.walk(block.slots.clone(), |place, deal| check(place, deal, &mut codes))
            });
            if let Err(End::Failed(error)) = walked {
                return Err(error);
            }
        }
        Ok(())
    }

    /// Checks that `witness` chooses in `deal` what `bot` did `then`.
    fn ask<G: Counted>(
        &self,
        witness: &mut Witness<'_, G>,
        bot: usize,
        deal: &G,
        place: Place<'_>,
        then: G::Action,
    ) -> Result<(), End> {
        let (start, name) = (Instant::now(), || self.header.settings.bots[bot].name.clone());
        let failure = |source| End::Failed(RunError::Bot { name: name(), deal: place.deal + 1, source });
        let now = play_turn(&mut { *deal }, place.streams, witness.agent).map_err(failure)?;
        (witness.fewest, witness.most) = (witness.fewest.saturating_sub(1), witness.most - 1);
        witness.time = witness.time.saturating_sub(start.elapsed());
        if now == then {
            return Ok(());
        }
        Err(End::from(StoreError::Changed {
            dir: self.dir.as_path().into(),
            name: name(),
            deal: place.deal + 1,
            then: then.to_string(),
            now: now.to_string(),
            version: self.header.build(),
        }))
    }
}
