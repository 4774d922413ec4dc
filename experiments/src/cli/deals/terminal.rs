//! The terminal at which a person plays.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use serde_json::Value;

use crate::cli::shell;
use crate::play::Console;

const LONGEST_LINE: u64 = 4096;

pub(super) struct Terminal {
    /// A thread reads these, since a read of our own would sleep through Ctrl-C.
    lines: Receiver<String>,
    colour: bool,
    path: PathBuf,
    records: File,
    pub(super) kept: usize,
}

impl Terminal {
    /// Records are added to the end of the file at `path`.
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let mut records = File::options().create(true).read(true).append(true).open(path)?;
        let mut start = [0; 2];
        if records.metadata()?.is_file()
            && records.read_exact(&mut start).is_ok()
            && matches!(start, [0xFF, 0xFE] | [0xFE, 0xFF])
        {
            return Err(io::Error::other("the file is in UTF-16, and deals are saved in UTF-8"));
        }
        // A last line that has no end would run into the next record.
        let mut last = [b'\n'];
        if records.seek(SeekFrom::End(-1)).and_then(|_| records.read_exact(&mut last)).is_ok()
            && last != [b'\n']
        {
            records.write_all(b"\n")?;
        }
        let (sender, lines) = mpsc::sync_channel(0);
        std::thread::spawn(move || std::iter::from_fn(read_line).try_for_each(|line| sender.send(line)));
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        let colour =
            io::stdout().is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb";
        Ok(Self { lines, colour, path: path.to_owned(), records, kept: 0 })
    }
}

impl Console for Terminal {
    fn show(&mut self, text: &str) -> io::Result<()> {
        if self.colour { shell::print(paint(text)) } else { shell::print(text) }
    }

    fn read(&mut self) -> Option<String> {
        while !shell::interrupted() {
            match self.lines.recv_timeout(Duration::from_millis(50)) {
                // A terminal has echoed the line. From a pipe it is echoed here, so that the transcript reads.
                Ok(line) if io::stdin().is_terminal() => return Some(line),
                Ok(line) => return shell::print(format!("{}\n", line.trim_end())).ok().map(|()| line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        None
    }

    fn keep(&mut self, record: &Value) -> io::Result<()> {
        let unsaved =
            |error| io::Error::other(format!("cannot save to {}: {error}\n{record}", self.path.display()));
        self.records.write_all(format!("{record}\n").as_bytes()).map_err(unsaved)?;
        self.kept += 1;
        Ok(())
    }
}

fn read_line() -> Option<String> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok()? as u64 == LONGEST_LINE
        && !line.ends_with(b"\n")
    {
        input.skip_until(b'\n').ok()?;
    }
    (!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned())
}

/// Red suits in red, and whatever is in brackets in bold.
fn paint(text: &str) -> String {
    let (mut painted, mut red) = (String::new(), false);
    for c in text.chars() {
        if red && !c.is_ascii_alphanumeric() {
            painted += "\x1b[39m";
        }
        red = matches!(c, '♥' | '♦') || red && c.is_ascii_alphanumeric();
        match c {
            '♥' | '♦' => painted += &format!("\x1b[31m{c}"),
            '[' => painted += "\x1b[1m[",
            ']' => painted += "]\x1b[22m",
            _ => painted.push(c),
        }
    }
    painted + "\x1b[0m"
}
