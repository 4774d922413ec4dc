//! What every command shares: output, exit status, the kernel, Ctrl-C and progress.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::engine::Kernel;

/// Its number on Linux, where alone it is caught.
const SIGHUP: i32 = 1;
/// The exit status after Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;

/// A mistake on the command line, as opposed to bad data or a failed run.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

pub(super) fn usage(error: impl Display) -> anyhow::Error {
    Usage(error.to_string()).into()
}

/// Writes to standard output. Unlike `print!`, it does not panic on a closed pipe.
pub(super) fn print(text: impl Display) -> io::Result<()> {
    let mut out = io::stdout().lock();
    write!(out, "{text}")?;
    out.flush()
}

/// Writes a line to standard error, if anyone is there to read it.
pub(super) fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub(super) fn exit_code(outcome: anyhow::Result<ExitCode>) -> ExitCode {
    outcome.unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            // Ctrl-C ends the reader of a pipe too, and the job must not then pass for finished.
            return if interrupted() { INTERRUPTED.into() } else { ExitCode::SUCCESS };
        }
        note(format_args!("error: {error:#}"));
        ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
    })
}

/// The kernel that `OUDLER_KERNEL` forces, or else the fastest.
pub(super) fn kernel() -> anyhow::Result<Kernel> {
    match std::env::var_os("OUDLER_KERNEL").filter(|name| !name.is_empty()) {
        Some(name) => {
            name.to_string_lossy().parse().map_err(|error| usage(format!("OUDLER_KERNEL: {error}")))
        }
        None => Ok(Kernel::best()),
    }
}

static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Has Ctrl-C, `kill` and a hang-up set a flag in place of ending the program, though a second Ctrl-C ends it
/// at once. Call this once.
pub(super) fn interrupt_flag() -> anyhow::Result<&'static Arc<AtomicBool>> {
    // Only Linux tells safe Rust which signals are ignored. Elsewhere a hang-up is left as it is, for `nohup`.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let signals = [SIGINT, SIGTERM].into_iter().chain(mask.map(|_| SIGHUP));
    for signal in signals.filter(|signal| mask.unwrap_or(0) >> (signal - 1) & 1 == 0) {
        if signal == SIGINT {
            flag::register_conditional_shutdown(signal, INTERRUPTED.into(), Arc::clone(&INTERRUPT))?;
        }
        flag::register(signal, Arc::clone(&INTERRUPT)).context("cannot catch Ctrl-C")?;
    }
    Ok(&INTERRUPT)
}

pub(super) fn interrupted() -> bool {
    INTERRUPT.load(Ordering::Relaxed)
}

/// Moves `bar` to `done`, and breaks after Ctrl-C.
pub(super) fn advance(bar: &ProgressBar, done: u64) -> ControlFlow<()> {
    bar.set_position(done);
    if interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// A bar with the rate and the time left, drawn on standard error if that is a terminal.
pub(super) fn progress(deals: u64) -> ProgressBar {
    let rate = |state: &ProgressState, out: &mut dyn fmt::Write| {
        let _ = write!(out, "{:.*}", usize::from(state.per_sec() < 100.0), state.per_sec());
    };
    let style =
        ProgressStyle::with_template("{msg}{wide_bar} {human_pos}/{human_len} deals, {rate}/s, {eta} left");
    ProgressBar::new(deals)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("rate", rate))
}

/// Reads a count above zero: `1000`, `1_000`, `1,000`, `1e3`, `1k` or `0.5m`.
pub(super) fn count(text: &str) -> Result<u64, String> {
    const MOST: f64 = 1e12;
    let lower = text.trim().to_ascii_lowercase();
    if lower
        .split_once('.')
        .is_some_and(|(_, after)| after.len() == 3 && after.bytes().all(|byte| byte.is_ascii_digit()))
    {
        return Err(format!("the point could mark thousands or decimals: write {}", lower.replace('.', "")));
    }
    let grouped = lower.split(',').skip(1).all(|group| group.len() == 3);
    let digits = lower
        .replace('_', "")
        .replace(if grouped { "," } else { "_" }, "")
        .replace('k', "e3")
        .replace('m', "e6");
    match digits.parse::<f64>() {
        Ok(count) if count.fract() == 0.0 && (1.0..=MOST).contains(&count) => Ok(count as u64),
        _ => Err("expected a whole number from 1 to 1e12, such as 500, 10k, 1e6 or 1_000_000".to_owned()),
    }
}
