//! Counting a finished deal.

use super::{Card, CardSet, Contract, Phase, Public};
use crate::{Scores, Seat};

/// The points that the attack needs, by its number of oudlers.
pub(super) const TARGETS: [i32; 4] = [56, 51, 41, 36];

/// How a played deal came out. Bonuses are signed as the attack sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The number of players.
    pub seats: usize,
    /// The taker.
    pub taker: Seat,
    /// The taker's partner, if the called card was dealt to another seat.
    pub partner: Option<Seat>,
    /// The contract.
    pub contract: Contract,
    /// Twice the attack's card points.
    pub half_points: i32,
    /// The oudlers in the attack's final pile.
    pub oudlers: usize,
    /// The tricks that the attack won.
    pub tricks: usize,
    /// 10, −10 or 0, before the multiplier.
    pub petit_au_bout: i32,
    /// All the poignées together.
    pub poignees: i32,
    /// The chelem bonuses and penalties together.
    pub chelem: i32,
}

impl Outcome {
    /// The points that the attack needs, by its number of oudlers.
    pub const TARGETS: [i32; 4] = TARGETS;

    /// The points that the attack needed.
    #[inline]
    pub const fn target(&self) -> i32 {
        TARGETS[self.oudlers]
    }

    /// Whether the attack made its contract.
    #[inline]
    pub const fn made(&self) -> bool {
        self.half_points >= 2 * self.target()
    }

    /// The points over the target, or under it if negative, with a half rounded away from it.
    #[inline]
    pub const fn margin(&self) -> i32 {
        let halves = self.half_points - 2 * self.target();
        (halves + halves.signum()) / 2
    }

    /// What each defender pays.
    #[inline]
    pub const fn value(&self) -> i32 {
        let base = if self.made() { 25 } else { -25 };
        (base + self.margin() + self.petit_au_bout) * self.contract.multiplier() + self.poignees + self.chelem
    }

    /// Each seat's score.
    #[inline]
    pub fn scores(&self) -> Scores {
        share(self.value(), self.seats, self.taker, self.partner.unwrap_or(self.taker))
    }
}

/// Each defender pays `value`, a partner gets it, and the taker gets the rest. A lone taker is their own partner.
#[inline]
pub(super) fn share(value: i32, seats: usize, taker: Seat, partner: Seat) -> Scores {
    let mut scores = Scores::filled(seats, -value);
    scores[partner] += 2 * value;
    scores[taker] += (seats as i32 - 2) * value;
    scores
}

impl Public {
    /// The outcome of a finished deal in which `aside` lies face down. By then the sides are known.
    #[inline]
    pub(super) fn outcome(&self, aside: CardSet) -> Option<Outcome> {
        let seats = self.seats();
        let (taker, contract) = self.bid().filter(|_| self.phase == Phase::Over)?;
        let partner = Seat::all(seats).find(|&seat| seat != taker && self.is_known_attacker(seat));
        let captured = self.won(taker) | self.won(partner.unwrap_or(taker));
        let (tricks, fft) = (captured.len() / seats, self.variant().is_fft());
        let (all, none) = (tricks == self.variant().hand_size(), tricks == 0);

        let mut pile = if contract == Contract::GardeContre { captured } else { captured | aside };
        let mut exchanged = 0;
        if let Some(seat) = self.excuse_by {
            let own = self.is_known_attacker(seat);
            let forfeited = fft && self.excuse_at == 1 && !(if own { all } else { none });
            let keeps = own != forfeited;
            // A side that ends up with the Excuse but lost its trick gives a low card for it.
            exchanged = i32::from(captured.contains(Card::EXCUSE)) - i32::from(keeps);
            pile = if keeps { pile.with(Card::EXCUSE) } else { pile.without(Card::EXCUSE) };
        }

        let au_bout = fft && (self.petit_at == 1 || self.petit_at == 2 && self.excuse_won);
        let chelem = match (self.chelem_announced(), all) {
            (true, true) => 400,
            (true, false) => -200,
            (false, true) => 200,
            (false, false) => 0,
        };
        let signed = |wins: bool, bonus: i32| if wins { bonus } else { -bonus };
        let outcome = Outcome {
            seats,
            taker,
            partner,
            contract,
            half_points: pile.half_points() + exchanged,
            oudlers: (pile & CardSet::OUDLERS).len(),
            tricks,
            petit_au_bout: signed(captured.contains(Card::PETIT), 10 * i32::from(au_bout)),
            poignees: 0,
            chelem: if fft { chelem - 200 * i32::from(none) } else { 0 },
        };
        Some(Outcome { poignees: signed(outcome.made(), self.poignee_bonus()), ..outcome })
    }
}
