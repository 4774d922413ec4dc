//! Two tables of one deal, side by side.

use std::fmt;
use std::num::NonZeroU64;

use oudler_engine::{AnyDeal, Seat, with_game};
use oudler_records::display::{Displayed, compare, shared_actions};
use serde::Serialize;
use serde_json::Value;

use super::Store;
use crate::error::StoreError;
use crate::schedule::Counted;

/// One deal with one bot alone in a seat, and the same with the other there. It displays the two side by side, and
/// serialises as `oudler compare --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The deal's number, from 1.
    pub deal: u64,
    /// The seat.
    pub seat: usize,
    /// The bot that had it at each table, among the other's copies.
    pub bots: [String; 2],
    /// How many actions came before the tables parted.
    pub shared_actions: usize,
    /// The finished deal at each table.
    #[serde(skip)]
    pub tables: [AnyDeal; 2],
    records: [Value; 2],
    #[serde(skip)]
    text: String,
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Store {
    /// The two tables of `deal` at which each of the `bots` had `seat` alone. By default those are the run's only two
    /// bots, the deal of their largest swing, and the seat in which their scores differ most.
    pub fn compare(
        &self,
        bots: Option<[&str; 2]>,
        deal: Option<NonZeroU64>,
        seat: Option<usize>,
    ) -> Result<Comparison, StoreError> {
        let (store, refuse) = (self.reopen()?, |fault: String| StoreError::Request(fault));
        let (settings, names): (_, Vec<_>) = (&store.header.settings, store.names().collect());
        let bots = bots.or(names.as_slice().try_into().ok());
        let bots = bots.ok_or_else(|| refuse(format!("name two of the run's bots: {}", names.join(", "))))?;
        let [a, b] = bots.map(|name| settings.place_of(name).map_err(|error| refuse(error.to_string())));
        let places = [a?, b?];
        let pair = settings.pairs().into_iter().position(|(a, b)| places == [a, b] || places == [b, a]);
        let pair = pair.ok_or_else(|| refuse(format!("`{}` did not meet `{}`", bots[0], bots[1])))?;
        let seat = seat.map(|seat| Seat::checked(seat, store.game.seats())).transpose();
        let seat = seat.map_err(|error| refuse(error.to_string()))?;
        let deal = match deal {
            Some(deal) => Some(deal),
            None => store.results()?.pairs[pair].swings.first().and_then(|swing| NonZeroU64::new(swing.deal)),
        };
        let deal = deal.ok_or_else(|| {
            refuse(format!(
                "no deal told `{}` and `{}` apart, of those that every pair has played",
                bots[0], bots[1]
            ))
        })?;
        with_game!(store.game, |G, variant| store.side_by_side::<G>(variant, places, deal, seat))
    }

    fn side_by_side<G: Counted<Variant: 'static> + Displayed + Into<AnyDeal>>(
        &self,
        variant: G::Variant,
        places: [usize; 2],
        number: NonZeroU64,
        seat: Option<Seat>,
    ) -> Result<Comparison, StoreError> {
        let (schedule, mut sides) = (self.schedule::<G>(variant)?, [Vec::new(), Vec::new()]);
        self.visit(&schedule, self.wanted(&schedule, Some(number))?, |place, deal| {
            let (table, [a, b]) = ([place.seating.bot, place.seating.field], places);
            sides
                .iter_mut()
                .zip([[a, b], [b, a]])
                .filter(|(_, own)| *own == table)
                .for_each(|(side, _)| side.push(*deal));
            Ok(())
        })?;
        let at = |seat: Seat| sides.each_ref().map(|side| &side[seat.index()]);
        let scores = |seat| at(seat).map(|deal| deal.scores().unwrap_or_default()[seat]);
        let widest = Seat::all(sides[0].len()).min_by_key(|&seat| -(scores(seat)[0] - scores(seat)[1]).abs());
        let (seat, bots) = (
            seat.or(widest).unwrap_or_default(),
            places.map(|bot| self.header.settings.bots[bot].name.clone()),
        );
        let ([left, right], [a, b]) = (scores(seat), &bots);
        let told = compare(at(seat), bots.each_ref().map(|bot| format!("With {bot} in seat {seat}")));
        Ok(Comparison {
            deal: number.get(),
            seat: seat.index(),
            shared_actions: shared_actions(at(seat)),
            tables: at(seat).map(|deal| (*deal).into()),
            records: at(seat).map(oudler_records::write),
            text: format!(
                "Deal {number}. In seat {seat}, {a} scores {left:+} among {b}, and {b} {right:+} among {a}.\n{told}"
            ),
            bots,
        })
    }
}
