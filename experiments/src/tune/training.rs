//! The training samples of a tuning, which are played once each and in order of number.

use std::ops::{AddAssign, ControlFlow, Range};

use crate::error::RunError;
use crate::schedule::Counted;
use crate::workers::{Entrant, Halt, Machine, Players, WorkerPool};

pub(crate) struct Training<'a> {
    pool: WorkerPool,
    watch: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    /// The deals in a sample.
    span: u64,
    played: u64,
}

impl<'a> Training<'a> {
    /// Ready for about `samples` samples of `span` deals. `watch` is told how many deals are done.
    pub(crate) fn new(
        machine: Machine,
        samples: u64,
        span: u64,
        watch: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Self, RunError> {
        Ok(Self { pool: WorkerPool::new(machine, samples, span)?, watch, span, played: 0 })
    }

    /// The samples played so far.
    pub(crate) fn played(&self) -> u64 {
        self.played
    }

    /// The sum of what `job` makes of the next `samples` samples. It must be exact, so that it does not
    /// depend on how they are shared out.
    pub(crate) fn play<G: Counted, T: Default + AddAssign + Send>(
        &mut self,
        entrants: &[Entrant<G>],
        samples: u64,
        job: impl Fn(&mut Players<G>, Range<u64>) -> Result<T, Halt> + Sync,
    ) -> Result<T, Halt> {
        let (mut total, mut done) = (T::default(), self.played);
        let job = |players: &mut Players<G>, range: Range<u64>| Ok((range.end, job(players, range)?));
        self.pool.play(entrants, self.played..self.played + samples, &job, &mut |played| {
            if let Some((end, sum)) = played {
                total += sum;
                done = end;
            }
            if (self.watch)(done * self.span).is_break() { Err(Halt::Interrupted) } else { Ok(()) }
        })?;
        self.played += samples;
        Ok(total)
    }
}
