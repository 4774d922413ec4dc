//! What a seat can do, with its spelling and its byte.

use std::fmt;
use std::str::FromStr;

use super::{Card, CardSet, Contract, Rank, SEATS};
use crate::{ActionSet, Element, ParseError, Seat, Suit};

/// An action in Barbu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// `HK`: to a trick or a row.
    Play(Card),
    /// `pass`, with no card to lay.
    Pass,
    /// `stop`, in place of the extra move that an ace earns.
    Stop,
    /// `rank:9`: where the rows start.
    Rank(Rank),
    /// `contract:no-hearts`.
    Contract(Contract),
    /// `trump:H`.
    Trump(Suit),
    /// `double:2`.
    Double(Seat),
    /// `redouble:2`.
    Redouble(Seat),
    /// `done`: no more doubles, or no more redoubles.
    Done,
}

// A played card's code is its index. These follow.
pub(super) const PASS: u8 = 64;
pub(super) const STOP: u8 = 65;
const RANK: u8 = 66;
const CONTRACT: u8 = 79;
const TRUMP: u8 = 88;
const DOUBLE: u8 = 92;
const REDOUBLE: u8 = 97;
const DONE: u8 = 102;

static BY_CODE: [Option<Action>; 256] = {
    let (mut table, mut i) = ([None; 256], 0);
    while i < 64 {
        if Card::VALID >> i & 1 == 1 {
            let (card, seat) = (Card(i as u8), Seat::new(i % SEATS));
            let mut actions: &[Action] = &[
                Action::Play(card),
                Action::Rank(card.rank()),
                Action::Trump(card.suit()),
                Action::Contract(Contract::ALL[i % Contract::ALL.len()]),
                Action::Double(seat),
                Action::Redouble(seat),
                Action::Pass,
                Action::Stop,
                Action::Done,
            ];
            while let [action, rest @ ..] = actions {
                table[action.byte() as usize] = Some(*action);
                actions = rest;
            }
        }
        i += 1;
    }
    table
};

impl Action {
    #[inline]
    const fn byte(self) -> u8 {
        match self {
            Self::Play(card) => card.0,
            Self::Pass => PASS,
            Self::Stop => STOP,
            Self::Rank(rank) => RANK + rank as u8,
            Self::Contract(contract) => CONTRACT + contract as u8,
            Self::Trump(suit) => TRUMP + suit as u8,
            Self::Double(seat) => DOUBLE + seat.index() as u8,
            Self::Redouble(seat) => REDOUBLE + seat.index() as u8,
            Self::Done => DONE,
        }
    }
}

impl crate::Action for Action {
    #[inline]
    fn code(self) -> u8 {
        self.byte()
    }

    #[inline]
    fn from_code(code: u8) -> Option<Self> {
        BY_CODE[usize::from(code)]
    }
}

impl ActionSet<Action> {
    /// The cards that these actions play.
    #[inline]
    pub fn cards(self) -> CardSet {
        CardSet::from_bits(self.bits())
    }

    #[inline]
    pub(super) fn of(cards: CardSet, others: impl IntoIterator<Item = Action>) -> Self {
        Self::new(0, others.into_iter().fold(cards.bits(), |bits, action| bits | 1 << action.byte()))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(card) => card.fmt(f),
            Self::Pass => f.pad("pass"),
            Self::Stop => f.pad("stop"),
            Self::Rank(rank) => f.pad(&format!("rank:{rank}")),
            Self::Contract(contract) => f.pad(&format!("contract:{contract}")),
            Self::Trump(suit) => f.pad(&format!("trump:{suit}")),
            Self::Double(seat) => f.pad(&format!("double:{seat}")),
            Self::Redouble(seat) => f.pad(&format!("redouble:{seat}")),
            Self::Done => f.pad("done"),
        }
    }
}

impl FromStr for Action {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let unknown = || ParseError::new(text, "a Barbu action");
        let seat = |number: &str| {
            let seat = Seat::all(SEATS).find(|seat| seat.to_string() == number);
            seat.ok_or_else(|| ParseError::new(number, "a seat from 0 to 3"))
        };
        match text.split_once(':') {
            Some(("rank", rank)) => rank.parse().map(Self::Rank),
            Some(("contract", contract)) => contract.parse().map(Self::Contract),
            Some(("trump", suit)) => suit.parse().map(Self::Trump),
            Some(("double", number)) => seat(number).map(Self::Double),
            Some(("redouble", number)) => seat(number).map(Self::Redouble),
            Some(_) => Err(unknown()),
            None => match text {
                "pass" => Ok(Self::Pass),
                "stop" => Ok(Self::Stop),
                "done" => Ok(Self::Done),
                _ => text.parse().map(Self::Play).map_err(|_| unknown()),
            },
        }
    }
}
