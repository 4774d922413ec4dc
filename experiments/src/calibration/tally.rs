//! Predictions beside what happened, as whole numbers.

use oudler_agents::AgentError;
use oudler_agents::evaluator::Evaluator;
use oudler_analysis::Analysed;
use oudler_engine::lanes::MAX_LANES;
use oudler_engine::{BySeat, Dice, Sampler, Seat};

use super::{Bin, Reliability, Row};
use crate::stats::Ratio;

pub(super) const STAGES: [&str; 3] = ["auction", "first lead", "mid-deal"];
/// The declarer, another seat, and another seat at high stakes.
pub(super) const ROLES: usize = 3;
const BINS: usize = 10;
/// Scores are counted in hundredths, and log losses in millionths.
const HUNDRED: i64 = 100;
const MILLION: f64 = 1e6;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    /// The predicted score less the real one, by position.
    excess: Ratio,
    real: i64,
    /// For the declarer as the holder, and for any other.
    bins: [[Counts; BINS]; 2],
    cards: i64,
    /// Of the belief, and of uniform worlds.
    losses: [i64; 2],
}

/// The predictions that fell in one bin.
#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    /// The worlds that had the card there, and the predictions, by position.
    foretold: i64,
    came_true: Ratio,
}

impl Tally {
    /// What `evaluator` makes of `seat`'s view of `deal`, in which it went on to score `real`.
    pub(super) fn of<G: Analysed>(
        deal: &G,
        seat: Seat,
        real: i32,
        evaluator: &mut Evaluator<G>,
        count: usize,
        dice: &mut Dice,
    ) -> Result<Self, AgentError> {
        let (view, mut sampler, seats) =
            (deal.view_of(seat).ok_or("the seat is at the table")?, Sampler::default(), deal.seats());
        let (worlds, cards) = (sampler.worlds(&view), G::key_cards(&view) & view.unseen());
        let holder = |deal: &G, card| {
            Seat::all(seats).position(|seat| deal.hand(seat).contains(card)).unwrap_or(seats)
        };
        let (mut held, mut drawn, mut total) = (vec![[[0; Seat::MAX + 1]; 2]; cards.len()], Vec::new(), 0.0);
        evaluator.belief.begin(&worlds, dice, count)?;
        for done in (0..count).step_by(MAX_LANES) {
            let batch = MAX_LANES.min(count - done);
            drawn.clear();
            evaluator.belief.draw(&worlds, dice, batch, &mut drawn)?;
            if drawn.len() != batch {
                return Err(format!("the belief drew {} worlds, not {batch}", drawn.len()).into());
            }
            for pair in drawn.iter().map(|world| [*world, worlds.draw(dice)]) {
                for (card, held) in cards.iter().zip(&mut held) {
                    pair.iter().zip(held).for_each(|(world, held)| held[holder(world, card)] += 1);
                }
            }
            let (seeds, mut values) =
                ([(); MAX_LANES].map(|()| dice.next_u32()), [BySeat::filled(seats, 0.0); MAX_LANES]);
            evaluator.value.evaluate(&view, &mut drawn, &seeds[..batch], &mut values[..batch])?;
            total += values[..batch].iter().map(|value| f64::from(value[seat])).sum::<f64>();
        }

        let mut tally = Self { real: real.into(), cards: cards.len() as i64, ..Self::default() };
        tally
            .excess
            .add((HUNDRED as f64 * total / count as f64).round() as i64 - HUNDRED * tally.real, HUNDRED);
        let mut outcomes = [[(0, 0); BINS]; 2];
        for (card, held) in cards.iter().zip(held) {
            let truth = holder(deal, card);
            for (loss, held) in tally.losses.iter_mut().zip(held) {
                // Half a world is added, so that a rare holder costs no more than the worlds could have known.
                *loss -= (MILLION * libm::log((held[truth] as f64 + 0.5) / (count as f64 + 0.5))) as i64;
            }
            // What the rules settle is no prediction.
            for place in
                (0..=seats).filter(|&place| (1..2 * count).contains(&(held[0][place] + held[1][place])))
            {
                let kind = usize::from(deal.declarer().map(Seat::index) != Some(place));
                let bin = (held[0][place] * BINS / count).min(BINS - 1);
                tally.bins[kind][bin].foretold += held[0][place] as i64;
                outcomes[kind][bin] =
                    (outcomes[kind][bin].0 + i64::from(place == truth), outcomes[kind][bin].1 + 1);
            }
        }
        for (bin, &(hits, made)) in tally.bins.as_flattened_mut().iter_mut().zip(outcomes.as_flattened()) {
            bin.came_true.add(hits, made);
        }
        Ok(tally)
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.excess += other.excess;
        self.real += other.real;
        self.cards += other.cards;
        self.losses = [0, 1].map(|n| self.losses[n] + other.losses[n]);
        for (bin, other) in self.bins.as_flattened_mut().iter_mut().zip(other.bins.as_flattened()) {
            bin.foretold += other.foretold;
            bin.came_true += other.came_true;
        }
    }

    /// Its figures, if it has any positions.
    pub(super) fn row(&self, stage: &'static str, seat: &'static str, worlds: usize) -> Option<Row> {
        let positions = Some(self.excess.whole.samples).filter(|&positions| positions > 0)?;
        let bin = |counts: &Counts| Bin {
            predictions: counts.came_true.whole.sum as u64,
            predicted: counts.foretold as f64 / (worlds as f64 * counts.came_true.whole.sum as f64),
            observed: counts.came_true.rate(),
        };
        let [with_declarer, with_others] = self
            .bins
            .map(|bins| Reliability::new(bins.iter().map(bin).filter(|bin| bin.predictions > 0).collect()));
        let [log_loss, uniform_log_loss] = self.losses.map(|loss| loss as f64 / MILLION / self.cards as f64);
        let (real_score, excess) = (self.real as f64 / positions as f64, self.excess.even_mean());
        Some(Row {
            stage,
            seat,
            positions,
            real_score,
            excess,
            with_declarer,
            with_others,
            log_loss,
            uniform_log_loss,
        })
    }
}
