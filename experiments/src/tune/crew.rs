//! The threads of a tuning, and its watcher.

use std::ops::{AddAssign, ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use oudler_agents::{Agent, AgentError};
use oudler_engine::{BySeat, Kernel, Scores, Streams};

use super::Tuning;
use crate::run::{Counted, Entrant, Halt, RunError, play_table};

const TICK: Duration = Duration::from_millis(40);

/// Plays the training games, each once and in order of number.
pub(super) struct Crew<'a> {
    pool: rayon::ThreadPool,
    site: Site,
    watch: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    /// The deals in a game.
    span: u64,
    played: u64,
}

/// What every worker shares.
pub(super) struct Site {
    pub(super) kernel: Kernel,
    bot_timeout: Duration,
    stop: Arc<AtomicBool>,
}

/// Why some games were left unplayed.
pub(super) enum Stop {
    Interrupted,
    Failed(RunError),
}

impl<'a> Crew<'a> {
    pub(super) fn new<G: Counted>(
        tuning: &Tuning<G>,
        watch: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Self, RunError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(tuning.threads.get()).build();
        let pool = pool.map_err(|error| RunError::Threads(error.to_string()))?;
        let site = Site { kernel: tuning.kernel, bot_timeout: tuning.bot_timeout, stop: Arc::default() };
        Ok(Self { pool, site, watch, span: tuning.deals.span(), played: 0 })
    }

    /// The games played so far.
    pub(super) fn played(&self) -> u64 {
        self.played
    }

    /// Tallies the next `games` games, `batch` at a time. Each thread that finds work calls `hire` once
    /// for its worker. Tallies must add up exactly, in any order.
    pub(super) fn play<
        T: Default + AddAssign + Send,
        W: FnMut(&Site, Range<u64>, &mut T) -> Result<(), Stop>,
    >(
        &mut self,
        games: u64,
        batch: u64,
        hire: impl Fn(&Site) -> Result<W, Stop> + Sync,
    ) -> Result<T, Stop> {
        let (site, end) = (&self.site, self.played + games);
        let (next, done) = (AtomicU64::new(self.played), AtomicU64::new(self.played));
        let claim = || Some(next.fetch_add(batch, Relaxed)).filter(|&start| start < end);
        let work = &|| {
            let (mut tally, mut claims) = (T::default(), std::iter::from_fn(claim).peekable());
            let Some(mut worker) = claims.peek().map(|_| hire(site)).transpose()? else { return Ok(tally) };
            for games in claims.map(|start| start..end.min(start + batch)) {
                site.check()?;
                worker(site, games.clone(), &mut tally)?;
                done.fetch_add(games.end - games.start, Relaxed);
            }
            Ok(tally)
        };
        let (mut total, (sender, tallies)) = (T::default(), mpsc::channel());
        self.pool.in_place_scope(|scope| {
            scope.spawn_broadcast(move |_, _| drop(sender.send(work())));
            loop {
                let arrived = tallies.recv_timeout(TICK);
                // The watcher comes first, since Ctrl-C at a terminal may also kill outside bots.
                let interrupted = (self.watch)(done.load(Relaxed) * self.span).is_break();
                let stop = match arrived {
                    _ if interrupted => Stop::Interrupted,
                    Ok(Err(stop)) => stop,
                    Ok(Ok(tally)) => {
                        total += tally;
                        continue;
                    }
                    Err(RecvTimeoutError::Timeout) => continue,
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                };
                site.stop.store(true, Relaxed);
                return Err(stop);
            }
        })?;
        self.played = end;
        Ok(total)
    }
}

impl Site {
    fn check(&self) -> Result<(), Stop> {
        if self.stop.load(Relaxed) { Err(Stop::Interrupted) } else { Ok(()) }
    }
}

/// One thread's agents for some entrants.
pub(super) struct Players<'a, G: Counted> {
    entrants: Vec<&'a Entrant<G>>,
    agents: Vec<Box<dyn Agent<G>>>,
}

impl<'a, G: Counted> Players<'a, G> {
    pub(super) fn new(site: &Site, entrants: &[&'a Entrant<G>]) -> Result<Self, Stop> {
        let start = |entrant: &&Entrant<G>| {
            entrant
                .agent_until(site.kernel, site.bot_timeout, site.stop.clone())
                .map_err(|why| failure(entrant, 0, why))
        };
        Ok(Self {
            entrants: entrants.to_vec(),
            agents: entrants.iter().map(start).collect::<Result<_, _>>()?,
        })
    }

    /// Finishes deal `number` with the entrant `seating[seat]` in each seat.
    pub(super) fn finish(
        &mut self,
        site: &Site,
        (deal, streams, number): (&mut G, Streams, u64),
        seating: BySeat<usize>,
    ) -> Result<Scores, Stop> {
        let watch = |_| if site.check().is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        match play_table(deal, streams, site.kernel, &mut self.agents, seating, watch) {
            Ok(()) => Ok(deal.scores().expect("the deal was played to its end")),
            Err(Halt::Fault(bot, why)) => Err(failure(self.entrants[bot], number, why)),
            Err(Halt::Abandoned) => Err(Stop::Interrupted),
        }
    }

    /// Has entrant `bot` take the next action of deal `number`.
    pub(super) fn step(
        &mut self,
        (deal, streams, number): (&mut G, Streams, u64),
        bot: usize,
    ) -> Result<(), Stop> {
        let Some(view) = deal.view() else { return Ok(()) };
        let seed = streams.decision(view.seat(), deal.ply());
        let action = view.legal().forced().map_or_else(|| self.agents[bot].act(&view, seed), Ok);
        let refusal = |action, rule| format!("it chose the illegal action `{action}`: {rule}").into();
        action
            .and_then(|action| deal.play(action).map_err(|rule| refusal(action, rule)))
            .map_err(|why| failure(self.entrants[bot], number, why))
    }
}

fn failure<G: Counted>(entrant: &Entrant<G>, deal: u64, source: AgentError) -> Stop {
    Stop::Failed(RunError::Bot { name: entrant.name().to_owned(), deal: deal + 1, source })
}
