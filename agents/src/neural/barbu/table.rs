//! What the parts all read in the same way: the contract, the bets and the points still at stake.

use oudler_engine::Seat;
use oudler_engine::barbu::{CardSet, Contract, Public, SEATS};

use crate::neural::inputs::Row;

/// The seats in their order of play, from `first`.
#[inline(always)]
pub(super) fn seated(first: Seat) -> [Seat; SEATS] {
    [first, first.after(1, SEATS), first.after(2, SEATS), first.after(3, SEATS)]
}

/// The contract, the declarer and each pair's bet, as 25 inputs.
#[inline(always)]
pub(super) fn write_terms(row: &mut Row<'_>, public: &Public, seats: [Seat; SEATS]) {
    row.one_hot::<9>(public.contract().map(|contract| contract as usize));
    row.one_hot::<4>(Some(public.setup().first().steps_from(seats[0], SEATS)));
    for [a, b] in [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]] {
        let bet = public.doubles().between(seats[a], seats[b]);
        row.flags([bet > 0, bet > 1]);
    }
}

/// The points of the whole deal, before doubles.
#[inline(always)]
pub(super) fn total(public: &Public) -> i32 {
    let contract = public.contract().unwrap_or(Contract::NoTricks);
    if contract.has_rows() {
        public.prizes().iter().sum()
    } else {
        public.stakes(contract).of_deal(public.variant())
    }
}

/// Those that no seat has scored yet.
#[inline(always)]
pub(super) fn at_stake(public: &Public) -> i32 {
    total(public) - public.raw_scores().iter().sum::<i32>()
}

/// Tells what the penalties on some cards come to, with the whole deal's as 128.
#[inline(always)]
pub(super) fn penalties(public: &Public) -> impl Fn(CardSet) -> i32 + use<> {
    let stakes = public.stakes(public.contract().unwrap_or(Contract::NoTricks));
    let each = (128 << 8) / total(public);
    #[inline(always)]
    move |cards| ((stakes.of_trick(cards, 0) - stakes.trick) * each) >> 8
}
