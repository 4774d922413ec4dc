//! A child process that can neither block us nor fill our memory. A thread tends each of its pipes.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use oudler_records::excerpt;

use super::error::Failure;

const LONGEST_ANSWER: usize = 64 << 10;
/// The most that a bot may log between one request and the next.
const LONGEST_LOG: usize = 16 << 20;
const TAIL: usize = 2 << 10;
/// How often a wait looks up from the answer.
const TICK: Duration = Duration::from_millis(20);
/// How long a bot has to end by itself.
const GRACE: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
struct Log {
    tail: VecDeque<u8>,
    since_request: usize,
}

#[derive(Debug)]
pub(super) struct Pipes {
    /// `None` once it has been ended.
    child: Option<Child>,
    requests: Option<Sender<String>>,
    answers: Receiver<Vec<u8>>,
    log: Arc<Mutex<Log>>,
    logger: JoinHandle<()>,
}

impl Pipes {
    pub(super) fn spawn(program: &str, args: &[String]) -> io::Result<Self> {
        let ((stdin, input), (output, stdout), (errors, stderr)) = (io::pipe()?, io::pipe()?, io::pipe()?);
        let ((requests, queue), (sink, answers)) = (mpsc::channel(), mpsc::sync_channel(1));
        let log = Arc::<Mutex<Log>>::default();
        let shared = Arc::clone(&log);
        thread::Builder::new().spawn(move || feed(input, &queue))?;
        thread::Builder::new().spawn(move || listen(output, &sink))?;
        let logger = thread::Builder::new().spawn(move || keep_tail(errors, &shared))?;

        let mut command = Command::new(program);
        command.args(args).stdin(Stdio::from(stdin)).stdout(stdout).stderr(stderr);
        // In a group of its own the bot misses the terminal's Ctrl-C, and can be ended with its children.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Self { child: Some(command.spawn()?), requests: Some(requests), answers, log, logger })
    }

    /// Sends one line and waits for one.
    pub(super) fn ask(
        &mut self,
        line: &str,
        timeout: Duration,
        stop: &AtomicBool,
    ) -> Result<Vec<u8>, Failure> {
        if let Ok(stray) = self.answers.try_recv() {
            return Err(Failure::Unasked(excerpt(&String::from_utf8_lossy(&stray))));
        }
        lock(&self.log).since_request = 0;
        // If the bot no longer reads, the wait below tells why.
        let _ = self.requests.as_ref().ok_or(Failure::Closed)?.send(format!("{line}\n"));
        let (asked, mut exit) = (Instant::now(), None);
        loop {
            let heard = self.answers.recv_timeout(TICK.min(timeout));
            if stop.load(Ordering::Relaxed) {
                return Err(Failure::Interrupted);
            } else if lock(&self.log).since_request > LONGEST_LOG {
                return Err(Failure::Flood { stream: "standard error", kib: LONGEST_LOG >> 10 });
            }
            match (heard, exit) {
                (Ok(answer), _) if answer.len() > LONGEST_ANSWER => {
                    return Err(Failure::Flood { stream: "output", kib: LONGEST_ANSWER >> 10 });
                }
                (Ok(answer), _) => return Ok(answer),
                (Err(RecvTimeoutError::Disconnected), _) => {
                    return Err(wait_for(|| self.exit_status()).map_or(Failure::Closed, Failure::Exited));
                }
                // The bot is gone, but a child of its own keeps the pipe open.
                (_, Some(status)) => return Err(Failure::Exited(status)),
                _ if asked.elapsed() >= timeout => return Err(Failure::Timeout(timeout)),
                _ => exit = self.exit_status(),
            }
        }
    }

    /// Ends the bot at once, and returns the last of what it logged.
    pub(super) fn abort(&mut self) -> String {
        self.kill();
        wait_for(|| self.logger.is_finished().then_some(()));
        String::from_utf8_lossy(lock(&self.log).tail.make_contiguous()).into_owned()
    }

    fn exit_status(&mut self) -> Option<std::process::ExitStatus> {
        self.child.as_mut()?.try_wait().ok()?
    }

    fn kill(&mut self) {
        self.requests = None;
        if let Some(mut child) = self.child.take() {
            #[cfg(unix)]
            {
                use rustix::process::{Pid, Signal, kill_process_group};
                let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
            }
            let _ = (child.kill(), child.wait());
        }
    }
}

impl Drop for Pipes {
    fn drop(&mut self) {
        // The end of its input asks the bot to leave.
        if self.requests.take().is_some() {
            wait_for(|| self.exit_status());
        }
        self.kill();
    }
}

fn lock(log: &Mutex<Log>) -> MutexGuard<'_, Log> {
    log.lock().unwrap_or_else(PoisonError::into_inner)
}

fn wait_for<T>(mut event: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match event() {
            None if start.elapsed() < GRACE => thread::sleep(Duration::from_millis(2)),
            outcome => return outcome,
        }
    }
}

fn feed(mut input: impl Write, queue: &Receiver<String>) {
    let _ = queue.iter().try_for_each(|line| input.write_all(line.as_bytes()));
}

fn listen(output: impl Read, answers: &SyncSender<Vec<u8>>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let read = output.by_ref().take(LONGEST_ANSWER as u64 + 1).read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || answers.send(line).is_err() {
            return;
        }
    }
}

fn keep_tail(mut errors: impl Read, log: &Mutex<Log>) {
    let mut chunk = [0; 16 << 10];
    while let Ok(len @ 1..) = errors.read(&mut chunk) {
        let mut log = lock(log);
        log.since_request = log.since_request.saturating_add(len);
        log.tail.extend(&chunk[..len]);
        let excess = log.tail.len().saturating_sub(TAIL);
        log.tail.drain(..excess);
    }
}
