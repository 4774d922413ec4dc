//! House scoring: what things are worth. It never changes what is legal.

use std::ops::RangeInclusive;
use std::slice::from_mut;

use thiserror::Error;

use crate::Unknown;

/// The points of every game, each under a key such as `tarot.base`. The default is the usual scoring.
///
/// ```
/// use oudler_engine::Scoring;
///
/// let mut house = Scoring::default();
/// house.set("tarot.multipliers.garde", &[4])?;
/// assert_eq!(house.get("tarot.poignees"), Some(vec![20, 30, 40]));
/// assert!(house.set("tarot.round-to", &[0]).is_err());
/// # Ok::<(), oudler_engine::ScoringError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scoring {
    pub(crate) tarot: TarotPoints,
    /// The short game's, and the classic one's.
    pub(crate) barbu: [BarbuPoints; 2],
}

/// The values of the keys under `tarot`.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TarotPoints {
    pub base: i16,
    pub multipliers: [i16; 4],
    pub petit_au_bout: i16,
    pub poignees: [i16; 3],
    pub round_to: i16,
    pub announced: i16,
    pub unannounced: i16,
    pub missed: i16,
    pub defence: i16,
    pub misere: i16,
}

/// Those of one game of Barbu. Penalties are negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BarbuPoints {
    pub(crate) trick: i16,
    pub(crate) heart: i16,
    /// In the classic game, in place of being a heart.
    pub(crate) ace_of_hearts: i16,
    pub(crate) queen: i16,
    pub(crate) barbu: i16,
    pub(crate) last_two: [i16; 2],
    pub(crate) trumps: i16,
    pub(crate) prizes: [i16; 4],
}

