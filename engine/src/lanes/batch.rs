//! What every game's kernel shares.

use super::{Isa, Kernel, MAX_LANES, Word};
use crate::{Game, Scores};

/// A game whose deals can be played out on lanes by the policy `P`.
///
/// ```
/// use oudler_engine::barbu::{Barbu, Contract, Setup};
/// use oudler_engine::lanes::{Playout, Random};
/// use oudler_engine::{Dice, Game, Kernel, Scores, Seat};
///
/// let deal = Barbu::deal(Setup::short(Seat::new(3), Contract::NoTricks)?, &mut Dice::new(1));
/// let mut scores = [Scores::default(); 3];
/// Barbu::play_out(Kernel::best(), &mut Random, &[deal; 3], &[1, 2, 3], &mut scores);
/// assert!(scores.iter().all(|scores| scores.iter().sum::<i32>() == -80));
/// # Ok::<(), oudler_engine::DealError>(())
/// ```
pub trait Playout<P>: Game {
    /// Plays each of `deals` to its end and writes its scores. A deal's result depends on its seed
    /// alone: not on the kernel, nor on the other deals.
    ///
    /// # Panics
    /// If the slices differ in length, or a deal is neither in its `play` phase nor over.
    fn play_out(kernel: Kernel, policy: &mut P, deals: &[Self], seeds: &[u32], scores: &mut [Scores]);
}

/// Random bits for each lane and move: a hash of the lane's seed and a counter.
pub struct LaneDice<I: Isa>(Word<I>);

impl<I: Isa> LaneDice<I> {
    /// One seed for each lane.
    #[inline(always)]
    pub fn new(isa: I, seeds: &[u32]) -> Self {
        let mut column = [0; MAX_LANES];
        for (slot, &seed) in column.iter_mut().zip(seeds) {
            *slot = seed as i32;
        }
        Self(isa.load(&column))
    }

    /// The next 32 bits.
    #[inline(always)]
    pub fn roll(&mut self) -> Word<I> {
        self.0 += 0x61C8_8647;
        let x = (self.0 ^ self.0 >> 16) * 0x21F0_AAAD;
        (x ^ x >> 15) * 0x735A_2D97
    }
}

/// Moves the words at place `by` to place 0 on each lane, and the others along with them.
#[inline(always)]
pub(crate) fn rotate<I: Isa, const N: usize>(places: &mut [Word<I>; N], by: Word<I>) {
    for bit in 0..3 {
        let step = 1 << bit;
        if step < N {
            let (turn, old) = (by.has(step as i32), *places);
            for place in 0..N {
                places[place] = turn.select(old[(place + step) % N], old[place]);
            }
        }
    }
}
