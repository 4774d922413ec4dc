//! Seeded randomness that is the same on every machine and in every release.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use siphasher::sip::SipHasher13;

use crate::Seat;

/// A stream of random numbers: xoshiro256++, with a bounded draw and a shuffle of our own, since
/// those of `rand` change between its versions.
///
/// ```
/// use oudler_engine::Dice;
///
/// assert_eq!(Dice::new(7).below(6), Dice::new(7).below(6));
/// ```
#[derive(Clone, Debug)]
#[doc(alias("rng", "random stream"))]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// The stream for `seed`.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        (self.next_u64() >> 32) as u32
    }

    /// A uniform number in `0.0..1.0`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A number below `bound`, or 0 if that is 0. No value is off its share by more than 2⁻⁶⁴.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    /// An exactly uniform number below `bound`, which is not 0.
    #[inline]
    pub(crate) fn below_wide(&mut self, bound: u128) -> u128 {
        let mask = u128::MAX >> bound.leading_zeros();
        loop {
            let draw = (u128::from(self.next_u64()) << 64 | u128::from(self.next_u64())) & mask;
            if draw < bound {
                return draw;
            }
        }
    }

    /// Puts `items` in a uniformly random order.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

/// The random streams of one deal of a run. They depend on the run's seed and the deal's number alone, so a
/// result does not depend on threads, shards or order of play.
#[derive(Clone, Copy, Debug)]
pub struct Streams {
    cards: u64,
    moves: u64,
}

impl Streams {
    /// The streams of deal number `deal`. A keyed hash keeps them apart, so that a bot cannot work
    /// back from the seeds of its moves to the cards.
    pub fn new(seed: u64, deal: u64) -> Self {
        let key = |purpose| SipHasher13::new_with_keys(seed, purpose).hash(&deal.to_le_bytes());
        Self { cards: key(0), moves: key(1) }
    }

    /// The stream that shuffles the deck.
    pub fn cards(self) -> Dice {
        Dice::new(self.cards)
    }

    /// The seed, below 2⁵³, for the decision that `seat` makes after `ply` actions.
    #[inline]
    pub fn decision(self, seat: Seat, ply: usize) -> u64 {
        let step = (ply * Seat::MAX + seat.index()) as u64;
        let x = self.moves.wrapping_add(step.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let x = (x ^ x >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        (x ^ x >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 11
    }
}
