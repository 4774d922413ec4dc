use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

pub(crate) const OUDLER: &str = env!("CARGO_BIN_EXE_oudler");
pub(crate) const GAMES: [&str; 5] = ["tarot3", "tarot4", "tarot5", "barbu", "barbu-classic"];

/// An empty folder to run commands in.
pub(crate) struct Desk(tempfile::TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn size(&self, name: &str) -> u64 {
        self.path(name).metadata().map_or(0, |file| file.len())
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(OUDLER);
        command.args(shlex::split(line).unwrap()).current_dir(&self.0);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    #[track_caller]
    pub(crate) fn text(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The results that a command prints, without `timing`.
    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> Value {
        untimed(self.text(&format!("{line} --json")).as_bytes())
    }

    /// Checks that a command fails with this status, prints nothing, and says all of `parts`.
    #[track_caller]
    pub(crate) fn refuses(&self, line: &str, status: i32, parts: &[&str]) {
        let output = self.command(line).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{line}: {error}");
        parts.iter().for_each(|part| assert!(error.contains(part), "{line}: no `{part}` in {error}"));
    }
}

pub(crate) fn untimed(json: &[u8]) -> Value {
    let mut results: Value = serde_json::from_slice(json).unwrap();
    results.as_object_mut().unwrap().shift_remove("timing").unwrap();
    results
}

pub(crate) fn rows(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

pub(crate) fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
pub(crate) fn assert_near(value: &Value, expected: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() < 1e-9, "{value} is not {expected}");
}
