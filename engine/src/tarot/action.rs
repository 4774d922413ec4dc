//! What a seat can do, with its spelling and its byte.

use std::fmt;
use std::str::FromStr;

use super::{Card, CardSet, Contract, Poignee};
use crate::{ActionSet, Element, ParseError, Suit};

/// An action in Tarot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// `pass`.
    Pass,
    /// `garde`.
    Bid(Contract),
    /// `call:HK`.
    Call(Card),
    /// `no-call`: openly one against four.
    NoCall,
    /// `discard:S8`.
    Discard(Card),
    /// `discard:?`: another seat's plain discard in a view's history. It is never legal.
    HiddenDiscard,
    /// `chelem`.
    Chelem,
    /// `no-chelem`.
    NoChelem,
    /// `poignee:simple`.
    Poignee(Poignee),
    /// `show:T21`.
    Show(Card),
    /// `HK`.
    Play(Card),
}

// A played card's code is its index. These follow, in the first page of 128 and then the second.
const POIGNEE: u8 = 86;
const PASS: u8 = 89;
const CHELEM: u8 = 94;
const SHOW: u8 = 96;
const DISCARD: u8 = 128;
const CALL: u8 = 216;
const NO_CALL: u8 = 232;
const HIDDEN_DISCARD: u8 = 233;
/// Shared by the calls and shows of cards that can never be called or shown.
const NEVER: u8 = 255;

static BY_CODE: [Option<Action>; 256] = {
    let (mut table, mut i) = ([None; 256], 0);
    while i < 86 {
        if Card::VALID >> i & 1 == 1 {
            let card = Card(i);
            let (contract, poignee) = (Contract::ALL[i as usize % 4], Poignee::ALL[i as usize % 3]);
            let mut actions: &[Action] = &[
                Action::Play(card),
                Action::Discard(card),
                Action::Call(card),
                Action::Show(card),
                Action::Bid(contract),
                Action::Poignee(poignee),
                Action::Pass,
                Action::NoCall,
                Action::HiddenDiscard,
                Action::Chelem,
                Action::NoChelem,
            ];
            while let [action, rest @ ..] = actions {
                table[action.byte() as usize] = Some(*action);
                actions = rest;
            }
        }
        i += 1;
    }
    table[NEVER as usize] = None;
    table
};

impl Action {
    #[inline]
    const fn byte(self) -> u8 {
        match self {
            Self::Play(card) => card.0,
            Self::Poignee(size) => POIGNEE + size as u8,
            Self::Pass => PASS,
            Self::Bid(contract) => PASS + 1 + contract as u8,
            Self::Chelem => CHELEM,
            Self::NoChelem => CHELEM + 1,
            Self::Show(Card(index @ 64..)) => SHOW + index - 64,
            Self::Discard(card) => DISCARD + card.0,
            Self::Call(Card(index @ ..64)) if index % 16 >= 10 => CALL + index / 16 * 4 + index % 16 - 10,
            Self::NoCall => NO_CALL,
            Self::HiddenDiscard => HIDDEN_DISCARD,
            Self::Show(_) | Self::Call(_) => NEVER,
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
    /// The cards that these actions play or discard.
    #[inline]
    pub fn cards(self) -> CardSet {
        CardSet::from_bits(self.bits())
    }

    /// A pass, and the contracts above `best`.
    #[inline]
    pub(super) fn bids(best: Option<Contract>) -> Self {
        let higher = 0b11110 & 0b11110 << best.map_or(0, |contract| contract as u8 + 1);
        Self::new(0, (higher | 1) << PASS)
    }

    pub(super) fn calls(cards: CardSet) -> Self {
        let courts = |suit: &Suit| (cards.bits() >> (suit.base() + 10) & 15) << (4 * *suit as u8);
        Self::new(128, Suit::ALL.iter().map(courts).sum::<u128>() << (CALL - 128) | 1 << (NO_CALL - 128))
    }

    #[inline]
    pub(super) fn discards(cards: CardSet) -> Self {
        Self::new(DISCARD, cards.bits())
    }

    pub(super) const CHELEM: Self = Self::new(0, 0b11 << CHELEM);

    #[inline]
    pub(super) fn shows(cards: CardSet) -> Self {
        Self::new(0, u128::from(cards.trump_word()) << SHOW)
    }

    /// These cards, and the `poignees` smallest poignées.
    #[inline]
    pub(super) fn plays(cards: CardSet, poignees: usize) -> Self {
        Self::new(0, cards.bits() | ((1 << poignees) - 1) << POIGNEE)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pass => f.pad("pass"),
            Self::Bid(contract) => contract.fmt(f),
            Self::Call(card) => f.pad(&format!("call:{card}")),
            Self::NoCall => f.pad("no-call"),
            Self::Discard(card) => f.pad(&format!("discard:{card}")),
            Self::HiddenDiscard => f.pad("discard:?"),
            Self::Chelem => f.pad("chelem"),
            Self::NoChelem => f.pad("no-chelem"),
            Self::Poignee(size) => f.pad(&format!("poignee:{size}")),
            Self::Show(card) => f.pad(&format!("show:{card}")),
            Self::Play(card) => card.fmt(f),
        }
    }
}

impl FromStr for Action {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let unknown = || ParseError::new(text, "a Tarot action");
        match text.split_once(':') {
            Some(("call", card)) => card.parse().map(Self::Call),
            Some(("discard", "?")) => Ok(Self::HiddenDiscard),
            Some(("discard", card)) => card.parse().map(Self::Discard),
            Some(("poignee", size)) => size.parse().map(Self::Poignee),
            Some(("show", card)) => card.parse().map(Self::Show),
            Some(_) => Err(unknown()),
            None => match text {
                "pass" => Ok(Self::Pass),
                "no-call" => Ok(Self::NoCall),
                "chelem" => Ok(Self::Chelem),
                "no-chelem" => Ok(Self::NoChelem),
                _ => text.parse().map(Self::Play).or(text.parse().map(Self::Bid)).map_err(|_| unknown()),
            },
        }
    }
}
