//! Outside bots that misbehave. Linux only, since `/proc` tells whether a process is left.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, thread};

use oudler::agents::{Agent, AgentError};
use oudler::engine::Game;
use oudler::engine::tarot::Tarot;
use oudler::outside::{Outside, OutsideError, Program};
use rustix::process::{Pid, Signal, kill_process_group};
use tempfile::NamedTempFile;

use crate::common::{OUDLER, assert_has, first_record, garde};

const PATIENT: Duration = Duration::from_secs(600);
static NEVER: AtomicBool = AtomicBool::new(false);

/// A fake bot, and the file in which it lists its processes.
struct Fake {
    command: String,
    pids: NamedTempFile,
}

impl Fake {
    fn new(name: &str) -> Self {
        let pids = NamedTempFile::new().unwrap();
        let command =
            format!("sh '{}/tests/fakes/{name}.sh' '{}'", env!("CARGO_MANIFEST_DIR"), pids.path().display());
        Self { command, pids }
    }

    fn start<'a>(
        &self,
        timeout: Duration,
        stop: &'a AtomicBool,
    ) -> Result<Outside<&'a AtomicBool>, OutsideError> {
        self.command.parse::<Program>()?.start("tarot4".parse().unwrap(), timeout, stop)
    }

    fn ask(&self, timeout: Duration, stop: &AtomicBool) -> AgentError {
        let deal = first_record(garde()).deal::<Tarot>().unwrap();
        let error = self.start(timeout, stop).unwrap().act(&deal.view().unwrap(), 7).unwrap_err();
        self.wait_until_running(0);
        error
    }

    /// A killed orphan takes a moment to die, and stays a zombie if nobody reaps it.
    fn wait_until_running(&self, count: usize) {
        let runs = |pid: &&str| {
            fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z"))
        };
        for _ in 0..3000 {
            let pids = fs::read_to_string(&self.pids).unwrap();
            if !pids.is_empty() && pids.lines().filter(runs).count() == count {
                return;
            }
            thread::sleep(Duration::from_millis(10));
        }
        panic!("{} never had {count} processes", self.command);
    }
}

#[test]
fn each_failure_is_named_with_its_request_and_leaves_no_process() {
    for (name, cause) in [
        ("crash", &["ended without answering", "status: 3", "out of cheese"][..]),
        ("flood", &["flooded its output"]),
        ("flood-stderr", &["flooded its standard error", "still here"]),
        ("nonsense", &["`the king, please`", "not a JSON object"]),
        ("illegal", &["chose `discard:?`"]),
        ("grandchild", &["ended without answering", "status: 4"]),
    ] {
        let message = Fake::new(name).ask(PATIENT, &NEVER).to_string();
        assert_has(&message, cause);
        assert_has(&message, &[name, r#""seat":2"#, r#""legal":["H4","H5","H6","EX"]"#]);
        assert!(message.len() < 5000);
    }
}

#[test]
fn a_stalled_bot_times_out() {
    assert_has(
        &Fake::new("stall").ask(Duration::from_secs(2), &NEVER).to_string(),
        &["timed out", "thinking"],
    );
}

#[test]
fn a_bot_that_never_reads_times_out() {
    let fake = Fake::new("deaf");
    assert_has(&fake.start(Duration::from_secs(2), &NEVER).unwrap_err().to_string(), &["timed out", "hello"]);
    fake.wait_until_running(0);
}

#[test]
fn an_interrupt_ends_the_wait_and_is_no_crash() {
    let (fake, stop) = (Fake::new("stall"), AtomicBool::new(false));
    let (deal, mut agent) =
        (first_record(garde()).deal::<Tarot>().unwrap(), fake.start(PATIENT, &stop).unwrap());
    let error = thread::scope(|scope| {
        let waiting = scope.spawn(|| agent.act(&deal.view().unwrap(), 7));
        thread::sleep(Duration::from_millis(50));
        stop.store(true, Ordering::Relaxed);
        waiting.join().unwrap().unwrap_err()
    });
    assert!(error.downcast_ref::<OutsideError>().unwrap().is_interrupted());
    fake.wait_until_running(0);
}

#[test]
fn dropping_an_agent_ends_its_grandchildren() {
    let fake = Fake::new("grandchild");
    let agent = fake.start(PATIENT, &NEVER).unwrap();
    fake.wait_until_running(2);
    drop(agent);
    fake.wait_until_running(0);
}

#[test]
fn a_command_is_words_and_no_shell_sees_it() {
    let start = |command: &str| {
        let program = command.parse::<Program>()?;
        program.start("barbu".parse().unwrap(), PATIENT, &NEVER).map(|agent| agent.name().to_owned())
    };
    let echo = r#"sh -c 'read -r _; printf "{\"name\": \"%s\"}\n" "$*"' sh $HOME * ; "a b""#;
    assert_eq!(start(echo).unwrap(), "$HOME * ; a b");
    for (command, cause) in
        [(" ", "names no program"), ("bot 'a", "quote"), ("./no-such-bot", "cannot be started")]
    {
        assert_has(&start(command).unwrap_err().to_string(), &[cause]);
    }
}

#[test]
fn ctrl_c_is_no_crash_and_leaves_no_process() {
    crate::signals::heed_ctrl_c();
    let saved = NamedTempFile::new().unwrap();
    let play = ["play", "barbu", "--save", saved.path().to_str().unwrap()];
    for (args, processes) in [(&["tournament", "--threads", "1", "barbu", "random"][..], 1), (&play, 3)] {
        let fake = Fake::new("stall");
        let mut command = Command::new(OUDLER);
        command
            .args(args)
            .arg(format!("cmd:{}", fake.command))
            .args(["--bot-timeout", "600"])
            .process_group(0);
        let child =
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        fake.wait_until_running(processes);
        // As a terminal does, signal the whole foreground group.
        kill_process_group(Pid::from_child(&child), Signal::INT).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert!(!String::from_utf8_lossy(&output.stderr).contains("error"));
        fake.wait_until_running(0);
    }
}
