//! The command that tunes a bot.

#[derive(clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<std::process::ExitCode> {
        match self {}
    }
}
