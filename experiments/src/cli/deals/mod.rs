//! Commands about single deals.

mod analyze;
mod play;
mod records;
mod replay;
mod serve;
mod terminal;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Replay(replay::Replay),
    Analyze(analyze::Analyze),
    Play(play::Play),
    Serve(serve::Serve),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Replay(command) => command.run(),
            Self::Analyze(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Serve(command) => command.run(),
        }
    }
}
