//! `oudler serve`.

use std::io;
use std::process::ExitCode;

use crate::agents::SpecError;
use crate::botfile::BotFileError;
use crate::cli::shell;
use crate::outside::Server;

/// Be a bot for another program, by the bot protocol on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oudler tournament tarot4 rule 'served=cmd:oudler serve best'")]
pub(crate) struct Serve {
    /// A built-in bot with any parameters, or @FILE, with an optional NAME= in front
    bot: String,
}

impl Serve {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let mut server = Server::new(&self.bot, shell::kernel()?);
        server.check().map_err(|error| {
            let is_bad_data =
                error.is::<BotFileError>() || matches!(error.downcast_ref(), Some(SpecError::File { .. }));
            if is_bad_data { anyhow::Error::from_boxed(error) } else { shell::usage(error) }
        })?;
        let mut status = ExitCode::SUCCESS;
        server.run(io::stdin().lock(), io::stdout().lock(), |error| {
            shell::note(format_args!("error: {error}"));
            status = ExitCode::FAILURE;
        })?;
        Ok(status)
    }
}
