//! `oudler replay`.

use std::path::PathBuf;
use std::process::ExitCode;

use oudler::record::{Record, RecordError};
use oudler::story::{self, Told};
use oudler::with_game;
use serde_json::json;

/// Check and score records, and tell each deal
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oudler replay deal.json\n  oudler export my-run | oudler replay - --json"
)]
pub(crate) struct Replay {
    /// One record, an array of them, or one on each line; - is standard input
    file: PathBuf,
    /// Print a line of JSON for each record: its scores, or the seat to move and its legal actions
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        super::for_each_record(&self.file, self.json, |record| {
            Ok(with_game!(record.game(), |G, _| self.tell::<G>(record))?)
        })
    }

    fn tell<G: Told>(&self, record: &Record) -> Result<String, RecordError> {
        let deal = record.deal::<G>()?;
        if !self.json {
            return Ok(story::tell(&deal));
        }
        let legal: Vec<_> = deal.legal().iter().map(|action| action.to_string()).collect();
        Ok(match deal.to_move() {
            Some(seat) => json!({"to_move": seat.index(), "legal": legal}).to_string(),
            None => json!({"scores": deal.scores().as_deref()}).to_string(),
        })
    }
}
