//! Counting a hand.

use oudler_engine::lanes::{Cards, Isa, Scalar, Word};
use oudler_engine::tarot::{CardSet, Contract};

use super::play::reading::{EXCUSE, KING, PETIT, QUEEN, TRUMPS, TWENTY_ONE, points_of};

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
    reference(Cards::splat(Scalar, hand))[0].get()
}

/// The reference count on lanes, and its points for voids and singletons.
#[inline(always)]
fn reference<I: Isa>(hand: Cards<I>) -> [Word<I>; 2] {
    #[inline(always)]
    fn by_length<I: Isa>(length: Word<I>) -> Word<I> {
        ((length.min(7) << 1) - 5).when(length.gt(4))
    }
    let (trumps, majors) = (hand.trumps.count(), hand.trumps & MAJORS);
    let mut count = hand.trumps.has(TWENTY_ONE).then(10)
        + hand.trumps.has(EXCUSE).then(8)
        + by_length(trumps).when(hand.trumps.has(PETIT))
        + (trumps << 1).when(trumps.gt(4))
        + (majors.count() << 1)
        + (majors & (majors << 1 | majors >> 1)).count();
    let mut shortness = count.isa().word(0);
    for suit in 0..4 {
        let ranks = hand.plain.ranks(suit);
        count += points_of(ranks)
            + ranks.has(KING).select(ranks.has(QUEEN).select(3, 2), 0)
            + by_length(ranks.count());
        shortness += (-ranks.count() + 2).max(0) * 3;
    }
    [count, shortness]
}

/// A hand's count. Voids and singletons may add to it, but only toward a contract without the chien.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Strength {
    count: i32,
    shortness: i32,
}

impl Strength {
    /// The count that is held against the threshold of `contract`.
    #[inline]
    pub const fn toward(self, contract: Contract) -> i32 {
        self.count + if contract.takes_chien() { 0 } else { self.shortness }
    }
}

/// A count that is the same toward every contract.
impl From<i32> for Strength {
    fn from(count: i32) -> Self {
        Self { count, shortness: 0 }
    }
}

/// A way to count a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// The [reference count](reference_count).
    Reference,
    /// These points for each of [`Count::FEATURES`].
    Weighted([i32; FEATURES]),
}

const FEATURES: usize = 13;

impl Count {
    /// What a weighted count looks for: each feature's parameter, and its meaning.
    pub const FEATURES: [(&str, &str); FEATURES] = [
        ("count-21", "points for the 21"),
        ("count-excuse", "points for the Excuse"),
        ("count-petit", "points for the petit"),
        ("count-safe-petit", "more points for the petit, among six trumps or more"),
        ("count-trump", "points for each trump, the 21 and the petit too"),
        ("count-high-trump", "more points for each trump from the 16 to the 20"),
        ("count-king", "points for each king"),
        ("count-queen", "points for each queen"),
        ("count-knight", "points for each knight"),
        ("count-marriage", "more points for the king and queen of one suit"),
        ("count-length", "points for each card of a suit past its fourth"),
        ("count-void", "points for each void"),
        ("count-singleton", "points for each singleton"),
    ];

    /// How many of each of [`Count::FEATURES`] a hand has.
    #[inline]
    pub fn features(hand: CardSet) -> [i32; FEATURES] {
        features(Cards::splat(Scalar, hand)).map(Word::get)
    }

    /// What `hand` counts.
    #[inline(always)]
    pub fn of(&self, hand: CardSet) -> Strength {
        let [count, shortness] = self.on_lanes(Cards::splat(Scalar, hand)).map(Word::get);
        Strength { count, shortness }
    }

    /// The two halves of a [`Strength`].
    #[inline(always)]
    pub(super) fn on_lanes<I: Isa>(&self, hand: Cards<I>) -> [Word<I>; 2] {
        let Self::Weighted(weights) = self else { return reference(hand) };
        let mut halves = [hand.trumps.isa().word(0); 2];
        for (amount, &weight) in features(hand).into_iter().zip(weights) {
            halves[0] += amount * weight;
        }
        halves
    }
}

/// The trumps from the 16 up, in a trump word.
const MAJORS: i32 = 0b11_1111 << 15;

#[inline(always)]
fn features<I: Isa>(hand: Cards<I>) -> [Word<I>; FEATURES] {
    let (trumps, petit) = ((hand.trumps & TRUMPS).count(), hand.trumps & PETIT);
    let [mut marriages, mut long, mut voids, mut singletons] = [petit.isa().word(0); 4];
    for suit in 0..4 {
        let (ranks, length) = (hand.plain.ranks(suit), hand.plain.ranks(suit).count());
        marriages += ranks.gt(KING + QUEEN - 1).then(1);
        long += (length - 4).max(0);
        voids += length.is(0).then(1);
        singletons += length.is(1).then(1);
    }
    [
        (hand.trumps & TWENTY_ONE).count(),
        (hand.trumps & EXCUSE).count(),
        petit,
        petit.when(trumps.gt(5)),
        trumps,
        (hand.trumps & (MAJORS - TWENTY_ONE)).count(),
        hand.plain.of_ranks(KING).count(),
        hand.plain.of_ranks(QUEEN).count(),
        hand.plain.of_ranks(QUEEN >> 1).count(),
        marriages,
        long,
        voids,
        singletons,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_hands_count_as_taught() {
        let hands = [
            "T21 T19 T12 T6 T1 EX HK HC H10 H8 H1 DJ D8 CQ CC C7 S6 S4",
            "T20 T18 T14 T13 T9 T8 T6 HK H10 H5 H4 DK DQ C8 C7 S8 S7 S5",
        ];
        assert_eq!(hands.map(|hand| reference_count(hand.parse().unwrap())), [60, 34]);
    }

    #[test]
    fn features_and_shortness_are_what_a_player_would_count() {
        let hand = "T21 T20 T16 T15 T12 T9 T1 EX HK HQ HC H7 H3 H2 CK C10 C9 DQ".parse().unwrap();
        assert_eq!(Count::features(hand), [1, 1, 1, 1, 7, 2, 2, 2, 1, 1, 2, 1, 1]);
        let strength = Count::Reference.of(hand);
        assert_eq!(strength.toward(Contract::GardeSans) - strength.toward(Contract::Garde), 6 + 3);
    }
}
