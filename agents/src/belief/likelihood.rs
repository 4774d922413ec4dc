//! What the chains ask of a model of the other seats.

use oudler_engine::lanes::{Cards, Isa, LaneDice, Word};
use oudler_engine::{Dice, Game, Seat, Worlds};

use crate::agent::AgentError;

/// A *surprise* is the logarithm of the odds against some actions, and this much of it is one nat.
pub(crate) const NAT: i32 = 64;
/// The pile that lies face down.
pub(crate) const ASIDE: usize = Seat::MAX;
/// The surprise of each step between a hand and the nearest one that would make its bid.
const BID_SLOPE: i32 = 3 * NAT / 5;
/// The surprise beyond which a seat seems to have a style of its own.
const PATIENCE: i32 = 20 * NAT;

/// A placing of the unseen cards on each lane.
#[derive(Clone, Copy)]
pub(crate) struct Guess<I: Isa> {
    /// As in [`Piles`](oudler_engine::Piles), except that a discarder's pile still has its discard.
    pub(crate) piles: [Cards<I>; ASIDE + 1],
    pub(crate) discard: Cards<I>,
}

/// Another seat that has discarded out of sight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Discarder {
    pub(crate) seat: usize,
    /// How many cards it put down.
    pub(crate) count: i32,
    /// The bits of those that it may have kept, and of those that it may have put down.
    pub(crate) may_keep: u128,
    pub(crate) may_drop: u128,
}

/// Where the chains should look first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clues {
    /// The seat whose hand the evidence bears on most.
    pub(crate) loudest: Option<Seat>,
    /// The bits of the sets that a swap takes its first card from, each as often.
    pub(crate) focus: [u128; 4],
    /// Whether [`Likelihood::said`] has anything to go by.
    pub(crate) any_said: bool,
}

/// How surprising each other seat's actions would be, had it held some cards. The methods on lanes must be
/// `#[inline(always)]`, and each lane's answer must depend on that lane alone.
pub(crate) trait Likelihood<G: Game>: Send {
    /// Reads the history of a new view. There are no clues if nothing in it says anything.
    fn begin(&mut self, worlds: &Worlds<'_, G>, dice: &mut Dice) -> Option<Clues>;

    /// Sets how firmly the seats are expected to act as the model does, from 0 to 1.
    fn set_faith(&mut self, _faith: f32) {}

    /// The part that is cheap to work out, such as a bid.
    #[inline(always)]
    fn said<I: Isa>(&self, _seat: usize, guess: &Guess<I>) -> Word<I> {
        guess.discard.trumps.isa().word(0)
    }

    /// The rest. For the `discarder` it first draws the guess's discard.
    fn played<I: Isa>(
        &mut self,
        seat: usize,
        guess: &mut Guess<I>,
        context: (&Worlds<'_, G>, Option<Discarder>),
        dice: &mut LaneDice<I>,
    ) -> Result<Word<I>, AgentError>;
}

/// How a model that always makes one choice allows for a seat that makes another. The numbers are those
/// that `oudler calibrate` found true both of `rule` and of other styles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance {
    /// The least surprise of a bid that is not the model's.
    bid: i32,
    /// The surprise of a seat's bidding by a count of its own. It is negative where that is likelier than the model's.
    pub(crate) own_count: i32,
    /// Of 256 cards discarded, this many are any that the rules allow.
    pub(crate) slips: i32,
    /// The least surprise of a card that is not the model's, what each unit of logit adds, and the most.
    card: i32,
    card_slope: i32,
    card_most: i32,
}

impl Tolerance {
    /// At a `faith` of 1 the seats are all but sure to be the model, and at 0 their cards say nothing.
    pub(crate) fn new(faith: f32) -> Self {
        let nats = |nats: f32| (nats * NAT as f32) as i32;
        Self {
            bid: nats(2.5 * faith),
            own_count: nats(4.0 * faith - 3.0),
            slips: (44.0 - 40.0 * faith) as i32,
            card: nats(6.0 * faith),
            card_slope: nats(0.5 * faith),
            card_most: nats(8.0 * faith),
        }
    }

    /// The surprise of a bid from a hand that is `distance` sixteenths of a step out.
    #[inline(always)]
    pub(crate) fn of_bid<I: Isa>(&self, distance: Word<I>) -> Word<I> {
        (((distance * BID_SLOPE) >> 4) + self.bid).when(distance.gt(0))
    }

    /// The surprise of a card whose logit is `regret` 64ths short of the best.
    #[inline(always)]
    pub(crate) fn of_card<I: Isa>(&self, regret: Word<I>) -> Word<I> {
        (((regret.min(1 << 12) * self.card_slope) >> 6) + self.card).min(self.card_most).when(regret.gt(0))
    }

    /// A seat that has strayed often has a style of its own, so each further surprise counts for less.
    #[inline(always)]
    pub(crate) fn of_seat<I: Isa>(&self, total: Word<I>) -> Word<I> {
        let patience = total.isa().word(PATIENCE);
        ((ln(total + patience) - ln(patience)) * patience) >> 10
    }
}

/// The natural logarithm of a number from 1 to 2²⁴ − 1, in 1024ths and within 0.008.
#[inline(always)]
pub(super) fn ln<I: Isa>(number: Word<I>) -> Word<I> {
    let power = number.highest();
    let fraction = ((number << (-power + 23)) >> 13) & 1023;
    let log2 = (power << 10) + fraction + ((fraction * (-fraction + 1024) * 355) >> 20);
    (log2 * 22_713) >> 15
}

#[cfg(test)]
mod tests {
    use oudler_engine::lanes::Scalar;

    use super::*;

    #[test]
    fn the_logarithm_is_close() {
        for number in (1..5000).chain((1..1 << 24).step_by(9973)) {
            let error = f64::from(ln(Scalar.word(number)).get()) / 1024.0 - f64::from(number).ln();
            assert!(error.abs() < 0.008, "{number}: {error}");
        }
    }
}
