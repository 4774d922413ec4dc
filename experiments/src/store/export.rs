//! A stored run as records or CSV.

use std::io::{self, Write};
use std::num::NonZeroU64;

use oudler_engine::{Seat, with_game};
use serde_json::json;

use super::Store;
use crate::error::StoreError;
use crate::schedule::{Counted, Place};
use crate::sheet::csv_field;

/// How to export a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A line of JSON for each deal at each table: a record, with `deal`, `table` and `bots` added.
    Records,
    /// A row for each seat of each deal at each table.
    Csv,
}

const COLUMNS: &str = "game,sample,deal,table,seat,dealer,bot,opponent,lone,contract,role,score,\
    bid,oudlers,trumps,count,card_points,margin";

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

    fn export_as<G: Counted<Variant: 'static>>(
        &self,
        variant: G::Variant,
        format: Format,
        only: Option<NonZeroU64>,
        mut out: impl Write,
    ) -> Result<(), StoreError> {
        let schedule = self.schedule::<G>(variant)?;
        let wanted = self.wanted(&schedule, only)?;
        let names: Vec<_> = self
            .names()
            .map(|name| if format == Format::Csv { csv_field(name) } else { name.to_owned() })
            .collect();
        if format == Format::Csv {
            writeln!(out, "{COLUMNS}").map_err(StoreError::Output)?;
        }
        self.visit(&schedule, wanted, |place, deal| {
            let written = match format {
                Format::Records => write_record(&mut out, place, deal, &names),
                Format::Csv => write_rows(&mut out, place, deal, &names),
            };
            written.map_err(StoreError::Output)
        })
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
        let (lone, [contract, role], score) = (table.lone == Some(seat), deal.role(seat), scores[seat]);
        let (bot, opponent) = (&names[table.bots[seat]], &names[if lone { table.field } else { table.bot }]);
        writeln!(
            out,
            "{game},{sample},{number},{},{seat},{dealer},{bot},{opponent},{lone},{contract},{role},{score},{}",
            table.number, deal.facts(seat).join(",")
        )
    })
}
