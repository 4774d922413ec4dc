//! What the auction and the cards played say of the unseen ones.

use oudler_engine::tarot::{Action, Card, CardSet, Phase, Tarot};
use oudler_engine::{Element, Seat, View};

use super::table::{seated, write_stage};
use crate::neural::encoding::{Beliefs, Evidence};
use crate::neural::inputs::Row;

/// The holders are the four other seats and the cards face down. The trumps are read as two suits.
pub(super) const BELIEF: Beliefs = Beliefs::new(
    3,
    &[(0, 0x3FFF), (16, 0x3FFF), (32, 0x3FFF), (48, 0x3FFF), (64, 0x7FF), (75, 0x7FF)],
    5,
    [72, 88],
);

/// What one seat did.
#[derive(Clone, Copy, Default)]
struct Conduct {
    /// 0 for a pass, and 1 to 4 for a contract.
    bid: Option<usize>,
    played: CardSet,
    led: CardSet,
    /// Cards played off the suit led, and points given to the trick of a seat that is known to attack.
    strayed: CardSet,
    given: CardSet,
    /// The cards that would have won a trick in which it followed suit below them.
    withheld: CardSet,
}

pub(super) fn evidence(view: &View<'_, Tarot>) -> Evidence {
    let (me, seats, conduct) = (view.seat(), view.seats(), conduct(view));
    let others = [1, 2, 3, 4].map(|slot| seated(me, slot, seats));
    let pile = |slot: usize| others.get(slot).map_or(Some(Seat::MAX), |seat| seat.map(Seat::index));
    let mut evidence = Evidence::new(std::array::from_fn(pile));
    for (played, seat) in evidence.played.iter_mut().zip(others) {
        *played = seat.map_or(0, |seat| conduct[seat.index()].played.bits());
    }

    let takes = |seat| view.bid().is_some_and(|(taker, _)| taker == seat);
    let mut row = Row(&mut evidence.position[..BELIEF.evidence[0]]);
    write_stage(&mut row, view);
    row.flags([Phase::Bid, Phase::Call, Phase::Discard].map(|phase| view.phase() == phase));
    row.flags([takes(me), view.is_known_attacker(me), view.called().is_none() && view.phase() > Phase::Call]);
    for seat in others {
        row.block(12, seat, |row, seat| {
            row.one_hot::<5>(conduct[seat.index()].bid);
            row.one_hot::<3>(view.poignee(seat).map(|poignee| poignee as usize));
            row.flags([takes(seat), view.is_known_attacker(seat), conduct[seat.index()].played.is_empty()]);
            row.amounts([12 * seat.steps_from(view.setup().first(), seats) as i32]);
        });
    }

    for (index, (bytes, &(first, bits))) in evidence.suits.iter_mut().zip(BELIEF.suits).enumerate() {
        let (mut row, of) =
            (Row(&mut bytes[..BELIEF.evidence[1]]), |cards: CardSet| (cards.bits() >> first) as u32 & bits);
        let amount = |cards| 16 * of(cards).count_ones() as i32;
        row.one_hot::<3>(Some(index.saturating_sub(3)));
        row.amounts([
            amount(view.called().into_iter().collect()) * 2,
            amount(view.chien()),
            amount(view.discard()),
        ]);
        for seat in others {
            row.block(20, seat, |row, seat| {
                let Conduct { played, led, strayed, given, withheld, .. } = conduct[seat.index()];
                row.bits::<14>(of(withheld));
                row.amounts([amount(played), amount(led), amount(strayed), amount(given)]);
                row.amounts([led, strayed].map(|cards| 4 * (32 - of(cards).leading_zeros() as i32)));
            });
        }
    }
    evidence
}

fn conduct(view: &View<'_, Tarot>) -> [Conduct; Seat::MAX] {
    let suit_of = |card: Card| card.suit().map_or(CardSet::TRUMPS, CardSet::of_suit);
    let (mut all, mut attackers) =
        ([Conduct::default(); Seat::MAX], view.bid().map_or(0, |(taker, _)| 1 << taker.index()));
    // The suit led, and the winning card with its seat.
    let (mut trick, mut count) = (None::<(CardSet, Card, Seat)>, 0);
    for (seat, action) in view.history() {
        let conduct = &mut all[seat.index()];
        match action {
            Action::Pass => conduct.bid = Some(0),
            Action::Bid(contract) => conduct.bid = Some(1 + contract as usize),
            Action::Play(card) => {
                conduct.played |= card.into();
                attackers |= u32::from(view.called() == Some(card)) << seat.index();
                match &mut trick {
                    _ if card == Card::EXCUSE => {}
                    None => {
                        (conduct.led, trick) = (conduct.led.with(card), Some((suit_of(card), card, seat)))
                    }
                    Some((led, top, winner)) => {
                        if !led.contains(card) {
                            conduct.strayed |= card.into();
                        }
                        if (card.is_trump() || led.contains(card)) && card.index() > top.index() {
                            (*top, *winner) = (card, seat);
                        } else if led.contains(card) && !top.is_trump() {
                            conduct.withheld |= led.above(*top);
                        }
                        if card.half_points() > 1 && *winner != seat && attackers >> winner.index() & 1 == 1 {
                            conduct.given |= card.into();
                        }
                    }
                }
                count += 1;
                trick = trick.filter(|_| count % view.seats() != 0);
            }
            _ => {}
        }
    }
    all
}
