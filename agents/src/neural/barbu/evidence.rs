//! What the declarations and the cards played say of the unseen ones.

use oudler_engine::barbu::{Action, Barbu, Card, CardSet, SEATS};
use oudler_engine::{Suit, View};

use super::table::{seated, write_terms};
use crate::neural::encoding::{Beliefs, Evidence};
use crate::neural::inputs::{Row, len, ranks};

/// The holders are the three other seats.
pub(super) const BELIEF: Beliefs =
    Beliefs::new(5, &[(0, 0x1FFF), (16, 0x1FFF), (32, 0x1FFF), (48, 0x1FFF)], 3, [64, 108]);

/// What one seat did.
#[derive(Clone, Copy, Default)]
struct Conduct {
    played: CardSet,
    led: CardSet,
    strayed: CardSet,
    /// The cards that would have lost a trick as its own did, but are higher. In rows, those that it left unlaid once.
    skipped: CardSet,
    /// The cards above one with which it took the lead in a trick, or strayed. In rows, those that it left twice.
    spared: CardSet,
}

pub(super) fn evidence(view: &View<'_, Barbu>) -> Evidence {
    let (seats, conduct, setup) = (seated(view.seat()), conduct(view), view.setup());
    let mut evidence =
        Evidence::new(std::array::from_fn(|slot| seats.get(slot + 1).map(|seat| seat.index())));
    for (played, seat) in evidence.played.iter_mut().zip(&seats[1..]) {
        *played = conduct[seat.index()].played.bits();
    }

    let mut row = Row(&mut evidence.position[..BELIEF.evidence[0]]);
    write_terms(&mut row, view, seats);
    row.bits::<9>(setup.contracts().bits() as u32);
    row.flags([view.is_card_play()]);
    row.amounts([8 * view.hand().len() as i32]);
    for by in seats {
        for of in seats.into_iter().filter(|&of| of != by) {
            row.flags([view.doubles().has_doubled(by, of), view.doubles().has_redoubled(by, of)]);
        }
        row.amounts([64 * i32::from(setup.owed()[by.index()]) / setup.contracts().len() as i32]);
    }

    for (index, (bytes, &suit)) in evidence.suits.iter_mut().zip(Suit::ALL).enumerate() {
        let (mut row, of) =
            (Row(&mut bytes[..BELIEF.evidence[1]]), |cards: CardSet| ranks(cards.bits(), index));
        row.flags([suit == Suit::Hearts, view.trump() == Some(suit)]);
        row.one_hot::<13>(view.rows().map(|rows| rows.start() as usize));
        for seat in &seats[1..] {
            let Conduct { played, led, strayed, skipped, spared } = conduct[seat.index()];
            row.bits::<13>(of(skipped));
            row.bits::<13>(of(spared));
            row.amounts([played, led, strayed].map(|cards| 16 * len(of(cards))));
            row.amounts([led, strayed].map(|cards| 4 * (32 - of(cards).leading_zeros() as i32)));
        }
    }
    evidence
}

fn conduct(view: &View<'_, Barbu>) -> [Conduct; SEATS] {
    let (mut all, mut laid) = ([Conduct::default(); SEATS], CardSet::EMPTY);
    // The suit led and the winning card.
    let mut trick = None::<(Suit, Card)>;
    for (seat, action) in view.history() {
        let Action::Play(card) = action else { continue };
        let (conduct, above) = (&mut all[seat.index()], CardSet::of_suit(card.suit()).above(card));
        match (view.rows(), &mut trick) {
            (Some(rows), _) => {
                let ends = CardSet::from_bits(laid.bits() << 1 | laid.bits() >> 1);
                let left = (ends | CardSet::of_rank(rows.start())) - laid.with(card);
                (conduct.spared, conduct.skipped) =
                    (conduct.spared | conduct.skipped & left, conduct.skipped | left);
            }
            (None, None) => (conduct.led, trick) = (conduct.led.with(card), Some((card.suit(), card))),
            (None, Some((led, top))) => {
                let wins =
                    if card.suit() == top.suit() { card > *top } else { view.trump() == Some(card.suit()) };
                if card.suit() != *led {
                    conduct.strayed |= card.into();
                }
                if wins || card.suit() != top.suit() {
                    conduct.spared |= above;
                } else {
                    conduct.skipped |= above - above.above(*top);
                }
                *top = if wins { card } else { *top };
            }
        }
        (conduct.played, laid) = (conduct.played.with(card), laid.with(card));
        trick = trick.filter(|_| laid.len() % SEATS != 0);
    }
    all
}
