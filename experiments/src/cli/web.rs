//! `oudler web`.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::anyhow;
use oudler_web::{Guest, Host, Site};
use serde_json::{Value, json};

use super::{flags, shell};
use crate::engine::Kernel;
use crate::engine::barbu::{self, Barbu};
use crate::engine::tarot::{self, Tarot};
use crate::record::Lang;
use crate::run::{Counted, Entrant, SetupError};
use crate::store::Store;
use crate::{AnyGame, with_game};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oudler web\n  oudler web my-run --bot 'mine=cmd:python3 my_bot.py' --port 0"
)]
pub(super) struct Args {
    /// The folders of stored runs to show
    #[arg(value_name = "DIR")]
    runs: Vec<PathBuf>,
    /// The port to listen on, on this computer alone; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 7878)]
    port: u16,
    /// Offer this bot too, in each game that it can play; repeatable
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<String>,
    /// Seconds for an outside bot's answer
    #[arg(long, value_name = "S", default_value = "30", value_parser = flags::seconds)]
    bot_timeout: Duration,
    /// The folder in which the tables that you play at are kept
    #[arg(long, value_name = "FOLDER", default_value = "oudler-tables")]
    save: PathBuf,
    /// Offer the scoring of this TOML file
    #[arg(long, value_name = "FILE")]
    scoring: Option<PathBuf>,
    /// The page's first language: en or fr [default: the browser's]
    #[arg(long, value_name = "L")]
    lang: Option<Lang>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let Self { runs, port, bots, bot_timeout, save, scoring, lang } = self;
        let (kernel, runs) = (shell::kernel()?, runs.iter().map(Store::open).collect::<Result<_, _>>()?);
        let scoring = scoring.as_deref().map(flags::scoring_file).transpose()?.unwrap_or_default();
        for bot in &bots {
            let names = AnyGame::ALL.iter().map(|&game| name_in(game, bot));
            names.reduce(Result::or).transpose().map_err(flags::refusal)?;
        }
        let listener =
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| match error.kind() {
                ErrorKind::AddrInUse => {
                    anyhow!("port {port} is in use: name another with --port, or 0 for any free one")
                }
                _ => anyhow!("cannot listen on port {port}: {error}"),
            })?;
        shell::print(format_args!("http://{}/\n", listener.local_addr()?))?;
        shell::note("Open that address in a browser. Ctrl-C stops the server, and your tables are kept.");
        let host = Box::new(Named { bots, runs, kernel, bot_timeout });
        oudler_web::serve(listener, Site { host, folder: save, scoring, lang, kernel })?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The name of `bot`, if it can play `game`.
fn name_in(game: AnyGame, bot: &str) -> Result<String, SetupError> {
    with_game!(game, |G, variant| Ok(Entrant::<G>::parse(variant, bot)?.name().to_owned()))
}

/// What the command line names.
struct Named {
    bots: Vec<String>,
    runs: Vec<Store>,
    kernel: Kernel,
    bot_timeout: Duration,
}

impl Named {
    fn guest<G: Counted>(&self, name: &str, variant: G::Variant, stop: Arc<AtomicBool>) -> Guest<G> {
        let mut entrants = self.bots.iter().flat_map(|bot| Entrant::<G>::parse(variant, bot));
        let entrant =
            entrants.find(|entrant| entrant.name() == name).ok_or("it cannot play by these rules")?;
        entrant.agent_until(self.kernel, self.bot_timeout, stop)
    }
}

impl Host for Named {
    fn guests(&self, game: AnyGame) -> Vec<String> {
        self.bots.iter().flat_map(|bot| name_in(game, bot)).collect()
    }

    fn tarot_guest(&self, name: &str, variant: tarot::Variant, stop: Arc<AtomicBool>) -> Guest<Tarot> {
        self.guest(name, variant, stop)
    }

    fn barbu_guest(&self, name: &str, variant: barbu::Variant, stop: Arc<AtomicBool>) -> Guest<Barbu> {
        self.guest(name, variant, stop)
    }

    fn runs(&self) -> Vec<String> {
        self.runs.iter().map(|store| store.dir().display().to_string()).collect()
    }

    fn report(&self, run: usize) -> Result<(Value, String), String> {
        let (results, page) = self.runs[run].report().map_err(|error| error.to_string())?;
        Ok((json!(results), page))
    }

    fn compare(&self, run: usize, bots: [&str; 2], deal: u64, seat: usize) -> Result<Value, String> {
        let found = self.runs[run].compare(Some(bots), NonZeroU64::new(deal), Some(seat));
        found.map(|found| json!(found)).map_err(|error| error.to_string())
    }
}
