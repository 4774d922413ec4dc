//! What a dealt hand is worth in a contract, in points before doubles.

use oudler_engine::Suit;
use oudler_engine::barbu::{Action, Card, CardSet, Contract, Rank, Variant};
use oudler_engine::lanes::{Isa, Scalar};

use super::weights::APPRAISAL as FEATURES;
use crate::heuristic::features::{Scorer, candidate};

/// A contract with its trump suit or starting rank, as an index, if it has one.
#[derive(Clone, Copy, Debug)]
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
pub(super) fn propose_declaration(
    variant: Variant,
    hand: CardSet,
    declares: bool,
    declaration: Declaration,
    scorer: &mut impl Scorer<Scalar>,
) {
    scorer.role(Scalar.word(i32::from(!declares)));
    let ranks = |suit: &Suit| (hand.bits() >> (16 * *suit as u32)) as u16;
    let deck = variant.deck().bits() as u16;
    if declaration.contract.has_rows() {
        for_rows(Suit::ALL.iter().map(ranks), deck, declaration.choice, scorer);
    } else {
        let special = if declaration.contract == Contract::Trumps {
            Suit::ALL[declaration.choice]
        } else {
            Suit::Hearts
        };
        for_tricks(hand, Suit::ALL.iter().map(ranks), ranks(&special), deck, declaration.choice, scorer);
    }
}

/// How far a suit's lowest cards are from ducking a round each, and so how many tricks it may be made to win.
#[inline]
fn exposure(mine: u16, deck: u16) -> i32 {
    let mut rest = mine;
    let mut exposed = |round: i32| {
        let under = (deck & !mine & (rest & rest.wrapping_neg()).saturating_sub(1)).count_ones() as i32;
        rest &= rest.wrapping_sub(1);
        (under - 2 * round).clamp(0, 6)
    };
    exposed(0) + exposed(1) + exposed(2)
}

/// `special` is the trump suit, or else hearts.
#[inline(always)]
fn for_tricks(
    hand: CardSet,
    suits: impl Iterator<Item = u16> + Clone,
    special: u16,
    deck: u16,
    choice: usize,
    scorer: &mut impl Scorer<Scalar>,
) {
    let sum = |of: &dyn Fn(u16) -> i32| Scalar.word(suits.clone().map(of).sum::<i32>());
    let held = |rank| Scalar.word((hand & CardSet::of_rank(rank)).len() as i32);
    let (length, queen, low) =
        (|mine: u16| mine.count_ones() as i32, 1 << Rank::Queen as u8, deck & !(deck << 3));
    let barbu = hand.contains(Card::BARBU);
    candidate!(scorer, "tricks", Scalar.word(choice as i32), if Scalar.flag(true), {
        "per ace" => held(Rank::Ace),
        "per king" => held(Rank::King),
        "per queen" => held(Rank::Queen),
        "per jack" => held(Rank::Jack),
        "per low card" => sum(&|mine| length(mine & low)),
        "exposure" => sum(&|mine| exposure(mine, deck)),
        "exposure in long suits" => sum(&|mine| exposure(mine, deck) * (length(mine) - 2).max(0) / 2),
        "per void" => sum(&|mine| (mine == 0).into()),
        "per singleton" => sum(&|mine| (length(mine) == 1).into()),
        "per doubleton" => sum(&|mine| (length(mine) == 2).into()),
        "per short queen" => sum(&|mine| (mine & queen != 0 && length(mine % queen) < 2).into()),
        "per short card over a queen" => sum(&|mine| length(mine / queen / 2) * i32::from(length(mine % queen) < 2)),
        "per heart or trump" => Scalar.word(length(special)),
        "per heart or trump past four" => Scalar.word((length(special) - 4).max(0)),
        "per high heart or trump" => Scalar.word(length(special / queen)),
        "exposure in hearts or trumps" => Scalar.word(exposure(special, deck)),
        "the barbu" => barbu,
        "the barbu, per guard" => Scalar.word(i32::from(barbu) * length(special).min(5)),
    });
}

#[inline(always)]
fn for_rows(
    suits: impl Iterator<Item = u16> + Clone,
    deck: u16,
    start: usize,
    scorer: &mut impl Scorer<Scalar>,
) {
    let (opener, others) =
        (1u16 << start, |mine: u16, ranks: u16| (deck & ranks & !mine).count_ones() as i32);
    // The cards of other seats that must be laid before the furthest card on each side.
    let waits = |mine: u16| {
        let up = mine.checked_ilog2().map_or(0, |top| others(mine, ((1 << top) - 1) & !(opener - 1)));
        let down =
            if mine & (opener - 1) == 0 { 0 } else { others(mine, (2 * opener - 1) & mine.wrapping_neg()) };
        [up, down]
    };
    let sides = suits.clone().flat_map(waits);
    let sum = |of: &dyn Fn(u16) -> u32| Scalar.word(suits.clone().map(of).sum::<u32>() as i32);
    let (ace, bottom) = (1 << Rank::Ace as u8, deck & deck.wrapping_neg());
    candidate!(scorer, "rows", Scalar.word(start as i32), if Scalar.flag(true), {
        "per card waited for" => Scalar.word(sides.clone().sum::<i32>()),
        "per card in the longest wait" => Scalar.word(sides.clone().max().unwrap_or(0)),
        "per side with a wait" => Scalar.word(sides.clone().filter(|&wait| wait > 0).count() as i32),
        "per opener" => sum(&|mine| (mine & opener).count_ones()),
        "per card next to an opener" => sum(&|mine| (mine & (opener << 1 | opener >> 1)).count_ones()),
        "per ace" => sum(&|mine| (mine & ace & !opener).count_ones()),
        "per ace that opens" => sum(&|mine| (mine & ace & opener).count_ones()),
        "per lowest card" => sum(&|mine| (mine & bottom & !opener).count_ones()),
        "per card next to an end" => sum(&|mine| (mine & (ace >> 1 | bottom << 1)).count_ones()),
        "per rank from the middle" => Scalar.word((2 * start as i32 - 12 - bottom.ilog2() as i32).abs()),
    });
}
