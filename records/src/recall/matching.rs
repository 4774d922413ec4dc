//! Giving each card to a holder that may have it and has room: a bipartite matching, by augmenting paths.

use oudler_engine::{Element, Set};

#[derive(Clone, Copy)]
pub(super) struct Holder<C> {
    pub(super) room: usize,
    pub(super) may: Set<C>,
    pub(super) has: Set<C>,
}

/// Places `card`, moving others to make room, with a holder whose bit is not in `tried`.
pub(super) fn place<C: Element>(holders: &mut [Holder<C>], card: C, tried: &mut u8) -> bool {
    let is_open = |holder: usize, tried: u8, holders: &[Holder<C>]| {
        tried >> holder & 1 == 0 && holders[holder].may.contains(card)
    };
    let spare = (0..holders.len())
        .find(|&it| is_open(it, *tried, holders) && holders[it].has.len() < holders[it].room);
    if let Some(holder) = spare {
        holders[holder].has |= card.into();
        return true;
    }
    for holder in 0..holders.len() {
        if is_open(holder, *tried, holders) {
            *tried |= 1 << holder;
            if let Some(moved) = holders[holder].has.iter().find(|&other| place(holders, other, tried)) {
                holders[holder].has = holders[holder].has.without(moved).with(card);
                return true;
            }
        }
    }
    false
}

/// The cards of the holders in `group`, a set of bits, that no other placing gives to any holder outside it.
pub(super) fn bound<C: Element>(holders: &[Holder<C>], group: u8) -> Set<C> {
    let is_member = |holder: &usize| group >> holder & 1 == 1;
    let elsewhere =
        (0..holders.len()).filter(|it| !is_member(it)).flat_map(|it| holders[it].may).collect::<Set<_>>();
    let can_leave = |card: C| {
        let mut holders = holders.to_vec();
        for member in (0..holders.len()).filter(is_member) {
            let Holder { may, has, .. } = &mut holders[member];
            (*may, *has) = (may.without(card), has.without(card));
        }
        place(&mut holders, card, &mut 0)
    };
    let held = (0..holders.len()).filter(is_member).flat_map(|member| holders[member].has);
    held.filter(|&card| !(elsewhere.contains(card) && can_leave(card))).collect()
}
