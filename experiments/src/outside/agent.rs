//! An agent that asks another program.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use oudler_agents::{Agent, AgentError};
use oudler_engine::{AnyGame, View};
use oudler_records::excerpt;
use serde_json::Value;

use super::error::Failure;
use super::pipes::Pipes;
use super::{OutsideError, request};
use crate::record::Recorded;

/// The command of a `cmd:` bot. It is split into words as a shell would, but never handed to one.
///
/// ```no_run
/// use std::sync::atomic::AtomicBool;
/// use std::time::Duration;
///
/// let program: oudler::outside::Program = "python3 'my bot.py'".parse()?;
/// let stop = AtomicBool::new(false);
/// let agent = program.start("tarot4".parse()?, Duration::from_secs(30), &stop)?;
/// println!("{} is ready", agent.name());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    command: String,
    program: String,
    args: Vec<String>,
}

impl Program {
    /// Starts a process and greets it. Each answer may take `timeout`, and setting `stop` cuts a wait short.
    pub fn start<Stop: Deref<Target = AtomicBool>>(
        &self,
        game: AnyGame,
        timeout: Duration,
        stop: Stop,
    ) -> Result<Outside<Stop>, OutsideError> {
        let pipes = Pipes::spawn(&self.program, &self.args)
            .map_err(|error| OutsideError::new(&self.command, Failure::Start(error), "", String::new()))?;
        let mut agent = Outside { command: self.command.clone(), name: String::new(), pipes, timeout, stop };
        agent.name = agent.ask(&request::hello(game), "name", Ok)?;
        Ok(agent)
    }
}

impl FromStr for Program {
    type Err = OutsideError;

    fn from_str(command: &str) -> Result<Self, OutsideError> {
        let refuse = |failure| OutsideError::new(command, failure, "", String::new());
        let mut words = split(command, cfg!(windows)).ok_or_else(|| refuse(Failure::Quote))?.into_iter();
        let program = words.next().ok_or_else(|| refuse(Failure::Empty))?;
        Ok(Self { command: command.to_owned(), program, args: words.collect() })
    }
}

/// The words of a command. On Windows a backslash is part of a path, and escapes nothing.
fn split(command: &str, keeps_backslashes: bool) -> Option<Vec<String>> {
    if !keeps_backslashes {
        return shlex::split(command);
    }
    // No command can hold a NUL, so that stands in for the backslash.
    Some(shlex::split(&command.replace('\\', "\0"))?.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.command)
    }
}

/// A running [`Program`], as an [`Agent`] whose errors are [`OutsideError`]s. The process, and on Unix
/// all that it started, ends at its first failure or when this is dropped.
#[derive(Debug)]
pub struct Outside<Stop> {
    command: String,
    name: String,
    pipes: Pipes,
    timeout: Duration,
    stop: Stop,
}

impl<Stop: Deref<Target = AtomicBool>> Outside<Stop> {
    /// The name that the bot gave itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Sends `request`, and hands `accept` the string under `key` in the answer.
    fn ask<T>(
        &mut self,
        request: &Value,
        key: &'static str,
        accept: impl FnOnce(String) -> Result<T, Failure>,
    ) -> Result<T, OutsideError> {
        let request = request.to_string();
        let answer = self.pipes.ask(&request, self.timeout, &self.stop).and_then(|line| {
            let line = String::from_utf8_lossy(&line);
            let object =
                serde_json::from_str::<Value>(line.trim_start_matches('\u{feff}')).unwrap_or_default();
            let word =
                object[key].as_str().ok_or_else(|| Failure::Nonsense { answer: excerpt(&line), key })?;
            accept(word.to_owned())
        });
        answer.map_err(|failure| {
            let stderr = self.pipes.abort();
            // A scheduler may signal the bot along with us, and its death is then no crash.
            let failure = if self.stop.load(Ordering::Relaxed) { Failure::Interrupted } else { failure };
            OutsideError::new(&self.command, failure, &request, stderr)
        })
    }
}

impl<G: Recorded, Stop: Deref<Target = AtomicBool> + Send> Agent<G> for Outside<Stop> {
    fn act(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, AgentError> {
        let legal = |word: String| {
            let action = word.parse().ok().filter(|&action| view.legal().contains(action));
            action.ok_or_else(|| Failure::Illegal(excerpt(&word)))
        };
        Ok(self.ask(&request::act(view, seed), "action", legal)?)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = super::split(r#""C:\Program Files\py.exe" bots\mine.py"#, true).unwrap();
        assert_eq!(words, [r"C:\Program Files\py.exe", r"bots\mine.py"]);
    }
}
