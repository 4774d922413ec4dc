//! Long work on other threads, while the calling thread stays Python's.
//!
//! Every call into Python is made on the calling thread. So a bot needs no lock, sees that thread's settings and can
//! be debugged, and Ctrl-C reaches it even when it hangs.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// How often signals are looked for, and the progress is told.
const TICK: Duration = Duration::from_millis(50);

type Errand = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// A way for any thread to have Python called.
#[derive(Clone)]
pub(crate) struct Line {
    /// `None` says that the work is over.
    errands: Sender<Option<Errand>>,
    stop: Arc<AtomicBool>,
}

impl Line {
    /// What `call` gives, unless it or an earlier one raised.
    pub(crate) fn call<T: Send + 'static>(
        &self,
        call: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let ((answer, answered), stop) = (mpsc::sync_channel(1), Arc::clone(&self.stop));
        // The flag is up before the caller hears, so that the work ends as an interruption and keeps its results.
        let errand = move |py: Python<'_>| {
            call(py).map(|value| drop(answer.send(value))).inspect_err(|_| stop.store(true, Relaxed))
        };
        self.errands.send(Some(Box::new(errand))).ok()?;
        answered.recv().ok()
    }
}

pub(crate) struct Host {
    pub(crate) line: Line,
    errands: Receiver<Option<Errand>>,
}

impl Host {
    pub(crate) fn new() -> Self {
        let (sender, errands) = mpsc::channel();
        Self { line: Line { errands: sender, stop: Arc::default() }, errands }
    }

    /// Runs `work`, which reports how many of `total` deals are done, and passes that on to `progress`. The first
    /// exception, Ctrl-C included, asks the work to stop, and comes back beside its outcome.
    pub(crate) fn run<T: Send>(
        self,
        progress: &Bound<'_, PyAny>,
        total: u64,
        work: impl FnOnce(&mut dyn FnMut(u64) -> ControlFlow<()>) -> T + Send,
    ) -> (T, Option<PyErr>) {
        let (py, done, Self { line, mut errands }) = (progress.py(), &AtomicU64::new(0), self);
        let (stop, mut raised, mut told) = (&*line.stop, None, Instant::now());
        let tell = || progress.call1((done.load(Relaxed), total)).map(drop);
        let outcome = std::thread::scope(|scope| {
            let worker = scope.spawn(|| {
                let outcome = work(&mut |deals| {
                    done.store(deals, Relaxed);
                    if stop.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
                drop(line.errands.send(None));
                outcome
            });
            while !worker.is_finished() {
                let errands = &mut errands;
                let errand = match py.detach(move || errands.recv_timeout(TICK)) {
                    Ok(None) => break,
                    arrived => arrived.ok().flatten().filter(|_| raised.is_none()),
                };
                let mut served = py.check_signals().inspect_err(|_| stop.store(true, Relaxed));
                served = served.and_then(|()| errand.map_or(Ok(()), |errand| errand(py)));
                if served.is_ok() && raised.is_none() && told.elapsed() >= TICK {
                    (served, told) = (tell(), Instant::now());
                }
                if let Err(error) = served {
                    stop.store(true, Relaxed);
                    raised.get_or_insert(error);
                }
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        (outcome, raised.or_else(|| tell().err()))
    }
}
