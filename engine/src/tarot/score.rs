//! Counting a finished deal.

use super::{Action, Card, CardSet, Contract, Phase, Poignee, Public};
use crate::{Scores, Seat, TarotPoints};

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
    /// The bonus for the petit at the end, or 0, before the multiplier.
    pub petit_au_bout: i32,
    /// All the poignées together.
    pub poignees: i32,
    /// The chelem bonuses and penalties together.
    pub chelem: i32,
    /// What each seat gets for misères, apart from the contract.
    pub miseres: Scores,
    pub(super) points: TarotPoints,
}

impl TarotPoints {
    #[inline]
    pub const fn multiplier(&self, contract: Contract) -> i32 {
        self.multipliers[contract as usize] as i32
    }

    #[inline]
    pub const fn poignee(&self, poignee: Poignee) -> i32 {
        self.poignees[poignee as usize] as i32
    }

    /// What the attack gets for a chelem, if it wins `all` the tricks and if it does not.
    #[inline]
    pub const fn chelem(&self, is_announced: bool, all: bool) -> i32 {
        (match (is_announced, all) {
            (true, true) => self.announced,
            (true, false) => -self.missed,
            (false, true) => self.unannounced,
            (false, false) => 0,
        }) as i32
    }

    /// The same less what it pays if it wins `none` of them.
    #[inline]
    pub(super) fn chelems(&self, is_announced: bool, all: bool, none: bool) -> i32 {
        self.chelem(is_announced, all) - i32::from(self.defence) * i32::from(none)
    }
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

    /// The margin as it is scored, which house scoring may round.
    #[inline]
    pub const fn rounded_margin(&self) -> i32 {
        let (margin, step) = (self.margin(), self.points.round_to as i32);
        if step == 1 { margin } else { (margin + margin.signum() * (step / 2)) / step * step }
    }

    /// What making or losing the contract is worth, before the margin and the multiplier.
    #[inline]
    pub const fn base(&self) -> i32 {
        (if self.made() { self.points.base } else { -self.points.base }) as i32
    }

    /// The contract's multiplier, under the deal's scoring.
    #[inline]
    pub const fn multiplier(&self) -> i32 {
        self.points.multiplier(self.contract)
    }

    /// What each defender pays.
    #[inline]
    pub const fn value(&self) -> i32 {
        (self.base() + self.rounded_margin() + self.petit_au_bout) * self.multiplier()
            + self.poignees
            + self.chelem
    }

    /// Gives the poignées to the side that won.
    #[inline]
    pub(super) const fn with_poignees_signed(self) -> Self {
        Self { poignees: if self.made() { self.poignees } else { -self.poignees }, ..self }
    }

    /// Each seat's score.
    #[inline]
    pub fn scores(&self) -> Scores {
        share(self.value(), self.miseres, self.taker, self.partner.unwrap_or(self.taker))
    }
}

/// Each defender pays `value`, a partner gets it, and the taker gets the rest, on top of `scores`. A lone taker is
/// their own partner.
#[inline]
pub(super) fn share(value: i32, scores: Scores, taker: Seat, partner: Seat) -> Scores {
    let (seats, mut scores) = (scores.len(), scores.map(|score| score - value));
    scores[partner] += 2 * value;
    scores[taker] += (seats as i32 - 2) * value;
    scores
}

impl Public {
    /// What each seat gets for misères, once the play has begun and the seats still hold `hands`.
    #[inline]
    pub(super) fn miseres(&self, hands: &[CardSet; Seat::MAX]) -> Scores {
        if self.points().misere == 0 { Scores::filled(self.seats(), 0) } else { self.count_miseres(*hands) }
    }

    /// A hand that goes into the play with no trump and no Excuse is paid by each other seat, and so is one with
    /// no court card.
    #[cold]
    fn count_miseres(&self, mut hands: [CardSet; Seat::MAX]) -> Scores {
        for (seat, action) in self.history(std::iter::empty()) {
            if let Action::Play(card) = action {
                hands[seat.index()] |= card.into();
            }
        }
        let courts = (Card::JACK..=Card::KING).fold(CardSet::EMPTY, |all, rank| all | CardSet::of_rank(rank));
        let counts = Scores::from_fn(self.seats(), |seat| {
            let hand = hands[seat.index()];
            i32::from(CardSet::PLAIN.includes(hand)) + i32::from(!hand.intersects(courts))
        });
        let (total, each) = (counts.iter().sum::<i32>(), i32::from(self.points().misere));
        counts.map(|count| each * (count * self.seats() as i32 - total))
    }

    /// What is known of the outcome before any card is counted. The poignées have no sign yet.
    #[inline]
    pub(super) fn blank_outcome(&self, taker: Seat, contract: Contract) -> Outcome {
        Outcome {
            seats: self.seats(),
            taker,
            partner: None,
            contract,
            half_points: 0,
            oudlers: 0,
            tricks: 0,
            petit_au_bout: 0,
            poignees: self.poignee_bonus(),
            chelem: 0,
            miseres: Scores::filled(self.seats(), 0),
            points: *self.points(),
        }
    }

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
        let points = *self.points();
        let petit = i32::from(points.petit_au_bout) * i32::from(au_bout);
        let outcome = Outcome {
            partner,
            half_points: pile.half_points() + exchanged,
            oudlers: (pile & CardSet::OUDLERS).len(),
            tricks,
            petit_au_bout: if captured.contains(Card::PETIT) { petit } else { -petit },
            chelem: if fft { points.chelems(self.chelem_announced(), all, none) } else { 0 },
            miseres: self.miseres(&[CardSet::EMPTY; _]),
            ..self.blank_outcome(taker, contract)
        };
        Some(outcome.with_poignees_signed())
    }
}
