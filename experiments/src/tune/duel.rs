//! Two bots in turn in each seat of one field, on the same cards and dice.

use std::ops::Range;

use oudler_engine::{BySeat, Seat};

use super::crew::{Crew, Players, Site, Stop};
use super::fit::Handover;
use crate::run::{Counted, Deals, Entrant};
use crate::stats::{Estimate, Moments};

const FIELD: usize = 2;
const PLAYER: usize = 3;

/// The points a deal that a seat among `field` gains by being `a` rather than `b`, over the next `games`.
pub(super) fn duel<G: Counted>(
    crew: &mut Crew<'_>,
    deals: &Deals<G>,
    games: u64,
    [a, b, field]: [&Entrant<G>; 3],
    handover: Option<&Handover<G>>,
) -> Result<Estimate, Stop> {
    let (seats, span) = (deals.game().seats(), deals.span());
    let player = handover.map(|handover| Entrant::from(handover.player.clone()));
    let entrants: Vec<_> = [a, b, field].into_iter().chain(&player).collect();
    let gains: Moments = crew.play(games, 1, |site| {
        let mut players = Players::new(site, &entrants)?;
        let mut total = move |site: &Site, game: u64, lone: Seat, bot: usize| {
            let seating = BySeat::from_fn(seats, |seat| if seat == lone { bot } else { FIELD });
            let ((mut deal, mut streams), mut total) = (deals.open(game), 0);
            for step in 0..span {
                if step > 0 {
                    (deal, streams) = deals.follow(game, step, &deal);
                }
                let (number, mut seating) = (game * span + step, seating);
                if let Some(handover) = handover {
                    while let Some(seat) = deal.to_move().filter(|_| !(handover.is_due)(&deal)) {
                        players.step((&mut deal, streams, number), seating[seat])?;
                    }
                    seating.fill(PLAYER);
                }
                total += players.finish(site, (&mut deal, streams, number), seating)?[lone];
            }
            Ok(i64::from(total))
        };
        Ok(move |site: &Site, games: Range<u64>, gains: &mut Moments| {
            for game in games {
                let gain = |seat| Ok(total(site, game, seat, 0)? - total(site, game, seat, 1)?);
                gains.add(Seat::all(seats).map(gain).sum::<Result<_, Stop>>()?);
            }
            Ok(())
        })
    })?;
    Ok(gains.estimate(seats as f64 * span as f64))
}
