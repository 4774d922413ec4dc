//! The choices before the first card: the bid, the call, the discard and the chelem.

use oudler_engine::tarot::{Action, Card, CardSet, Phase, Rules, Tarot};
use oudler_engine::{Element, Suit, View};

use super::table::{COURTS, TRUMPS, trumps};
use crate::neural::inputs::{Batch, Part, Task, len, ranks};

pub(super) const PART: Part = Part {
    index: 0,
    name: "opening",
    task: Task::Policy,
    position: 84,
    suits: 4,
    suit: 28,
    candidate: 24,
    outputs: 1,
};

#[inline(always)]
pub(super) fn encode(view: &View<'_, Tarot>, actions: &[Action], batch: &mut Batch) {
    let (hand, discard, seats) = (view.hand(), view.discard(), view.seats());
    let (place, mine) = (view.seat().steps_from(view.setup().first(), seats), trumps(hand));
    let to_discard = (hand.len() - view.variant().hand_size()) as i32;

    let mut row = PART.position(batch);
    row.flags([Phase::Bid, Phase::Call, Phase::Discard, Phase::Chelem].map(|phase| view.phase() == phase));
    row.flags([view.variant().rules() == Rules::Fft]);
    row.one_hot::<4>(view.bid().map(|(_, contract)| contract as usize));
    row.count::<4>(place as i32, 12);
    row.count::<4>((seats - 1 - place) as i32, 12);
    row.amounts([view.bid().map_or(0, |(bidder, _)| 16 * view.seat().steps_from(bidder, seats) as i32)]);
    row.count::<6>(to_discard, 8);
    row.bits::<22>(mine);
    row.count::<16>(len(mine & TRUMPS), 6);
    row.count::<3>((hand & CardSet::OUDLERS).len() as i32, 16);
    row.count::<4>((hand & CardSet::KINGS).len() as i32, 16);
    row.amounts([
        12 * len(mine & TRUMPS & !0 << 15),
        12 * len(mine & TRUMPS & !0 << 10),
        12 * (mine << 11).leading_ones() as i32,
        (hand & CardSet::PLAIN).half_points(),
        2 * discard.half_points(),
        16 * len(trumps(view.chien())),
    ]);

    for (index, &suit) in Suit::ALL.iter().enumerate() {
        let (cards, mine) = (CardSet::of_suit(suit), ranks(hand.bits(), index));
        let (spare, called) =
            ((hand & cards) - CardSet::KINGS, view.called().filter(|&card| cards.contains(card)));
        let mut row = PART.suit(batch);
        row.count::<9>(len(mine), 8);
        row.bits::<7>(mine >> (COURTS - 3));
        row.bits::<3>(ranks(discard.bits(), index) >> COURTS);
        row.amounts([
            4 * (hand & cards).half_points(),
            12 * (discard & cards).len() as i32,
            16 * (hand & view.chien() & cards).len() as i32,
            16 * (to_discard + 1 - spare.len() as i32),
        ]);
        row.flags([
            spare.len() as i32 <= to_discard,
            called.is_some(),
            called.is_some_and(|card| hand.contains(card)),
            called.is_some_and(|card| view.chien().contains(card)),
        ]);
    }

    for &action in actions {
        let (kind, card) = match action {
            Action::Bid(contract) => (1 + contract as usize, None),
            Action::Call(card) => (5, Some(card)),
            Action::NoCall => (6, None),
            Action::Discard(card) => (7 + usize::from(card.is_trump()), Some(card)),
            Action::Chelem => (9, None),
            Action::NoChelem => (10, None),
            _ => (0, None),
        };
        let mut row = PART.candidate(batch, card.and_then(Card::suit).map(|suit| suit as usize));
        row.one_hot::<11>(Some(kind));
        row.block(10, card, |row, card| {
            let suit = hand & card.suit().map_or(CardSet::TRUMPS, CardSet::of_suit);
            row.bits::<4>(if card.is_trump() { 0 } else { 1 << (card.index() % 16) >> COURTS });
            row.amounts([
                8 * card.half_points(),
                3 * i32::from(card.rank()),
                8 * suit.above(card).len() as i32,
            ]);
            row.flags([hand.contains(card), suit.lowest() == Some(card), view.chien().contains(card)]);
        });
    }
}
