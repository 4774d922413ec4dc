//! Commands that play, keep and report runs.

mod bots;
mod play;
mod stored;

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
    /// Play one bot at each value of some parameters, against one rival: its edge and its cost
    #[command(
        after_help = "Examples:\n  oudler sweep tarot4 pimc --param 'worlds=8..256*2' --against rule --figures plots\n  \
        oudler sweep tarot4 rule --param garde=45..60+5 --param place-4=-2,0 --deals 20k"
    )]
    Sweep(play::Sweep),
    /// List the built-in bots, with each parameter's default and meaning
    #[command(after_help = "Example:\n  oudler bots barbu")]
    Bots(bots::Bots),
    /// Finish a stored run, extend it, or add bots to it
    #[command(after_help = "Examples:\n  oudler resume night --deals 50k\n  oudler resume night --add net")]
    Resume(stored::Resume),
    /// Join the shards of a run
    #[command(after_help = "Example:\n  oudler merge part1 part2 part3 --out whole")]
    Merge(stored::Merge),
    /// Print a stored run's tables, and write DIR/report.html with plots
    #[command(after_help = "Example:\n  oudler report night")]
    Report(stored::Report),
    /// Show two tables of a stored run's deal side by side, from where they part
    #[command(after_help = "Examples:\n  oudler compare night\n  oudler compare league net rule --deal 17")]
    Compare(stored::Compare),
    /// Print a stored run's deals, as records or as CSV
    #[command(
        after_help = "Examples:\n  oudler export night --deal 17 | oudler replay -\n  oudler export night --format csv > night.csv"
    )]
    Export(stored::Export),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Tournament(command) => command.run(),
            Self::Selfplay(command) => command.run(),
            Self::Sweep(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Bots(command) => command.run(),
            Self::Resume(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Export(command) => command.run(),
        }
    }
}
