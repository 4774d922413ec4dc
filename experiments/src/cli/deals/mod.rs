//! Commands about single deals.

#[derive(clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<std::process::ExitCode> {
        match self {}
    }
}
