//! Commands that play, keep and report runs.

mod bots;
mod play;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play every pair of bots in duplicate: edges, win rates and bid statistics
    #[command(after_help = "Examples:\n  oudler tournament tarot4 pimc ismcts rule --deals 200\n  \
        oudler tournament tarot4 bold=rule:garde=48 rule --deals 1m --sprt 0,2")]
    Tournament(play::Tournament),
    /// Play one bot in every seat: results by role and seat, and bid statistics
    #[command(after_help = "Example:\n  oudler selfplay tarot4 rule --deals 100k")]
    Selfplay(play::Selfplay),
    /// List the built-in bots, with each parameter's default and meaning
    #[command(after_help = "Example:\n  oudler bots barbu")]
    Bots(bots::Bots),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Tournament(command) => command.run(),
            Self::Selfplay(command) => command.run(),
            Self::Bots(command) => command.run(),
        }
    }
}
