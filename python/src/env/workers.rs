//! The threads of a vector environment.

use std::num::NonZeroUsize;
use std::sync::Mutex;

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

    /// Has whichever thread is free do each of `jobs`, until one fails. The caller works too, since a helper takes a
    /// good part of a step to wake.
    pub(super) fn share<J>(
        &mut self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(&mut S, J) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let queue = Mutex::new(Ok(jobs));
        let serve = |state: &mut S| {
            while let Some(job) = queue.lock().ok().and_then(|mut queue| queue.as_mut().ok()?.next()) {
                if let (Err(error), Ok(queue)) = (work(state, job), &mut queue.lock()) {
                    **queue = Err(error);
                }
            }
        };
        match self.states.split_first_mut().expect("there is a thread") {
            (own, []) => serve(own),
            (own, others) => helpers(&mut self.helpers, others.len())?.in_place_scope(|scope| {
                others.iter_mut().for_each(|state| scope.spawn(|_| serve(state)));
                serve(own);
            }),
        }
        queue.into_inner().expect("a panic has been passed on").map(drop)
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
