//! `oudler serve`.

use std::io;
use std::process::ExitCode;

use oudler::AnyGame;
use oudler::outside::Server;

use crate::shell;

/// Be a bot for another program, by the bot protocol on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oudler tournament tarot4 rule 'old=cmd:./oudler-0.1 serve best'")]
pub(crate) struct Serve {
    /// A built-in bot with any parameters, or @FILE
    bot: String,
}

impl Serve {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let mut server = Server::new(&self.bot, shell::kernel()?);
        // The game is not known yet, so only a bot that fits none of them can be refused now.
        if let Some(Err(error)) = AnyGame::ALL.iter().map(|&game| server.prepare(game)).reduce(|a, b| b.or(a))
        {
            return Err(shell::usage(error));
        }
        let mut status = ExitCode::SUCCESS;
        server.run(io::stdin().lock(), io::stdout().lock(), |error| {
            shell::note(format_args!("error: {error}"));
            status = ExitCode::FAILURE;
        })?;
        Ok(status)
    }
}
