//! The contracts with tricks: the choice of a card, and a whole deal between two tricks.

use oudler_engine::barbu::{Action, Barbu, Card, CardSet, Rank, SEATS};
use oudler_engine::{Game, Suit, View};

use super::table::{at_stake, penalties, seated, total, write_terms};
use crate::neural::inputs::{Batch, Part, Task, around, len, ranks, run};

pub(super) const POLICY: Part = Part {
    index: 1,
    name: "play",
    task: Task::Policy,
    position: 76,
    suits: 4,
    suit: 56,
    candidate: 28,
    outputs: 1,
};
pub(super) const VALUE: Part = Part {
    index: 2,
    name: "value",
    task: Task::Value,
    position: 52,
    suits: 4,
    suit: 100,
    candidate: 4,
    outputs: 4,
};

const QUEEN: u32 = 1 << Rank::Queen as u32;

#[inline(always)]
pub(super) fn encode_choice(view: &View<'_, Barbu>, actions: &[Action], batch: &mut Batch) {
    let (seats, trick, hand, penalty) = (seated(view.seat()), view.trick(), view.hand(), penalties(view));
    let (unseen, place) = (view.variant().deck() - hand - view.played(), trick.cards().len());
    let (led, top) = (trick.cards().first().map(|card| card.suit()), trick.winning());
    let may = seats.map(|seat| unseen - view.barred(seat));
    let behind = may[1..SEATS - place].iter().fold(CardSet::EMPTY, |all, &cards| all | cards);
    let trumps = view.trump().map_or(CardSet::EMPTY, CardSet::of_suit);
    let beating =
        |card: Card| CardSet::of_suit(card.suit()).above(card) | (trumps - CardSet::of_suit(card.suit()));
    let (suit_led, over) =
        (led.map_or(CardSet::EMPTY, CardSet::of_suit), top.map_or(CardSet::EMPTY, |top| beating(top.1)));

    let mut row = POLICY.position(batch);
    write_terms(&mut row, view, seats);
    row.count::<6>(hand.len() as i32 - 2, 6);
    row.count::<3>(place as i32, 12);
    row.count::<3>((behind & over & suit_led).len() as i32, 8);
    row.count::<3>((behind & (suit_led - over)).len() as i32, 8);
    row.count::<2>((unseen & CardSet::of_rank(Rank::Queen)).len() as i32, 16);
    row.amounts([
        2 * penalty(trick.card_set()),
        penalty(hand),
        penalty(unseen),
        64 * at_stake(view) / total(view),
    ]);
    row.amounts([10 * (hand & trumps).len() as i32, 6 * (unseen & trumps).len() as i32]);
    row.flags([hand, unseen, trick.card_set()].map(|cards| cards.contains(Card::BARBU)));
    row.flags([hand.intersects(suit_led), top.is_some_and(|(_, card)| Some(card.suit()) != led)]);
    for slot in 1..SEATS {
        row.flags([
            top.is_some_and(|(winner, _)| winner == seats[slot]),
            slot < SEATS - place && led.is_some() && !may[slot].intersects(suit_led),
            may[slot].intersects(trumps),
            may[slot].contains(Card::BARBU),
        ]);
        row.amounts([16 * may[slot].len() as i32 / view.hand_size(seats[slot]).max(1) as i32 - 16]);
    }
    row.flags([!view.legal().cards().intersects(CardSet::of_suit(Suit::Hearts))]);

    for (index, &suit) in Suit::ALL.iter().enumerate() {
        let (cards, of) = (CardSet::of_suit(suit), |cards: CardSet| ranks(cards.bits(), index));
        let (mine, out) = (of(hand), of(unseen));
        let mut row = POLICY.suit(batch);
        row.count::<5>(len(mine), 10);
        row.count::<8>(len(out), 6);
        row.lowest::<11>(mine, mine | out);
        row.highest::<5>(mine, mine | out);
        row.flags([led == Some(suit), view.trump() == Some(suit), suit == Suit::Hearts]);
        row.bits::<3>(mine / QUEEN);
        row.bits::<3>(out / QUEEN);
        row.amounts([penalty(hand & cards), penalty(unseen & cards), 8 * len(of(view.played()))]);
        // The ranks under its lowest card, and between its lowest two, are what can drive it to win a trick.
        let lowest = [
            mine,
            mine & mine.wrapping_sub(1),
            mine & mine.wrapping_sub(1) & (mine & mine.wrapping_sub(1)).wrapping_sub(1),
        ];
        row.amounts(lowest.map(|rest| if rest == 0 { 0 } else { 10 * len(out & !rest & (rest - 1)) }));
        for cards in &may[1..] {
            row.flags([of(*cards) == 0, of(*cards) != out]);
        }
        row.amounts([16 * may[1..].iter().filter(|&&cards| of(cards) == 0).count() as i32]);
    }

    for &action in actions {
        let Action::Play(card) = action else { continue };
        let (suit, rank) = (card.suit() as usize, card.rank() as u32);
        let (of, [above, below]) = (|cards: CardSet| ranks(cards.bits(), suit), around(rank));
        let (mine, out, wins) = (of(hand), of(unseen), top.is_none() || over.contains(card));
        let mut row = POLICY.candidate(batch, Some(suit));
        row.flags([
            led == Some(card.suit()),
            led.is_some_and(|led| led != card.suit()),
            wins,
            wins && !behind.intersects(beating(card)),
            wins && of(behind) & below == 0 && of(behind) != 0,
            card == Card::BARBU,
            card.rank() == Rank::Queen,
            wins && of(behind) & below & QUEEN != 0,
        ]);
        row.count::<3>(len(out & above), 8);
        row.count::<4>(len(out & below), 8);
        row.count::<2>(len(mine & above), 12);
        row.count::<2>(len(mine & below), 12);
        row.amounts([
            2 * penalty(card.into()),
            if wins { 2 * penalty(trick.card_set().with(card)) } else { 0 },
            penalty(behind & (CardSet::of_suit(card.suit()) - beating(card))),
            12 * run(rank, mine, out | of(trick.card_set())),
            64 * len(out & below) / len(out).max(1),
        ]);
    }
}

