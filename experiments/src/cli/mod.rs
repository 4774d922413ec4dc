//! The `oudler` command. It is no part of the API, and is in the library only so that the code which
//! is generic over games is compiled once.

mod bench;
mod calibrate;
mod deals;
mod flags;
mod runs;
mod shell;
mod tune;
mod web;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Bot tournaments, bidding tuners and search benchmarks for French Tarot and Barbu.
#[derive(Parser)]
#[command(
    name = "oudler",
    version,
    after_help = "Example:\n  oudler tournament tarot4 pimc:worlds=32 rule --deals 200"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Runs(runs::Command),
    #[command(flatten)]
    Tune(tune::Command),
    #[command(flatten)]
    Deals(deals::Command),
    /// Play, ask about a hand, review deals and follow runs, in a browser
    Web(web::Args),
    /// Check that a bot's beliefs and expected scores come true
    Calibrate(calibrate::Args),
    /// Measure the speed of the engine and the searches
    Bench(bench::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  oudler completions bash")]
    Completions { shell: clap_complete::Shell },
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect())
}

/// Runs a command line whose first word is the program's name. It may end the process.
pub fn run(words: Vec<OsString>) -> ExitCode {
    let outcome = match Cli::parse_from(words).command {
        Command::Runs(command) => command.run(),
        Command::Tune(command) => command.run(),
        Command::Deals(command) => command.run(),
        Command::Web(args) => args.run(),
        Command::Calibrate(args) => args.run(),
        Command::Bench(args) => args.run(),
        Command::Completions { shell } => completions(shell),
    };
    shell::exit_code(outcome)
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "oudler", &mut script);
    shell::print(String::from_utf8_lossy(&script))?;
    Ok(ExitCode::SUCCESS)
}
