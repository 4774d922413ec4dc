//! `oudler replay`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use super::records::for_each_record;
use crate::cli::flags::House;
use crate::record::Record;
use crate::story::{Told, tell_in};
use crate::with_game;

/// Check and score records or score sheets, and tell each deal
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oudler replay deal.json\n  oudler export my-run | oudler replay - --json"
)]
pub(crate) struct Replay {
    /// One record, an array of them, one on each line, or score sheets; - is standard input
    file: PathBuf,
    /// Print a line of JSON for each record: its scores, or the seat to move and its legal actions
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    house: House,
}

impl Replay {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let tell = |record: &Record| with_game!(record.game(), |G, _| self.tell::<G>(record));
        for_each_record(&self.file, &self.house, self.json, tell)
    }

    fn tell<G: Told>(&self, record: &Record) -> anyhow::Result<String> {
        let recalled = record.recall::<G>()?;
        let deal = recalled.deal();
        Ok(match deal.to_move() {
            _ if !self.json => tell_in(&recalled, self.house.lang),
            Some(seat) => {
                let legal =
                    recalled.check_view(deal, seat).ok().map(|()| oudler_records::words(deal.legal().iter()));
                json!({"to_move": seat.index(), "legal": legal}).to_string()
            }
            None => json!({"scores": deal.scores().as_deref()}).to_string(),
        })
    }
}
