//! A world in the making: unseen cards are placed one at a time, and never so that the rest could not be.

use oudler_engine::lanes::indices;
use oudler_engine::{Dice, Piles, Worlds};

use super::encoding::{Beliefs, Encoded, Evidence, MOST_HOLDERS};
use super::inputs::{Batch, len};

/// The sets of holders, as bits.
const SETS: usize = 1 << MOST_HOLDERS;

/// For each set of holders, the sets that include it: as 1 or 0 for each, and as bits.
static SUPERSETS: [([i8; SETS], u32); SETS] = {
    let (mut table, mut at) = ([([0; SETS], 0); SETS], 0);
    while at < SETS * SETS {
        let (set, other) = (at / SETS, at % SETS);
        if set & other == set {
            (table[set].0[other], table[set].1) = (1, table[set].1 | 1 << other);
        }
        at += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// The cards that are yet to be placed.
    pub(super) open: u128,
    /// By holder: the cards that it may get, those that it has got, and how many more it needs.
    may: [u128; MOST_HOLDERS],
    placed: [u128; MOST_HOLDERS],
    room: [i32; MOST_HOLDERS],
    /// For each set of holders, its room less the open cards that can go nowhere else. By Hall's theorem the cards
    /// can all be placed as long as none of these is negative.
    slack: [i8; SETS],
}

impl Placement {
    /// The cards that have only one holder are placed at once. It is `None` while a poignée is half shown, when the
    /// worlds have a pile that the belief knows nothing of.
    pub(super) fn new<G: Encoded>(worlds: &Worlds<'_, G>, evidence: &Evidence) -> Option<Self> {
        let (may, room, open) = (worlds.may_hold(), worlds.room(), worlds.view().unseen().bits());
        (room[worlds.view().seat().index()] == 0).then_some(())?;
        let mut placement = Self {
            open,
            may: evidence.piles.map(|pile| pile.map_or(0, |pile| may[pile])),
            placed: [0; _],
            room: evidence.piles.map(|pile| pile.map_or(0, |pile| room[pile] as i32)),
            slack: [0; _],
        };
        for set in 0..SETS {
            let outside = (0..MOST_HOLDERS).filter(|holder| set >> holder & 1 == 0);
            let (room, cards) = outside.fold((open.count_ones() as i32, open), |(room, cards), holder| {
                (room - placement.room[holder], cards & !placement.may[holder])
            });
            placement.slack[set] = (room - cards.count_ones() as i32) as i8;
        }
        for card in indices(open) {
            if placement.holders(card).is_power_of_two() {
                placement.place(card, placement.holders(card).trailing_zeros() as usize);
            }
        }
        Some(placement)
    }

    /// The holders that the rules let have `card`.
    #[inline(always)]
    pub(super) fn holders(&self, card: u8) -> usize {
        let word = |holder: usize| (self.may[holder] >> (card & 64)) as u64;
        (0..MOST_HOLDERS).map(|holder| (word(holder) >> (card & 63) & 1) as usize * (1 << holder)).sum()
    }

    #[inline(always)]
    pub(super) fn place(&mut self, card: u8, holder: usize) {
        let (freed, used) = (&SUPERSETS[self.holders(card)].0, &SUPERSETS[1 << holder].0);
        for set in 0..SETS {
            self.slack[set] += freed[set] - used[set];
        }
        self.open &= !(1 << card);
        self.placed[holder] |= 1 << card;
        self.room[holder] -= 1;
    }

    /// Places each of `cards` by its `chances`. A holder's chance is scaled by its room over what it is `expected` to get
    /// of the open cards, which makes up for the luck of the earlier draws.
    #[inline(always)]
    pub(super) fn draw(&mut self, cards: &[u8], Chances { of_card, expected }: &Chances, dice: &mut Dice) {
        let mut expected = *expected;
        for &card in cards {
            let (holders, chances) = (self.holders(card), &of_card[usize::from(card)]);
            let full = (0..SETS).fold(0, |full, set| full | u32::from(self.slack[set] == 0) << set)
                & !SUPERSETS[holders].1;
            let (mut sums, mut total) = ([0.0; MOST_HOLDERS], 0.0);
            for holder in 0..MOST_HOLDERS {
                let fits = (holders >> holder & 1 == 1) & (full & SUPERSETS[1 << holder].1 == 0);
                let weight =
                    chances[holder] * self.room[holder] as f32 / (expected[holder].abs() + 1e-3) + 1e-9;
                total += if fits { weight } else { 0.0 };
                (sums[holder], expected[holder]) = (total, expected[holder] - chances[holder]);
            }
            // The lot is above 0 and at most the total, so it never falls on a holder of no weight.
            let lot = total * ((dice.next_u32() >> 8) + 1) as f32 / (1 << 24) as f32;
            self.place(card, sums.iter().filter(|&&sum| sum < lot).count());
        }
    }

    pub(super) fn piles(&self, evidence: &Evidence) -> Piles {
        let mut piles = Piles::default();
        for (pile, cards) in evidence.piles.into_iter().zip(self.placed) {
            pile.into_iter().for_each(|pile| piles[pile] = cards);
        }
        piles
    }

    /// Adds it to the batch, for a viewer with this `hand`.
    #[inline(always)]
    pub(super) fn encode<G: Encoded>(
        &self,
        evidence: &Evidence,
        [hand, played]: [u128; 2],
        faith: f32,
        batch: &mut Batch,
    ) {
        let (Beliefs { part, suits, holders, evidence: widths }, open) =
            (G::BELIEF, self.open.count_ones() as i32);
        let mut row = part.position(batch);
        row.bytes(&evidence.position[..widths[0]]);
        row.amounts([(32.0 * faith) as i32, 2 * open]);
        for &room in &self.room[..holders] {
            row.amounts([4 * room, 96 * room / open.max(1)]);
        }
        for (&(first, bits), known) in suits.iter().zip(&evidence.suits) {
            let (mut row, of) = (part.suit(batch), |cards: u128| (cards >> first) as u32 & bits);
            row.bytes(&known[..widths[1]]);
            for cards in [self.open, hand, played] {
                row.bits::<{ Beliefs::RANKS }>(of(cards));
            }
            for holder in 0..holders {
                let (may, placed) = (of(self.may[holder] & self.open), of(self.placed[holder]));
                row.bits::<{ Beliefs::RANKS }>(placed | of(evidence.played[holder]));
                row.amounts([6 * len(may), 12 * len(placed), 32 * i32::from(placed == 0)]);
            }
        }
        for suit in 0..suits.len() {
            part.candidate(batch, Some(suit));
        }
    }
}

/// What a belief says of the open cards of a placement.
#[derive(Clone)]
pub(super) struct Chances {
    /// By card and holder.
    of_card: [[f32; MOST_HOLDERS]; 86],
    /// Their sums.
    expected: [f32; MOST_HOLDERS],
}

impl Chances {
    pub(super) const NONE: Self = Self { of_card: [[0.0; _]; _], expected: [0.0; _] };

    /// Takes the softmax of the belief's `logits` over the holders that each card may have.
    #[inline(always)]
    pub(super) fn read<G: Encoded>(&mut self, placement: &Placement, logits: &[f32]) {
        self.expected = [0.0; _];
        for (&(first, bits), logits) in
            G::BELIEF.suits.iter().zip(logits.chunks_exact(G::BELIEF.part.outputs))
        {
            for rank in indices(placement.open >> first & u128::from(bits)) {
                let card = first as u8 + rank;
                let (holders, mut odds) = (placement.holders(card), [0.0; MOST_HOLDERS]);
                for holder in 0..G::BELIEF.holders {
                    odds[holder] = exp(logits[holder * Beliefs::RANKS + usize::from(rank)])
                        * (holders >> holder & 1) as f32;
                }
                let share = 1.0 / odds.iter().sum::<f32>();
                let chances = odds.map(|odds| odds * share);
                self.expected.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += chance);
                self.of_card[usize::from(card)] = chances;
            }
        }
    }
}

/// The exponential of a number that is brought within ±30, to three digits and alike on every processor.
#[inline(always)]
fn exp(number: f32) -> f32 {
    let power = number.clamp(-30.0, 30.0) * std::f32::consts::LOG2_E + 127.0;
    let (whole, rest) = (power as u32, power - (power as u32) as f32);
    f32::from_bits(whole << 23) * (1.0 + rest * (0.695_2 + rest * (0.226_8 + rest * 0.078)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_exponential_is_close() {
        for number in (-3000..=3000).map(|hundredths| hundredths as f32 / 100.0) {
            assert!((super::exp(number) / number.exp() - 1.0).abs() < 1e-3, "{number}");
        }
    }
}
