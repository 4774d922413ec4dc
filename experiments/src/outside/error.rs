//! How an outside bot fails.

use std::process::ExitStatus;
use std::time::Duration;
use std::{fmt, io};

use thiserror::Error;

const TAIL_LINES: usize = 20;

/// Why an outside bot gave no action. It shows the request, and the tail of the bot's standard error.
#[derive(Debug, Error)]
pub struct OutsideError(Box<Details>);

#[derive(Debug)]
struct Details {
    command: String,
    failure: Failure,
    request: String,
    stderr: String,
}

#[derive(Debug, Error)]
pub(super) enum Failure {
    #[error("names no program")]
    Empty,
    #[error("has a quote that is never closed")]
    Quote,
    #[error("cannot be started: {0}")]
    Start(io::Error),
    #[error("ended without answering ({0})")]
    Exited(ExitStatus),
    #[error("closed its output without answering")]
    Closed,
    #[error("timed out: no answer within {} s (does it flush each line?)", .0.as_secs_f64())]
    Timeout(Duration),
    #[error("flooded its {stream} with over {kib} KiB for one request")]
    Flood { stream: &'static str, kib: usize },
    #[error("wrote `{0}` without being asked: a bot's logs belong on its standard error")]
    Unasked(String),
    #[error("answered `{answer}`, which is not a JSON object with a string under \"{key}\"")]
    Nonsense { answer: String, key: &'static str },
    #[error("chose `{0}`, which is not a legal action")]
    Illegal(String),
    #[error("was interrupted")]
    Interrupted,
}

impl OutsideError {
    pub(super) fn new(command: &str, failure: Failure, request: &str, stderr: String) -> Self {
        Self(Box::new(Details { command: command.to_owned(), failure, request: request.to_owned(), stderr }))
    }

    /// Whether the wait was cut short by the interrupt flag, which is no fault of the bot's.
    pub fn is_interrupted(&self) -> bool {
        matches!(self.0.failure, Failure::Interrupted)
    }
}

impl fmt::Display for OutsideError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { command, failure, request, stderr } = &*self.0;
        write!(f, "`cmd:{command}` {failure}")?;
        if !request.is_empty() {
            write!(f, "\nthe request: {request}")?;
        }
        if !stderr.trim().is_empty() {
            write!(f, "\nthe end of its standard error:")?;
        }
        let lines: Vec<_> = stderr.trim_end().lines().collect();
        // A bot's escape sequences must not reach the terminal.
        let mut tail = lines[lines.len().saturating_sub(TAIL_LINES)..].iter();
        tail.try_for_each(|line| write!(f, "\n  {}", line.replace(char::is_control, " ")))
    }
}
