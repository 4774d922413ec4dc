//! The choices before the play: the contract, its trump suit or rank, and the doubles.

use oudler_engine::barbu::{Action, Barbu, CardSet, Phase, Rank, SEATS};
use oudler_engine::{Suit, View};

use super::rows::End;
use super::table::{seated, write_terms};
use crate::neural::inputs::{Batch, Part, Task, len, ranks};

pub(super) const PART: Part = Part {
    index: 0,
    name: "opening",
    task: Task::Policy,
    position: 76,
    suits: 4,
    suit: 32,
    candidate: 48,
    outputs: 1,
};

#[inline(always)]
pub(super) fn encode(view: &View<'_, Barbu>, actions: &[Action], batch: &mut Batch) {
    let (seats, hand, setup, deck) = (seated(view.seat()), view.hand(), view.setup(), view.variant().deck());
    let ends = |suit, start| End::both(ranks(deck.bits(), suit), ranks(hand.bits(), suit), start);
    // What the hand waits for and holds back, were the rows to start at a rank.
    let freedom = |start| {
        let all = [0, 1, 2, 3].map(|suit| ends(suit, start));
        let (needs, blocks) = (
            all.as_flattened().iter().map(|end| end.needs()),
            all.as_flattened().iter().map(|end| end.blocks()),
        );
        [
            3 * needs.clone().sum::<i32>(),
            10 * needs.max().unwrap_or(0),
            3 * blocks.sum::<i32>(),
            24 * (hand & CardSet::of_rank(start)).len() as i32,
        ]
    };
    let start = view.rows().map(|rows| rows.start());
    let starts = Rank::ALL[view.variant().lowest_rank() as usize..].iter().copied();

    let mut row = PART.position(batch);
    write_terms(&mut row, view, seats);
    row.flags(
        [Phase::Contract, Phase::Trump, Phase::Rank, Phase::Double, Phase::Redouble]
            .map(|phase| view.phase() == phase),
    );
    row.bits::<9>(setup.contracts().bits() as u32);
    row.one_hot::<13>(start.map(|start| start as usize));
    row.amounts(start.map_or_else(|| starts.map(freedom).min().unwrap_or_default(), freedom));
    for by in seats {
        for of in seats.into_iter().filter(|&of| of != by) {
            row.flags([view.doubles().has_doubled(by, of)]);
        }
        let owed = i32::from(setup.owed()[by.index()]);
        row.amounts([16 * owed, 64 * owed / setup.contracts().len() as i32]);
    }

    for (index, &suit) in Suit::ALL.iter().enumerate() {
        let (mut row, mine) = (PART.suit(batch), ranks(hand.bits(), index));
        row.bits::<13>(mine);
        row.count::<7>(len(mine), 10);
        row.flags([suit == Suit::Hearts, view.trump() == Some(suit)]);
        let mut rest = mine;
        for _ in 0..3 {
            row.amounts([if rest == 0 {
                0
            } else {
                8 * len(ranks(deck.bits(), index) & !mine & !rest & (rest - 1))
            }]);
            rest &= rest.wrapping_sub(1);
        }
        row.block(4, start, |row, start| {
            ends(index, start).into_iter().for_each(|end| row.amounts([10 * end.needs(), 10 * end.blocks()]));
        });
    }

    for &action in actions {
        let mut row =
            PART.candidate(batch, if let Action::Trump(suit) = action { Some(suit as usize) } else { None });
        row.one_hot::<9>(if let Action::Contract(contract) = action {
            Some(contract as usize)
        } else {
            None
        });
        row.flags([
            matches!(action, Action::Double(_)),
            matches!(action, Action::Redouble(_)),
            action == Action::Done,
        ]);
        let rival =
            if let Action::Double(seat) | Action::Redouble(seat) = action { Some(seat) } else { None };
        row.block(8, rival, |row, rival| {
            row.one_hot::<3>(Some(rival.steps_from(seats[1], SEATS)));
            row.flags([
                rival == setup.first(),
                rival.steps_from(setup.first(), SEATS) < view.seat().steps_from(setup.first(), SEATS),
            ]);
            let doubled = |by, of| i32::from(view.doubles().has_doubled(by, of));
            row.amounts([
                16 * seats.iter().map(|&of| doubled(rival, of)).sum::<i32>(),
                16 * seats.iter().map(|&by| doubled(by, rival)).sum::<i32>(),
                32 * i32::from(setup.owed()[rival.index()]) * doubled(rival, setup.first()),
            ]);
        });
        row.block(25, if let Action::Rank(rank) = action { Some(rank) } else { None }, |row, rank| {
            row.one_hot::<13>(Some(rank as usize));
            row.amounts(freedom(rank));
            let held = |rank: usize| {
                Rank::ALL.get(rank).map_or(0, |&rank| 24 * (hand & CardSet::of_rank(rank)).len() as i32)
            };
            row.amounts(
                [-4, -3, -2, -1, 1, 2, 3, 4].map(|step| held((rank as usize).wrapping_add_signed(step))),
            );
        });
    }
}
