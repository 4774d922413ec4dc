//! The worker pool: it spreads numbered slots over threads, and gathers what they give in order.
//!
//! A worker that claims a job also queues a ticket for it, so tickets are in the order of the slots. The
//! calling thread redeems them one by one, and does all the folding and writing. The queue is bounded,
//! which keeps memory flat however long one job takes.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use oudler_agents::Pace;

use super::memo::Memo;
use super::{Entrant, Halt, Machine, Players};
use crate::error::RunError;
use crate::schedule::Counted;

/// How long a job should take: long enough to make its hand-over free, and short enough to be lost.
const JOB_TIME: Duration = Duration::from_millis(10);
/// How long a job may take so as to fill batches, unless a single slot takes about as long.
const BATCH_JOB_TIME: Duration = Duration::from_secs(1);
/// The most deals in a job, which bounds its memory, unless an agent's batches need more.
const JOB_DEALS: u64 = 2048;
/// The same where programs take turns to run, and a job is held whole while it is played pair by pair.
const CROWDED_JOB_DEALS: u64 = 100_000;
/// The jobs that each thread may be ahead of the oldest one unfinished.
const WINDOW: usize = 32;
/// How often the caller is heard from when nothing arrives.
pub(crate) const TICK: Duration = Duration::from_millis(40);

/// Plays some slots with one thread's agents.
type Job<'a, G, T> = &'a (dyn Fn(&mut Players<G>, Range<u64>) -> Result<T, Halt> + Sync);

pub(crate) struct WorkerPool {
    threads: rayon::ThreadPool,
    machine: Machine,
    /// The deals in a slot.
    span: u64,
    /// In a run, the slots in a row that repeat each other's decisions.
    alike: Option<u64>,
}

impl WorkerPool {
    /// Threads for about `slots` slots, of `span` deals each.
    pub(crate) fn new(machine: Machine, slots: u64, span: u64) -> Result<Self, RunError> {
        let threads = (machine.threads.get() as u64).min(slots).max(1) as usize;
        let threads = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        Ok(Self {
            threads: threads.map_err(|error| RunError::Threads(error.to_string()))?,
            machine,
            span,
            alike: None,
        })
    }

    /// Has the bots timed, and has searches make each decision once. Every `alike` slots in a row have the same bots
    /// and cards.
    pub(crate) fn for_a_run(self, alike: u64) -> Self {
        Self { alike: Some(alike), ..self }
    }

    /// Has `job` play all of `slots`, a stretch at a time, with agents of `entrants`. `gather` gets each
    /// result in order, and `None` before each and many times a second. Its error stops the work.
    pub(crate) fn play<G: Counted, T: Send>(
        &self,
        entrants: &[Entrant<G>],
        slots: Range<u64>,
        job: Job<'_, G, T>,
        gather: &mut dyn FnMut(Option<T>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let threads = self.threads.current_num_threads();
        let (sender, tickets) = mpsc::sync_channel(WINDOW * threads);
        let searches = entrants.iter().flat_map(Entrant::members).any(|bot| bot.pace() == Some(Pace::Search));
        let memo = &self.alike.map(|_| Memo::new(searches));
        // Threads that played alike tables at the same moment would each miss the other's decisions.
        let grain = self.alike.filter(|_| searches).unwrap_or(1);
        let fair_share = (slots.end - slots.start).div_ceil(threads as u64).max(1);
        // The workers own the queue, so that the tickets end when the last of them does.
        let queue =
            Mutex::new(Queue { left: slots, grain, threads: threads as u64, fair_share, tickets: sender });
        let stop = &Arc::new(AtomicBool::new(false));
        self.threads.in_place_scope(|scope| {
            scope.spawn_broadcast(move |_, _| self.work(entrants, &queue, job, stop, memo.as_ref()));
            let _stop = SetOnDrop(stop);
            for ticket in tickets {
                let played = loop {
                    let arrived = ticket.recv_timeout(TICK);
                    // This comes first, since Ctrl-C at a terminal may also kill outside bots.
                    gather(None)?;
                    match arrived {
                        Ok(played) => break played?,
                        Err(RecvTimeoutError::Timeout) => {}
                        // The worker panicked, and the scope passes that on.
                        Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    }
                };
                gather(Some(played))?;
            }
            Ok(())
        })
    }

    /// One thread's share. It starts its agents only once it has found work.
    fn work<G: Counted, T>(
        &self,
        entrants: &[Entrant<G>],
        queue: &Mutex<Queue<T>>,
        job: Job<'_, G, T>,
        stop: &Arc<AtomicBool>,
        memo: Option<&Arc<Memo>>,
    ) {
        let claim = |wanted, least| queue.lock().ok()?.claim(wanted, least);
        let Some((mut slots, mut sender)) = claim(1, 1) else { return };
        let mut players = Players::with_memo(entrants, self.machine, stop, memo);
        let (mut done, mut spent, mut least, mut patience) = (0, Duration::ZERO, 1, None);
        loop {
            let size = slots.end - slots.start;
            done += size;
            let (start, played) = (Instant::now(), job(&mut players, slots));
            let (took, failed) = (start.elapsed(), played.is_err());
            if sender.send(played).is_err() || failed {
                return;
            }
            // Tables differ wildly in cost, so go by the mean of all, and grow slowly.
            spent += took;
            let fitting = (done as f64 * JOB_TIME.div_duration_f64(spent)) as u64;
            // A slow bot beside one that takes batches must not make a job too long to share or to lose.
            let is_quick = took < *patience.get_or_insert(BATCH_JOB_TIME.max(3 * took));
            let growth = BATCH_JOB_TIME.div_duration_f64(2 * took).clamp(2.0, 32.0) as u64;
            least = if is_quick { players.width().min(growth * least) } else { least.div_ceil(2) };
            if players.programs.are_crowded() {
                // Each program is started once for many samples, as far as that saves much of the time.
                let is_wasteful = 10 * players.programs.take_changing_time() > took;
                least = (size << u8::from(is_wasteful)).min(CROWDED_JOB_DEALS / self.span);
            }
            let Some(next) = claim(fitting.min(done / 4).min(JOB_DEALS / self.span), least) else {
                return;
            };
            (slots, sender) = next;
        }
    }
}

type Sender<T> = SyncSender<Result<T, Halt>>;

struct Queue<T> {
    left: Range<u64>,
    /// A job ends at a multiple of this, except near the end.
    grain: u64,
    threads: u64,
    /// One thread's part of all the slots, which no batch is worth exceeding.
    fair_share: u64,
    tickets: SyncSender<Receiver<Result<T, Halt>>>,
}

impl<T> Queue<T> {
    /// Up to `wanted` slots, in multiples of `least`. Near the end it gives fewer, so that the threads
    /// finish together.
    fn claim(&mut self, wanted: u64, least: u64) -> Option<(Range<u64>, Sender<T>)> {
        let Range { start, end } = Some(self.left.clone()).filter(|left| !left.is_empty())?;
        let (sender, ticket) = mpsc::sync_channel(1);
        self.tickets.send(ticket).ok()?;
        let least = least.min(self.fair_share);
        let share = wanted.min((end - start) / (2 * self.threads));
        let grain = if end - start < self.grain * self.threads { 1 } else { self.grain };
        self.left.start = end.min((start + (share / least).max(1) * least).next_multiple_of(grain));
        Some((start..self.left.start, sender))
    }
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
