//! Counting a hand.

use oudler_engine::Suit;
use oudler_engine::tarot::{Card, CardSet, Contract};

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
    let (trumps, majors) = (held(CardSet::DECK - CardSet::PLAIN), (hand & MAJORS).bits());
    10 * held(Card::TWENTY_ONE.into())
        + 8 * held(CardSet::EXCUSE)
        + by_length(trumps) * held(Card::PETIT.into())
        + if trumps > 4 { 2 * trumps } else { 0 }
        + (2 * majors.count_ones() + (majors & (majors << 1 | majors >> 1)).count_ones()) as i32
        + 6 * held(CardSet::KINGS)
        + 3 * held(CardSet::of_rank(Card::QUEEN))
        + marriages(hand)
        + 2 * held(CardSet::of_rank(Card::KNIGHT))
        + held(CardSet::of_rank(Card::JACK))
        + Suit::ALL.iter().map(|&suit| by_length(held(CardSet::of_suit(suit)))).sum::<i32>()
}

/// The reference count's points for voids and singletons.
#[inline]
fn shortness(hand: CardSet) -> i32 {
    Suit::ALL.iter().map(|&suit| [6, 3, 0][(hand & CardSet::of_suit(suit)).len().min(2)]).sum()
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
        let held = |cards: CardSet| (hand & cards).len() as i32;
        let (trumps, petit, queens) =
            (held(CardSet::TRUMPS), held(Card::PETIT.into()), CardSet::of_rank(Card::QUEEN));
        let lengths: [i32; 4] = std::array::from_fn(|suit| held(CardSet::of_suit(Suit::ALL[suit])));
        let over_suits = |of_length: fn(i32) -> i32| lengths.map(of_length).iter().sum();
        [
            held(Card::TWENTY_ONE.into()),
            held(CardSet::EXCUSE),
            petit,
            petit * i32::from(trumps >= 6),
            trumps,
            held(MAJORS.without(Card::TWENTY_ONE)),
            held(CardSet::KINGS),
            held(queens),
            held(CardSet::of_rank(Card::KNIGHT)),
            marriages(hand),
            over_suits(|length| (length - 4).max(0)),
            over_suits(|length| (length == 0).into()),
            over_suits(|length| (length == 1).into()),
        ]
    }

    /// What `hand` counts.
    #[inline]
    pub fn of(&self, hand: CardSet) -> Strength {
        match self {
            Self::Reference => Strength { count: reference_count(hand), shortness: shortness(hand) },
            Self::Weighted(weights) => {
                Self::features(hand).iter().zip(weights).map(|(n, w)| n * w).sum::<i32>().into()
            }
        }
    }
}

/// The trumps from the 16 up.
const MAJORS: CardSet = CardSet::from_bits(0b11_1111 << 79);

/// The suits in which `hand` has the king and the queen.
#[inline]
fn marriages(hand: CardSet) -> i32 {
    (hand & CardSet::of_rank(Card::QUEEN) & CardSet::from_bits(hand.bits() >> 1)).len() as i32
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
