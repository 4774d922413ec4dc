//! A stored run as records or CSV.

use std::io::{self, Write};
use std::num::NonZeroU64;

use oudler_engine::{Seat, with_game};
use serde_json::json;

use super::Store;
use crate::error::StoreError;
use crate::schedule::{Counted, Place};

/// How to export a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A line of JSON for each deal at each table: a record, with `deal`, `table` and `bots` added.
    Records,
    /// A row for each seat of each deal at each table.
    Csv,
}

const COLUMNS: [&str; 12] = [
    "game", "sample", "deal", "table", "seat", "dealer", "bot", "opponent", "lone", "contract", "role",
    "score",
];

impl Store {
    /// Writes every deal that the results count, or only number `deal`.
    pub fn export(
        &self,
        format: Format,
        deal: Option<NonZeroU64>,
        out: impl Write,
    ) -> Result<(), StoreError> {
        let store = self.reopen()?;
        with_game!(store.game, |G, variant| store.export_as::<G>(variant, format, deal, out))
    }

    fn export_as<G: Counted>(
        &self,
        variant: G::Variant,
        format: Format,
        only: Option<NonZeroU64>,
        mut out: impl Write,
    ) -> Result<(), StoreError> {
        let settings = &self.header.settings;
        let schedule = settings.schedule::<G>(variant)?;
        let (width, span) = (schedule.lineup.width(), schedule.span());
        let (held, only) = (self.held(&schedule)?, only.map(|deal| deal.get() - 1));
        if let Some(deal) = only.filter(|deal| !held.contains(deal)) {
            let range = format!("deals {} to {}", held.start + 1, held.end);
            return Err(StoreError::NoDeal {
                deal: deal + 1,
                held: if held.is_empty() { "none".into() } else { range },
            });
        }
        let wanted = only.map_or(held, |deal| deal..deal + 1);
        let names: Vec<_> = (settings.bots.iter())
            .map(|bot| if format == Format::Csv { field(&bot.name) } else { Ok(bot.name.clone()) })
            .collect::<io::Result<_>>()
            .map_err(StoreError::Output)?;
        if format == Format::Csv {
            writeln!(out, "{}", COLUMNS.join(",")).map_err(StoreError::Output)?;
        }
        for block in self.blocks(&schedule)? {
            let block = block?;
            if block.slots.start / width * span >= wanted.end {
                break;
            } else if block.slots.end.div_ceil(width) * span <= wanted.start {
                continue;
            }
            let mut codes = &block.codes[..];
            schedule.walk(block.slots.clone(), |place, deal| {
                self.finish(deal, place, &mut codes)?;
                let written = match format {
                    _ if !wanted.contains(&place.deal) => Ok(()),
                    Format::Records => write_record(&mut out, place, deal, &names),
                    Format::Csv => write_rows(&mut out, place, deal, &names),
                };
                written.map_err(StoreError::Output)
            })?;
        }
        Ok(())
    }
}

fn write_record<G: Counted>(
    out: &mut impl Write,
    place: Place<'_>,
    deal: &G,
    names: &[String],
) -> io::Result<()> {
    let mut record = oudler_records::write(deal);
    record["deal"] = json!(place.deal + 1);
    record["table"] = json!(place.seating.number);
    record["bots"] = place.seating.bots.iter().map(|&bot| names[bot].as_str()).collect();
    writeln!(out, "{record}")
}

fn write_rows<G: Counted>(
    out: &mut impl Write,
    place: Place<'_>,
    deal: &G,
    names: &[String],
) -> io::Result<()> {
    let (game, dealer, table) = (G::game_of(deal.setup()), G::dealer_of(deal.setup()), place.seating);
    let (sample, number, scores) = (place.sample + 1, place.deal + 1, deal.scores().unwrap_or_default());
    Seat::all(deal.seats()).try_for_each(|seat| {
        let (lone, [contract, role], score) = (table.lone == Some(seat), deal.part(seat), scores[seat]);
        let (bot, opponent) = (&names[table.bots[seat]], &names[if lone { table.field } else { table.bot }]);
        writeln!(
            out,
            "{game},{sample},{number},{},{seat},{dealer},{bot},{opponent},{lone},{contract},{role},{score}",
            table.number
        )
    })
}

/// A name as a CSV field, behind an apostrophe if a spreadsheet would take it for a formula.
fn field(name: &str) -> io::Result<String> {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(Vec::new());
    writer.write_record([format!("{guard}{name}")])?;
    writer.flush()?;
    Ok(String::from_utf8_lossy(writer.get_ref()).trim_end().to_owned())
}
