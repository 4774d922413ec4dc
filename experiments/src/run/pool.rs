//! Spreading a run over threads, and gathering it in order.
//!
//! A worker that claims a chunk also queues a ticket for it, so tickets are in the order of the deals.
//! The calling thread redeems them one by one, and does all the folding and writing. The queue is
//! bounded, which keeps memory flat however long one chunk takes.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::table::Halt;
use super::{Chunk, Counted, Keeper, Lineup, Players, Run, RunError, Tally};

/// How long a chunk should take: long enough to make its hand-over free, and short enough to be lost.
const CHUNK_TIME: Duration = Duration::from_millis(10);
/// The most deals in a chunk, which bounds its memory.
const CHUNK_DEALS: u64 = 2048;
/// The chunks that each thread may be ahead of the oldest one unfinished.
const WINDOW: usize = 32;
/// How often the watcher is called when nothing arrives.
const TICK: Duration = Duration::from_millis(40);

type Played = Result<Chunk, RunError>;

struct Queue {
    left: Range<u64>,
    tickets: SyncSender<Receiver<Played>>,
}

impl Queue {
    /// Up to `wanted` sittings. Near the end it gives fewer, so that the threads finish together.
    fn claim(
        &mut self,
        lineup: &Lineup,
        wanted: u64,
        threads: u64,
    ) -> Option<(Range<u64>, SyncSender<Played>)> {
        let Range { start, end } = Some(self.left.clone()).filter(|left| !left.is_empty())?;
        let (sender, ticket) = mpsc::sync_channel(1);
        self.tickets.send(ticket).ok()?;
        self.left.start = lineup.cut(start..start + wanted.min((end - start) / (2 * threads)).max(1));
        Some((start..self.left.start, sender))
    }
}

/// Plays what `tally` lacks, until it is complete or `watch` breaks.
pub(super) fn play<G: Counted>(
    run: &Run<G>,
    tally: &mut Tally,
    mut keeper: Option<&mut dyn Keeper>,
    watch: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> Result<(), RunError> {
    let left = tally.left();
    let threads = (run.threads.get() as u64).min(left.end - left.start).max(1) as usize;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| RunError::Threads(error.to_string()))?;
    let (sender, tickets) = mpsc::sync_channel(WINDOW * threads);
    // The workers own the queue, so that the tickets end when the last of them does.
    let queue = Arc::new(Mutex::new(Queue { left, tickets: sender }));
    let (stop, keeping) = (&Arc::new(AtomicBool::new(false)), keeper.is_some());

    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(move |_, _| Worker { run, stop, keeping, players: None }.work(&queue));
        let _stop = SetOnDrop(stop);
        for ticket in tickets {
            let played = loop {
                let arrived = ticket.recv_timeout(TICK);
                // Ctrl-C at a terminal may also kill outside bots, which is no fault of theirs.
                if watch(tally.games() * run.plan.span()).is_break() {
                    return Ok(());
                }
                match arrived {
                    Ok(played) => break played?,
                    Err(RecvTimeoutError::Timeout) => keeper.iter_mut().try_for_each(|k| k.keep(None))?,
                    // The worker panicked, and the scope passes that on.
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
            };
            keeper.iter_mut().try_for_each(|keeper| keeper.keep(Some(&played)))?;
            tally.add(played);
            if tally.left().is_empty() {
                break;
            }
        }
        Ok(())
    })
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

struct Worker<'a, G: Counted> {
    run: &'a Run<G>,
    stop: &'a Arc<AtomicBool>,
    keeping: bool,
    players: Option<Players<G>>,
}

impl<G: Counted> Worker<'_, G> {
    fn work(mut self, queue: &Mutex<Queue>) {
        let (plan, threads) = (&self.run.plan, self.run.threads.get() as u64);
        let (mut wanted, mut done, mut spent) = (1, 0, Duration::ZERO);
        let claim = |wanted| queue.lock().ok()?.claim(&plan.lineup, wanted, threads);
        while let Some((sittings, sender)) = claim(wanted) {
            let start = Instant::now();
            done += sittings.end - sittings.start;
            let Some(played) = self.play(sittings).transpose() else { return };
            let failed = played.is_err();
            if sender.send(played).is_err() || failed {
                return;
            }
            // Tables differ wildly in cost, so go by the mean of all, and grow slowly.
            spent += start.elapsed();
            let fitting = (done as f64 * CHUNK_TIME.div_duration_f64(spent)) as u64;
            wanted = fitting.min(done / 4).min(CHUNK_DEALS / plan.span());
        }
    }

    /// Plays these sittings, unless the run is stopped first.
    fn play(&mut self, sittings: Range<u64>) -> Result<Option<Chunk>, RunError> {
        let Self { run, stop, keeping, .. } = *self;
        let failure = |bot: usize, deal: u64, source| RunError::Bot {
            name: run.settings.bots[bot].name.clone(),
            deal: deal + 1,
            source,
        };
        let players = match &mut self.players {
            Some(players) => players,
            none => {
                let first = sittings.start / run.plan.lineup.width() * run.plan.span();
                let agents = run.entrants.iter().enumerate().map(|(bot, entrant)| {
                    let agent = entrant.agent_until(run.kernel, run.bot_timeout, Arc::clone(stop));
                    agent.map_err(|error| failure(bot, first, error))
                });
                none.insert(Players::new(&run.entrants, agents.collect::<Result<_, _>>()?, run.kernel))
            }
        };
        let mut counter = run.plan.counter(sittings.clone());
        let played = players.play(&run.plan, sittings, stop, |place, dealt, deal| {
            counter.add(place, dealt, deal);
            if keeping {
                deal.append_codes(dealt.ply(), &mut counter.chunk.codes);
            }
        });
        match played {
            Ok(()) => Ok(Some(counter.chunk)),
            Err((deal, Halt::Fault(bot, error))) => Err(failure(bot, deal, error)),
            Err((_, Halt::Abandoned)) => Ok(None),
        }
    }
}
