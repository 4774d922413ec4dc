//! The contracts with rows: the choice of a card, and a whole deal.

use oudler_engine::barbu::{Action, Barbu, CardSet, Public, Rank, SEATS};
use oudler_engine::{Game, Seat, View};

use super::table::{seated, write_terms};
use crate::neural::inputs::{Batch, Part, Row, Task, around, len, ranks};

pub(super) const POLICY: Part = Part {
    index: 3,
    name: "rows",
    task: Task::Policy,
    position: 72,
    suits: 4,
    suit: 52,
    candidate: 20,
    outputs: 1,
};
pub(super) const VALUE: Part = Part {
    index: 4,
    name: "rows-value",
    task: Task::Value,
    position: 76,
    suits: 4,
    suit: 104,
    candidate: 4,
    outputs: 4,
};

/// The cards that one end of a row still lacks, counted outward from bit 0, and those of them in one hand.
#[derive(Clone, Copy)]
pub(super) struct End {
    lacking: u32,
    held: u32,
}

impl End {
    /// The upper and the lower end of a suit, leaving out the card that opens it.
    #[inline(always)]
    pub(super) fn both(live: u32, held: u32, start: Rank) -> [Self; 2] {
        let [above, below] = around(start as u32);
        let end = |lacking: u32, held: u32| {
            let skip = lacking.trailing_zeros().min(31);
            Self { lacking: lacking >> skip, held: held >> skip }
        };
        [end(live & above, held & above), end((live & below).reverse_bits(), (held & below).reverse_bits())]
    }

    /// The other seats' cards that must be laid before the hand's last.
    #[inline(always)]
    pub(super) fn needs(self) -> i32 {
        32 - self.held.leading_zeros() as i32 - len(self.held)
    }

    /// Those that must wait for its first.
    #[inline(always)]
    pub(super) fn blocks(self) -> i32 {
        len(self.lacking & !self.held & self.held.wrapping_neg())
    }

    /// It as 11 inputs.
    #[inline(always)]
    fn write(self, row: &mut Row<'_>) {
        row.bits::<7>(self.held);
        row.amounts([10 * self.needs(), 10 * self.blocks(), 12 * len(self.held)]);
        row.flags([self.held > self.lacking >> 1]);
    }
}

#[inline(always)]
fn ends(public: &Public, hand: CardSet, suit: usize) -> [End; 2] {
    let (live, start) = (public.variant().deck() - public.played(), start(public));
    End::both(ranks(live.bits(), suit), ranks(hand.bits(), suit), start)
}

#[inline(always)]
fn start(public: &Public) -> Rank {
    public.rows().map_or(Rank::Two, |rows| rows.start())
}

#[inline(always)]
fn open(public: &Public) -> CardSet {
    public.rows().map_or(CardSet::EMPTY, |rows| rows.open() & public.variant().deck())
}

/// The terms, and how near each seat is to going out, as 54 inputs.
#[inline(always)]
fn write_race(row: &mut Row<'_>, public: &Public, seats: [Seat; SEATS], again: bool) {
    write_terms(row, public, seats);
    for seat in seats {
        row.count::<5>(public.hand_size(seat) as i32, 8);
    }
    row.count::<2>(seats.iter().filter(|&&seat| public.hand_size(seat) == 0).count() as i32, 16);
    row.amounts([8 * open(public).len() as i32]);
    row.flags([again]);
}

/// How free a hand is, as 5 inputs.
#[inline(always)]
fn write_hand(row: &mut Row<'_>, public: &Public, hand: CardSet) {
    let (mut needs, mut most) = (0, 0);
    for end in [0, 1, 2, 3].map(|suit| ends(public, hand, suit)).as_flattened() {
        (needs, most) = (needs + end.needs(), most.max(end.needs()));
    }
    row.count::<1>((hand & open(public)).len() as i32, 16);
    row.amounts([4 * needs, 12 * most, 24 * (hand & CardSet::of_rank(Rank::Ace)).len() as i32]);
}

#[inline(always)]
pub(super) fn encode_choice(view: &View<'_, Barbu>, actions: &[Action], batch: &mut Batch) {
    let (seats, hand, open) = (seated(view.seat()), view.hand(), open(view));
    let unseen = view.variant().deck() - view.played() - hand;
    let mut row = POLICY.position(batch);
    write_race(&mut row, view, seats, view.legal().contains(Action::Stop));
    write_hand(&mut row, view, hand);
    for &seat in &seats[1..] {
        row.count::<1>(((open & unseen) - view.barred(seat)).len() as i32, 12);
        row.amounts([8 * (unseen & view.barred(seat)).len() as i32]);
        row.flags([view.hand_size(seat) < hand.len()]);
    }

    for suit in 0..4 {
        let (mut row, of) = (POLICY.suit(batch), |cards: CardSet| ranks(cards.bits(), suit));
        let opener = 1 << start(view) as u32;
        row.flags([of(hand) & opener != 0, of(unseen) & opener != 0, of(hand) >> Rank::Ace as u32 != 0]);
        for (end, side) in ends(view, hand, suit).into_iter().zip(around(start(view) as u32)) {
            end.write(&mut row);
            row.count::<7>(len(end.lacking), 8);
            let next = of(open & unseen) & (side | opener);
            row.flags([next != 0]);
            row.flags([1, 2, 3].map(|slot| next & of(view.barred(seats[slot])) != 0));
        }
    }

    for &action in actions {
        let card = if let Action::Play(card) = action { Some(card) } else { None };
        let mut row = POLICY.candidate(batch, card.map(|card| card.suit() as usize));
        row.flags([card.is_none()]);
        row.block(19, card, |row, card| {
            let (suit, rank) = (card.suit() as usize, card.rank());
            let [up, down] = End::both(ranks((unseen | hand).bits(), suit), ranks(hand.bits(), suit), rank);
            row.flags([rank > start(view), rank < start(view), rank == start(view), rank == Rank::Ace]);
            for (end, is_freed) in [(up, rank >= start(view)), (down, rank <= start(view))] {
                row.block(7, is_freed.then_some(end), |row, end| {
                    row.bits::<2>(end.held);
                    row.amounts([10 * end.needs(), 12 * len(end.held), 10 * len(end.lacking & !end.held)]);
                    row.amounts([10 * len(end.lacking & !end.held & end.held.wrapping_sub(1))]);
                    row.flags([end.held == 0 && end.lacking != 0]);
                });
            }
        });
    }
}

#[inline(always)]
pub(super) fn encode_deal(deal: &Barbu, batch: &mut Batch) {
    let (public, seats) = (deal.public(), seated(deal.to_move().unwrap_or_default()));
    let mut row = VALUE.position(batch);
    write_race(&mut row, public, seats, deal.legal().contains(Action::Stop));
    for seat in seats {
        write_hand(&mut row, public, deal.hand(seat));
    }
    for suit in 0..4 {
        let mut row = VALUE.suit(batch);
        for seat in seats {
            let held = ranks(deal.hand(seat).bits(), suit);
            row.flags([held >> start(public) as u32 & 1 == 1, held >> Rank::Ace as u32 != 0]);
            for end in ends(public, deal.hand(seat), suit) {
                end.write(&mut row);
            }
        }
        for end in ends(public, CardSet::EMPTY, suit) {
            row.count::<2>(len(end.lacking), 8);
        }
        row.flags([ranks(public.played().bits(), suit) != 0]);
    }
    VALUE.candidate(batch, None);
}