#[inline(always)]
pub(super) fn encode_deal(deal: &Barbu, batch: &mut Batch) {
    let (public, penalty) = (deal.public(), penalties(deal.public()));
    let (seats, live) = (seated(public.trick().leader()), public.variant().deck() - public.played());
    let trumps = public.trump().map_or(CardSet::EMPTY, CardSet::of_suit);

    let mut row = VALUE.position(batch);
    write_terms(&mut row, public, seats);
    row.count::<6>(deal.hand(seats[0]).len() as i32 - 2, 6);
    row.amounts([penalty(live) / 2, 64 * at_stake(public) / total(public)]);
    for seat in seats {
        let hand = deal.hand(seat);
        let voids = Suit::ALL.iter().filter(|&&suit| !hand.intersects(CardSet::of_suit(suit))).count();
        row.amounts([penalty(hand), 10 * (hand & trumps).len() as i32, 16 * voids as i32]);
        row.flags([hand.contains(Card::BARBU)]);
    }

    for (index, &suit) in Suit::ALL.iter().enumerate() {
        let (mut row, live) = (VALUE.suit(batch), ranks(live.bits(), index));
        row.flags([public.trump() == Some(suit), suit == Suit::Hearts, live & QUEEN != 0]);
        row.amounts([6 * len(live)]);
        for seat in seats {
            let cards = deal.hand(seat) & CardSet::of_suit(suit);
            let held = ranks(cards.bits(), index);
            row.count::<3>(len(held), 10);
            row.lowest::<10>(held, live);
            row.highest::<4>(held, live);
            row.bits::<3>(held / QUEEN);
            row.amounts([penalty(cards), if held == 0 { 0 } else { 10 * len(live & !held & (held - 1)) }]);
            row.flags([live & !ranks(public.barred(seat).bits(), index) == 0]);
        }
    }
    VALUE.candidate(batch, None);
}
