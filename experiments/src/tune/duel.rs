//! Two bots in turn in each seat of one field, on the same cards and seeds.

use oudler_engine::{BySeat, Seat};

use super::{Handover, Training};
use crate::schedule::{Counted, Deals};
use crate::stats::{Estimate, Ratio};
use crate::workers::{Entrant, Halt, Players};

const FIELD: usize = 2;
const PLAYER: usize = 3;

/// The points a deal that a seat among `field` gains by being `a` rather than `b`, over the next `samples`.
pub(crate) fn duel<G: Counted>(
    training: &mut Training<'_>,
    deals: &Deals<G>,
    samples: u64,
    [a, b, field]: [&Entrant<G>; 3],
    handover: Option<&Handover<G>>,
) -> Result<Estimate, Halt> {
    let (seats, span) = (deals.game().seats(), deals.span());
    let player = handover.map(|handover| Entrant::from(handover.player.clone()));
    let entrants: Vec<_> = [a, b, field].into_iter().cloned().chain(player).collect();
    let total = |players: &mut Players<G>, sample: u64, lone: Seat, bot: usize| {
        let (mut series, mut is_open) = (deals.series(sample), true);
        while is_open {
            let origin = (series.streams(), series.number());
            let mut bots = BySeat::from_fn(seats, |seat| if seat == lone { bot } else { FIELD });
            if let Some(handover) = handover {
                players.play_until(series.deal_mut(), origin, bots, handover.is_due)?;
                bots.fill(PLAYER);
            }
            players.finish(series.deal_mut(), origin, bots)?;
            is_open = series.advance();
        }
        Ok(i64::from(series.totals()[lone]))
    };
    let gains = training.play(&entrants, samples, |players, samples| {
        let mut gains = Ratio::default();
        for sample in samples {
            let gain = |seat| Ok(total(players, sample, seat, 0)? - total(players, sample, seat, 1)?);
            gains.add(Seat::all(seats).map(gain).sum::<Result<_, Halt>>()?, seats as i64 * span as i64);
        }
        Ok(gains)
    })?;
    Ok(gains.even_mean())
}
