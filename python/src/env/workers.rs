//! The threads of a vector environment.

use std::num::NonZeroUsize;
use std::sync::{Mutex, OnceLock};

use pyo3::PyResult;
use pyo3::exceptions::PyRuntimeError;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// The calling thread and its helpers, each with a state of its own.
pub(super) struct Workers<S> {
    states: Vec<S>,
    /// The helpers, and the process that started them.
    helpers: Option<(ThreadPool, u32)>,
}

impl<S: Send> Workers<S> {
    pub(super) fn new(threads: NonZeroUsize, state: impl FnMut() -> S) -> Self {
        Self { states: std::iter::repeat_with(state).take(threads.get()).collect(), helpers: None }
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    /// Has the threads do all of `jobs`, until one fails. Each begins with its own stretch of them, which its cache
    /// still holds from the last step. The caller works too, since a helper takes a good part of a step to wake.
    pub(super) fn share<J: Send>(
        &mut self,
        jobs: impl Iterator<Item = J>,
        work: impl Fn(&mut S, J) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let jobs: Vec<_> = jobs.map(|job| Mutex::new(Some(job))).collect();
        let (threads, failure) = (self.states.len(), OnceLock::new());
        let serve = &|thread: usize, state: &mut S| {
            let (earlier, own) = jobs.split_at(jobs.len() * thread / threads);
            let free = own.iter().chain(earlier).filter_map(|job| job.try_lock().ok()?.take());
            let worked = free.take_while(|_| failure.get().is_none()).try_for_each(|job| work(state, job));
            if let Err(error) = worked {
                failure.get_or_init(|| error);
            }
        };
        match self.states.split_first_mut().expect("there is a thread") {
            (own, []) => serve(0, own),
            (own, others) => helpers(&mut self.helpers, others.len())?.in_place_scope(|scope| {
                (1..).zip(others).for_each(|(thread, state)| scope.spawn(move |_| serve(thread, state)));
                serve(0, own);
            }),
        }
        failure.into_inner().map_or(Ok(()), Err)
    }
}

/// The pool, started when it is first needed, and again in a forked child, which inherits no threads.
fn helpers(started: &mut Option<(ThreadPool, u32)>, count: usize) -> PyResult<&ThreadPool> {
    let pool = match started.take() {
        Some((pool, process)) if process == std::process::id() => pool,
        inherited => {
            std::mem::forget(inherited);
            let pool = ThreadPoolBuilder::new().num_threads(count).build();
            pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start the threads: {error}")))?
        }
    };
    Ok(&started.insert((pool, std::process::id())).0)
}
