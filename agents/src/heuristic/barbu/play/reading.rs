//! What a player keeps in mind at every turn of a trick contract.

use oudler_engine::Suit;
use oudler_engine::barbu::{Rank, TrickSight};
use oudler_engine::lanes::{Isa, Word};

pub(super) const HEARTS: i32 = Suit::Hearts as i32;
pub(super) const QUEEN: i32 = Rank::Queen as i32;
pub(super) const KING: i32 = Rank::King as i32;

pub(super) struct Reading<I: Isa> {
    /// The suits that some seat behind lacks, and that every seat behind lacks, as bits.
    pub(super) lacked: Word<I>,
    pub(super) dead: Word<I>,
    /// How near the end is: 0 until five tricks are left, and 5 at the last.
    pub(super) lateness: Word<I>,
}

impl<I: Isa> Reading<I> {
    #[inline(always)]
    pub(super) fn new(sight: &TrickSight<'_, I>) -> Self {
        let isa = sight.top.isa();
        let mut reading =
            Self { lacked: isa.word(0), dead: isa.word(15), lateness: (-sight.tricks_left + 6).max(0) };
        for seat in &sight.seats[sight.place + 1..] {
            reading.lacked |= seat.voids();
            reading.dead &= seat.voids();
        }
        reading
    }
}

/// The ranks among `ranks` that cost points of their own in the suit numbered `suit`, or are best
/// not spent for nothing: the queen, and the king of hearts.
#[inline(always)]
pub(super) fn dangers<I: Isa>(ranks: Word<I>, suit: Word<I>) -> Word<I> {
    ranks & (suit.is(HEARTS).then(1 << KING) | 1 << QUEEN)
}
