//! Asking bots their stored decisions again, to see that they have not changed.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use oudler_agents::{Agent, play_turn};

use super::Store;
use crate::error::{RunError, StoreError};
use crate::run::Run;
use crate::schedule::{Counted, Place, Schedule};
use crate::workers::TICK;

/// How long each bot is given to show that it still decides as it did.
pub(super) const AUDIT_TIME: Duration = Duration::from_secs(1);
/// The most stored decisions that a bot is asked again.
const MOST_ASKED: u32 = 100_000;
/// An outside bot is asked at least this many, however slow it is.
const FEWEST_OF_OUTSIDERS: u32 = 20;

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
    /// Audits each bot of `run` on another thread, so that `watch` can break it off.
    pub(super) fn audit_watched<G: Counted>(
        &self,
        run: &Run<G>,
        watch: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, RunError> {
        if self.blocks(&run.schedule)?.next().is_none() {
            return Ok(ControlFlow::Continue(()));
        }
        let (stop, (sender, verdict)) = (&Arc::new(AtomicBool::new(false)), mpsc::channel());
        let audit_all = || {
            for (bot, entrant) in
                run.entrants.iter().enumerate().filter(|(_, entrant)| run.audits_own || !entrant.is_own())
            {
                let agent =
                    entrant.agent_until(run.machine.kernel, run.machine.bot_timeout, Arc::clone(stop));
                let failure = |source| RunError::Bot { name: entrant.name().to_owned(), deal: 1, source };
                let fewest = if entrant.built_in().is_some() { 1 } else { FEWEST_OF_OUTSIDERS };
                self.audit(&run.schedule, bot, &mut *agent.map_err(failure)?, |asked, time| {
                    stop.load(Relaxed) || asked >= fewest && time >= AUDIT_TIME
                })?;
            }
            Ok(ControlFlow::Continue(()))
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
        let (run, mut unchecked) = (shards[0].run::<G>(variant, None)?, Vec::new());
        for (bot, entrant) in
            run.entrants.iter().enumerate().filter(|(_, entrant)| entrant.built_in().is_none())
        {
            let mut agent = entrant.agent_until(run.machine.kernel, run.machine.bot_timeout, Arc::default());
            let (mut agrees, mut changed) = (false, None);
            for shard in
                shards.iter().filter(|shard| shard.header.settings.difference(&run.settings).is_none())
            {
                let Ok(agent) = &mut agent else { break };
                match shard.audit(&run.schedule, bot, &mut **agent, |asked, _| asked >= FEWEST_OF_OUTSIDERS) {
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

    /// Checks that `agent` chooses as entrant `bot` did at the first stored tables, until `is_enough` holds of the
    /// decisions asked and the time taken.
    pub(super) fn audit<G: Counted>(
        &self,
        schedule: &Schedule<G>,
        bot: usize,
        agent: &mut dyn Agent<G>,
        is_enough: impl Fn(u32, Duration) -> bool,
    ) -> Result<(), RunError> {
        let (start, name, mut asked) = (Instant::now(), &self.header.settings.bots[bot].name, 0);
        let mut check = |place: Place<'_>, deal: &mut G, codes: &mut &[u8]| {
            while let Some(seat) = deal.to_move() {
                let then = self.action(deal, place, codes)?;
                if place.seating.bots[seat] == bot && deal.legal().forced().is_none() {
                    if asked >= MOST_ASKED || is_enough(asked, start.elapsed()) {
                        return Err(End::Enough);
                    }
                    asked += 1;
                    let failure = |source| {
                        End::Failed(RunError::Bot { name: name.clone(), deal: place.deal + 1, source })
                    };
                    let now = play_turn(&mut { *deal }, place.streams, agent).map_err(failure)?;
                    if now != then {
                        return Err(End::from(StoreError::Changed {
                            dir: self.dir.as_path().into(),
                            name: name.clone(),
                            deal: place.deal + 1,
                            then: then.to_string(),
                            now: now.to_string(),
                            version: self.header.build(),
                        }));
                    }
                }
                deal.play_unchecked(then);
            }
            Ok(())
        };
        let walked = self.blocks(schedule)?.try_for_each(|block| {
            let block = block?;
            let mut codes = &block.codes[..];
            schedule.walk(block.slots.clone(), |place, deal| check(place, deal, &mut codes))
        });
        if let Err(End::Failed(error)) = walked { Err(error) } else { Ok(()) }
    }
}