/// Why a value cannot be part of a [`Scoring`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ScoringError {
    /// There is no such key.
    #[error(transparent)]
    Key(#[from] Unknown),
    /// The key cannot have that value.
    #[error("`{key}` must be {expected}")]
    #[expect(missing_docs)]
    Value { key: &'static str, expected: String },
}

/// What a key may hold.
enum Kind {
    Within(RangeInclusive<i16>),
    /// Clubs write these with either sign. The last of them is not 0.
    Penalties,
    /// By place. None is above the one before, and the first is above 0 and above the next.
    Prizes,
}

type Key = (&'static str, Kind, fn(&mut Scoring) -> &mut [i16]);

/// No sum of penalties or prizes this large overflows a seat's 16 bits.
const MOST: i16 = 1000;
const BONUS: Kind = Kind::Within(0..=MOST);
const MULTIPLIER: Kind = Kind::Within(1..=20);

static KEYS: [Key; 27] = [
    ("tarot.base", Kind::Within(0..=200), |it| from_mut(&mut it.tarot.base)),
    ("tarot.multipliers.petite", MULTIPLIER, |it| &mut it.tarot.multipliers[..1]),
    ("tarot.multipliers.garde", MULTIPLIER, |it| &mut it.tarot.multipliers[1..2]),
    ("tarot.multipliers.garde-sans", MULTIPLIER, |it| &mut it.tarot.multipliers[2..3]),
    ("tarot.multipliers.garde-contre", MULTIPLIER, |it| &mut it.tarot.multipliers[3..]),
    ("tarot.petit-au-bout", Kind::Within(0..=200), |it| from_mut(&mut it.tarot.petit_au_bout)),
    ("tarot.poignees", BONUS, |it| &mut it.tarot.poignees),
    ("tarot.round-to", Kind::Within(1..=50), |it| from_mut(&mut it.tarot.round_to)),
    ("tarot.chelem.announced", BONUS, |it| from_mut(&mut it.tarot.announced)),
    ("tarot.chelem.unannounced", BONUS, |it| from_mut(&mut it.tarot.unannounced)),
    ("tarot.chelem.missed", BONUS, |it| from_mut(&mut it.tarot.missed)),
    ("tarot.chelem.defence", BONUS, |it| from_mut(&mut it.tarot.defence)),
    ("tarot.misere", BONUS, |it| from_mut(&mut it.tarot.misere)),
    ("barbu.trick", Kind::Penalties, |it| from_mut(&mut it.barbu[0].trick)),
    ("barbu.heart", Kind::Penalties, |it| from_mut(&mut it.barbu[0].heart)),
    ("barbu.queen", Kind::Penalties, |it| from_mut(&mut it.barbu[0].queen)),
    ("barbu.barbu", Kind::Penalties, |it| from_mut(&mut it.barbu[0].barbu)),
    ("barbu.last-two", Kind::Penalties, |it| &mut it.barbu[0].last_two),
    ("barbu.suite", Kind::Prizes, |it| &mut it.barbu[0].prizes[..2]),
    ("barbu-classic.trick", Kind::Penalties, |it| from_mut(&mut it.barbu[1].trick)),
    ("barbu-classic.heart", Kind::Penalties, |it| from_mut(&mut it.barbu[1].heart)),
    ("barbu-classic.ace-of-hearts", Kind::Penalties, |it| from_mut(&mut it.barbu[1].ace_of_hearts)),
    ("barbu-classic.queen", Kind::Penalties, |it| from_mut(&mut it.barbu[1].queen)),
    ("barbu-classic.barbu", Kind::Penalties, |it| from_mut(&mut it.barbu[1].barbu)),
    ("barbu-classic.last-two", Kind::Penalties, |it| &mut it.barbu[1].last_two),
    ("barbu-classic.trumps", Kind::Within(1..=MOST), |it| from_mut(&mut it.barbu[1].trumps)),
    ("barbu-classic.dominoes", Kind::Prizes, |it| &mut it.barbu[1].prizes),
];

impl Default for Scoring {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Scoring {
    /// The scores of the rules.
    pub const USUAL: Self = Self {
        tarot: TarotPoints {
            base: 25,
            multipliers: [1, 2, 4, 6],
            petit_au_bout: 10,
            poignees: [20, 30, 40],
            round_to: 1,
            announced: 400,
            unannounced: 200,
            missed: 200,
            defence: 200,
            misere: 0,
        },
        barbu: [
            BarbuPoints {
                trick: -10,
                heart: -10,
                ace_of_hearts: 0,
                queen: -20,
                barbu: -80,
                last_two: [-30, -50],
                trumps: 5,
                prizes: [300, 100, 0, 0],
            },
            BarbuPoints {
                trick: -2,
                heart: -2,
                ace_of_hearts: -6,
                queen: -6,
                barbu: -20,
                last_two: [-10, -20],
                trumps: 5,
                prizes: [45, 20, 5, -5],
            },
        ],
    };

    /// Every key. Its first word is `tarot`, `barbu` or `barbu-classic`.
    pub fn keys() -> impl Iterator<Item = &'static str> + Clone {
        KEYS.iter().map(|&(key, ..)| key)
    }

    /// The numbers under `key`, if there is such a key. Most have one.
    pub fn get(&self, key: &str) -> Option<Vec<i32>> {
        let (.., field) = KEYS.iter().find(|(name, ..)| *name == key)?;
        Some(field(&mut { *self }).iter().map(|&value| value.into()).collect())
    }

    /// Changes them, or says what is wrong and changes nothing.
    pub fn set(&mut self, key: &str, values: &[i32]) -> Result<(), ScoringError> {
        let found = KEYS.iter().find(|(name, ..)| *name == key);
        let (key, kind, field) = found.ok_or_else(|| Unknown::new("key", key, Self::keys()))?;
        let field = field(self);
        let values = values.iter().map(|&value| i16::try_from(value).ok()).collect::<Option<Vec<_>>>();
        let Some(values) = values.filter(|values| values.len() == field.len()).and_then(|it| kind.admit(it))
        else {
            return Err(ScoringError::Value { key, expected: kind.expected(field.len()) });
        };
        field.copy_from_slice(&values);
        Ok(())
    }

    /// The most times that any of its numbers exceeds the usual one, and at least 1.
    #[doc(hidden)]
    pub fn inflation(&self) -> f64 {
        let numbers = |scoring: Self| Self::keys().filter_map(move |key| scoring.get(key)).flatten();
        let plain = Self { tarot: TarotPoints { round_to: 1, misere: 0, ..self.tarot }, ..*self };
        let pairs = numbers(plain).zip(numbers(Self::USUAL)).filter(|&(_, usual)| usual != 0);
        pairs.map(|(house, usual)| (f64::from(house) / f64::from(usual)).abs()).fold(1.0, f64::max)
    }
}

impl Kind {
    fn admit(&self, values: Vec<i16>) -> Option<Vec<i16>> {
        let within = |range: &RangeInclusive<i16>| values.iter().all(|value| range.contains(value));
        match self {
            Self::Within(range) => within(range).then_some(values),
            _ if !within(&(-MOST..=MOST)) => None,
            Self::Penalties => {
                (values.last() != Some(&0)).then(|| values.iter().map(|value| -value.abs()).collect())
            }
            Self::Prizes => {
                (values[0] > values[1].max(0) && values.iter().rev().is_sorted()).then_some(values)
            }
        }
    }

    fn expected(&self, count: usize) -> String {
        let numbers =
            if count == 1 { "a whole number".to_owned() } else { format!("a list of {count} whole numbers") };
        match self {
            Self::Within(range) => format!("{numbers} from {} to {}", range.start(), range.end()),
            Self::Penalties => format!("{numbers} from 1 to {MOST}, with a minus sign or without"),
            Self::Prizes => format!("{numbers} from {MOST} down to -{MOST}, highest first"),
        }
    }
}
