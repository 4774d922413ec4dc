//! What a dealt hand is worth in a contract, in points before doubles.

use oudler_engine::barbu::{Action, Barbu, Card, Contract, Rank, Variant};
use oudler_engine::lanes::{Isa, Suits, Word};
use oudler_engine::{Suit, View};

use super::weights::APPRAISAL as FEATURES;
use crate::heuristic::features::{Scorer, candidate};

/// A contract with its trump suit or starting rank, as an index, if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Declaration {
    pub(super) contract: Contract,
    pub(super) choice: usize,
}

impl Declaration {
    /// Every way to play `contract`.
    pub(super) fn all(variant: Variant, contract: Contract) -> impl Iterator<Item = Self> {
        let choices = match contract {
            Contract::Trumps => 0..Suit::ALL.len(),
            _ if contract.has_rows() => variant.lowest_rank() as usize..Rank::ALL.len(),
            _ => 0..1,
        };
        choices.map(move |choice| Self { contract, choice })
    }

    /// The declaration of a view, once its contract is known. A suit or rank that is yet to be named is the first.
    pub(super) fn of(view: &View<'_, Barbu>) -> Option<Self> {
        let choice = view.trump().map(|suit| suit as usize).or(view.rows().map(|rows| rows.start() as usize));
        Some(Self { contract: view.contract()?, choice: choice.unwrap_or(0) })
    }

    /// The action that names its trump suit or starting rank.
    pub(super) fn action(self) -> Action {
        if self.contract.has_rows() {
            Action::Rank(Rank::ALL[self.choice])
        } else {
            Action::Trump(Suit::ALL[self.choice])
        }
    }
}

/// Proposes the declaration's choice, with the hand's expected points in place of a logit.
#[inline(always)]
pub(super) fn propose_declaration<I: Isa>(
    variant: Variant,
    hand: Suits<I>,
    declares: bool,
    Declaration { contract, choice }: Declaration,
    scorer: &mut impl Scorer<I>,
) {
    scorer.role(hand.count().isa().word(i32::from(!declares)));
    let deck = i32::from(variant.deck().bits() as u16);
    if contract.has_rows() {
        for_rows(hand, deck, choice, scorer);
    } else {
        let special = if contract == Contract::Trumps { choice } else { Suit::Hearts as usize };
        for_tricks(hand, hand.ranks(special), deck, choice, scorer);
    }
}

/// The sum of `$amount` over the four suits, with the ranks held in each as `$mine`.
macro_rules! over_suits {
    ($hand:expr, |$mine:ident| $amount:expr) => {{
        let mut sum = $hand.count().isa().word(0);
        for suit in 0..4 {
            let $mine = $hand.ranks(suit);
            sum += $amount;
        }
        sum
    }};
}

const fn bit(rank: Rank) -> i32 {
    1 << rank as u8
}

/// How far a suit's lowest cards are from ducking a round each, and so how many tricks it may be made to win.
#[inline(always)]
fn exposure<I: Isa>(mine: Word<I>, deck: i32) -> Word<I> {
    let (mut rest, mut exposure) = (mine, mine.isa().word(0));
    for round in 0..3 {
        let under = (!mine & deck & (rest.lowest_bit() - 1).max(0)).count();
        exposure += (under - 2 * round).max(0).min(6);
        rest &= rest - 1;
    }
    exposure
}

/// `special` is the trump suit, or else hearts.
#[inline(always)]
fn for_tricks<I: Isa>(
    hand: Suits<I>,
    special: Word<I>,
    deck: i32,
    choice: usize,
    scorer: &mut impl Scorer<I>,
) {
    let (isa, queen) = (special.isa(), bit(Rank::Queen));
    let barbu = hand.ranks(Suit::Hearts as usize).has(bit(Card::BARBU.rank()));
    candidate!(scorer, "tricks", isa.word(choice as i32), if isa.flag(true), {
        "per ace" => hand.of_ranks(bit(Rank::Ace)).count(),
        "per king" => hand.of_ranks(bit(Rank::King)).count(),
        "per queen" => hand.of_ranks(queen).count(),
        "per jack" => hand.of_ranks(bit(Rank::Jack)).count(),
        "per low card" => hand.of_ranks(deck & !(deck << 3)).count(),
        "exposure" => over_suits!(hand, |mine| exposure(mine, deck)),
        "exposure in long suits" => over_suits!(hand, |mine| (exposure(mine, deck) * (mine.count() - 2).max(0)) >> 1),
        "per void" => over_suits!(hand, |mine| mine.none().then(1)),
        "per singleton" => over_suits!(hand, |mine| mine.count().is(1).then(1)),
        "per doubleton" => over_suits!(hand, |mine| mine.count().is(2).then(1)),
        "per short queen" => over_suits!(hand, |mine| (mine & queen).count().when((mine & (queen - 1)).count().lt(2))),
        "per short card over a queen" => over_suits!(hand, |mine| (mine & (-2 * queen)).count().when((mine & (queen - 1)).count().lt(2))),
        "per heart or trump" => special.count(),
        "per heart or trump past four" => (special.count() - 4).max(0),
        "per high heart or trump" => (special & -queen).count(),
        "exposure in hearts or trumps" => exposure(special, deck),
        "the barbu" => barbu,
        "the barbu, per guard" => special.count().min(5).when(barbu),
    });
}

#[inline(always)]
fn for_rows<I: Isa>(hand: Suits<I>, deck: i32, start: usize, scorer: &mut impl Scorer<I>) {
    let (isa, opener, ace, bottom) = (hand.count().isa(), 1 << start, bit(Rank::Ace), deck & -deck);
    // A wait is the cards of other seats that must be laid before the furthest card on one side.
    let [mut waits, mut longest, mut sides] = [isa.word(0); 3];
    for suit in 0..4 {
        let (mine, others) = (hand.ranks(suit), !hand.ranks(suit) & deck);
        let down = (others & (2 * opener - 1) & -mine).when(mine.has(opener - 1));
        for wait in [(others.below(mine.highest()) & -opener).count(), down.count()] {
            (waits, longest, sides) = (waits + wait, longest.max(wait), sides + wait.min(1));
        }
    }
    candidate!(scorer, "rows", isa.word(start as i32), if isa.flag(true), {
        "per card waited for" => waits,
        "per card in the longest wait" => longest,
        "per side with a wait" => sides,
        "per opener" => hand.of_ranks(opener).count(),
        "per card next to an opener" => hand.of_ranks(opener << 1 | opener >> 1).count(),
        "per ace" => hand.of_ranks(ace & !opener).count(),
        "per ace that opens" => hand.of_ranks(ace & opener).count(),
        "per lowest card" => hand.of_ranks(bottom & !opener).count(),
        "per card next to an end" => hand.of_ranks(ace >> 1 | bottom << 1).count(),
        "per rank from the middle" => isa.word((2 * start as i32 - 12 - bottom.ilog2() as i32).abs()),
    });
}
