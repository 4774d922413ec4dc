//! Counting a hand.

use oudler_engine::Suit;
use oudler_engine::tarot::{Card, CardSet};

/// The hand count of Noël Chavey, as clubs teach it for four players, without the points for voids and
/// singletons that count only toward garde sans and garde contre.
///
/// ```
/// let hand = "T21 T19 T17 T15 T12 T9 T6 T4 T1 HK HQ H7 H3 CK C10 C9 C5 D2".parse()?;
/// assert_eq!(oudler_agents::tarot::reference_count(hand), 59);
/// # Ok::<(), oudler_engine::ParseError>(())
/// ```
#[inline]
pub fn reference_count(hand: CardSet) -> i32 {
    const BY_LENGTH: [i32; 8] = [0, 0, 0, 0, 0, 5, 7, 9];
    let held = |cards: CardSet| (hand & cards).len() as i32;
    let by_length = |length: i32| BY_LENGTH[length.min(7) as usize];
    let (trumps, majors) = (held(CardSet::DECK - CardSet::PLAIN), (hand & CardSet::TRUMPS).bits() >> 79);
    let queens = CardSet::of_rank(Card::QUEEN);
    10 * held(Card::TWENTY_ONE.into())
        + 8 * held(CardSet::EXCUSE)
        + by_length(trumps) * held(Card::PETIT.into())
        + if trumps > 4 { 2 * trumps } else { 0 }
        + (2 * majors.count_ones() + (majors & (majors << 1 | majors >> 1)).count_ones()) as i32
        + 6 * held(CardSet::KINGS)
        + 3 * held(queens)
        + held(queens & CardSet::from_bits(hand.bits() >> 1))
        + 2 * held(CardSet::of_rank(Card::KNIGHT))
        + held(CardSet::of_rank(Card::JACK))
        + Suit::ALL.iter().map(|&suit| by_length(held(CardSet::of_suit(suit)))).sum::<i32>()
}

/// The reference count's points for voids and singletons.
#[inline]
pub(super) fn shortness(hand: CardSet) -> i32 {
    Suit::ALL.iter().map(|&suit| [6, 3, 0][(hand & CardSet::of_suit(suit)).len().min(2)]).sum()
}
