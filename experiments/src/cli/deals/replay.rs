//! `oudler replay`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use super::records::for_each_record;
use crate::{AnyDeal, story, with_deal};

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
        for_each_record(&self.file, self.json, |record| Ok(self.tell(&record.any_deal()?)))
    }

    fn tell(&self, deal: &AnyDeal) -> String {
        if !self.json {
            return with_deal!(deal, |deal| story::tell(deal));
        }
        let legal: Vec<_> = deal.legal().iter().map(ToString::to_string).collect();
        match deal.to_move() {
            Some(seat) => json!({"to_move": seat.index(), "legal": legal}).to_string(),
            None => json!({"scores": deal.scores().as_deref()}).to_string(),
        }
    }
}
