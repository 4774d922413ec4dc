//! What the command line gives the server. Nothing else can name a file or a program.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use oudler_agents::{Agent, AgentError};
use oudler_engine::barbu::{self, Barbu};
use oudler_engine::tarot::{self, Tarot};
use oudler_engine::{AnyGame, Kernel, Scoring};
use oudler_records::Lang;
use serde_json::Value;

/// A bot that was named on the command line, ready to play.
pub type Guest<G> = Result<Box<dyn Agent<G>>, AgentError>;

/// The bots and the stored runs that were named on the command line.
pub trait Host: Send + Sync {
    /// The names of the bots that can play `game`.
    fn guests(&self, game: AnyGame) -> Vec<String>;

    /// Starts one of them, which gives up once `stop` is set.
    fn tarot_guest(&self, name: &str, variant: tarot::Variant, stop: Arc<AtomicBool>) -> Guest<Tarot>;

    /// The same for Barbu.
    fn barbu_guest(&self, name: &str, variant: barbu::Variant, stop: Arc<AtomicBool>) -> Guest<Barbu>;

    /// The names of the runs. The methods below are only given a place in this list.
    fn runs(&self) -> Vec<String>;

    /// A run's results so far, and their HTML page.
    fn report(&self, run: usize) -> Result<(Value, String), String>;

    /// The two tables of a deal at which each of two bots had a seat alone, as `oudler compare --json` gives them.
    fn compare(&self, run: usize, bots: [&str; 2], deal: u64, seat: usize) -> Result<Value, String>;
}

/// All that a server is started with.
pub struct Site {
    /// Its bots and runs.
    pub host: Box<dyn Host>,
    /// The folder in which tables are saved.
    pub folder: PathBuf,
    /// The scoring that the page offers first.
    pub scoring: Scoring,
    /// The page's first language, if not the browser's.
    pub lang: Option<Lang>,
    /// The kernel of the bots and the analyses.
    pub kernel: Kernel,
}
