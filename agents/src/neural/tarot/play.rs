//! The choice of a card, or of a poignée.

use oudler_engine::tarot::{Action, Card, CardSet, Tarot};
use oudler_engine::{Element, Seat, View};

use super::table::{COURTS, Count, EXCUSE, PETIT, TRUMPS, TWENTY_ONE, seated, trumps, write_stage};
use crate::neural::inputs::{Batch, Part, Row, Task, around, len, ranks, run};

pub(super) const PART: Part = Part {
    index: 1,
    name: "play",
    task: Task::Policy,
    position: 180,
    suits: 4,
    suit: 52,
    candidate: 36,
    outputs: 1,
};

/// What the seat to move knows of another. Sets of suits are bits 0 to 3.
#[derive(Clone, Copy, Default)]
struct Other {
    seat: Seat,
    takes: bool,
    /// `None` while it may be the partner.
    is_ally: Option<bool>,
    /// Whether it has yet to play to this trick.
    is_behind: bool,
    /// The unseen trumps that it may hold, and those that it must.
    may: u32,
    must: u32,
    voids: u32,
    led: u32,
}

struct Reading<'a, 'b> {
    view: &'a View<'b, Tarot>,
    discard: CardSet,
    unseen: CardSet,
    attacks: bool,
    others: [Option<Other>; 4],
    /// The suit to follow, with 4 for trumps.
    led: Option<usize>,
    /// The trumps that would take the lead.
    over: u32,
    /// The trumps that the seats behind may hold, and the suits that they will ruff: foes first, and then allies.
    trumps_behind: [u32; 2],
    ruffs_behind: [u32; 2],
}

#[inline(always)]
pub(super) fn encode(view: &View<'_, Tarot>, actions: &[Action], batch: &mut Batch) {
    let reading = Reading::new(view);
    reading.write_position(&mut PART.position(batch));
    for suit in 0..4 {
        reading.write_suit(&mut PART.suit(batch), suit);
    }
    for &action in actions {
        let card = if let Action::Play(card) = action { Some(card) } else { None };
        let mut row = PART.candidate(batch, card.and_then(Card::suit).map(|suit| suit as usize));
        row.one_hot::<3>(if let Action::Poignee(size) = action { Some(size as usize) } else { None });
        row.flags([card == Some(Card::EXCUSE)]);
        row.block(
            32,
            card.filter(|&card| card != Card::EXCUSE),
            #[inline(always)]
            |row, card| reading.write_card(row, card),
        );
    }
}

impl<'a, 'b> Reading<'a, 'b> {
    #[inline(always)]
    fn new(view: &'a View<'b, Tarot>) -> Self {
        let (me, seats, trick, discard) = (view.seat(), view.seats(), view.trick(), view.discard());
        let unseen = CardSet::DECK - view.hand() - view.played() - discard;
        let attacks =
            view.is_known_attacker(me) || view.called().is_some_and(|card| view.hand().contains(card));
        let sought = view.called().filter(|&card| (unseen - view.chien()).contains(card));
        let sought = sought.map_or(0, |card| 1 << (card.index() / 16));
        let placed = Seat::all(seats).fold(trumps(view.chien()), |all, seat| all | trumps(view.shown(seat)));
        let top = trick.winning().map_or(0, |(_, card)| card.index().saturating_sub(63));
        let mut reading = Self {
            view,
            discard,
            unseen,
            attacks,
            others: [None; 4],
            led: trick.suit_led().lowest().map(|card| usize::from(card.index() / 16)),
            over: TRUMPS & !0 << top,
            trumps_behind: [0; 2],
            ruffs_behind: [0; 2],
        };
        for slot in 1..5 {
            let Some(seat) = seated(me, slot, seats) else { continue };
            let facts = view.facts(seat);
            let (takes, voids) = (facts.is_taker().anywhere(), facts.voids().get() as u32);
            let must =
                trumps(unseen) & (trumps(view.shown(seat)) | if takes { trumps(view.chien()) } else { 0 });
            let other = Other {
                seat,
                takes,
                is_ally: (takes || sought & !voids == 0).then_some(view.is_known_attacker(seat) == attacks),
                is_behind: seat.steps_from(trick.leader(), seats) > trick.cards().len(),
                may: facts.possible_trumps().get() as u32 & trumps(unseen) & (must | !placed),
                must,
                voids,
                led: facts.suits_led().get() as u32,
            };
            if other.is_behind && other.may != 0 {
                let side = usize::from(other.is_ally == Some(true));
                reading.trumps_behind[side] |= other.may;
                reading.ruffs_behind[side] |= voids;
            }
            reading.others[slot - 1] = Some(other);
        }
        reading
    }

    #[inline(always)]
    fn write_position(&self, row: &mut Row<'_>) {
        let (view, trick) = (self.view, self.view.trick());
        let (me, mine, out) = (view.seat(), trumps(view.hand()), trumps(self.unseen));
        let takes = view.facts(me).is_taker().anywhere();
        let (mut sides, mut suspects) = ([None; Seat::MAX], 0);
        sides[me.index()] = Some((self.attacks, view.hand()));
        for other in self.others.iter().flatten() {
            let held = CardSet::from_bits(u128::from(other.must) << 64);
            sides[other.seat.index()] = other.is_ally.map(|is_ally| (is_ally == self.attacks, held));
            suspects += i32::from(other.is_ally.is_none());
        }
        write_stage(row, view);
        Count::new(view, self.discard, |seat| sides[seat.index()]).write(row);
        row.flags([takes, self.attacks && !takes, !self.attacks, suspects > 0]);

        let (pot, winner) = (trick.card_set(), trick.winning().map(|(seat, _)| seat));
        let winning_side =
            winner.and_then(|seat| sides[seat.index()]).map(|(attacks, _)| attacks == self.attacks);
        row.count::<4>(trick.cards().len() as i32, 8);
        row.flags([
            trick.cards().len() + 1 == view.seats(),
            self.led.is_none(),
            self.led == Some(4),
            self.over != TRUMPS,
            winning_side == Some(true),
            winning_side == Some(false),
            trumps(pot) & PETIT != 0,
            trumps(pot) & EXCUSE != 0,
        ]);
        row.amounts([4 * (pot - CardSet::EXCUSE).half_points()]);
        row.count::<2>(len(out & self.over), 4);
        row.count::<1>(len(mine & self.over), 6);
        for side in 0..2 {
            row.flags([self.trumps_behind[side] & self.over != 0]);
        }

        let live = (mine | out) & TRUMPS;
        row.count::<10>(len(mine & TRUMPS), 6);
        row.count::<8>(len(out & TRUMPS), 4);
        row.highest::<10>(mine, live);
        row.lowest::<3>(mine, live);
        for bit in [PETIT, TWENTY_ONE, EXCUSE] {
            row.flags([mine & bit != 0, out & bit != 0]);
        }
        let plain = view.hand() & CardSet::PLAIN;
        row.count::<3>(plain.len() as i32, 4);
        row.amounts([plain.half_points(), (self.unseen & CardSet::PLAIN).half_points() / 2]);
        row.amounts([32 + 8 * len(mine & TRUMPS) - 8 * len(out & TRUMPS) / (view.seats() as i32 - 1)]);

        let (led, master) =
            (self.led.map_or(0, |suit| 1 << suit), (out & TRUMPS).checked_ilog2().map_or(0, |top| 1 << top));
        for other in self.others {
            row.block(
                17,
                other,
                #[inline(always)]
                |row, other| {
                    row.flags([
                        other.takes,
                        other.is_ally == Some(true),
                        other.is_ally == Some(false),
                        other.is_behind,
                        winner == Some(other.seat),
                        other.may == 0,
                        other.may & master != 0,
                        other.may & self.over != 0,
                        other.may & PETIT != 0,
                        other.must & PETIT != 0,
                        other.must & master != 0,
                        other.is_behind && other.may != 0 && other.voids & led != 0,
                    ]);
                    let is_suspect = other.is_ally.is_none();
                    row.amounts([
                        4 * len(other.may),
                        8 * len(other.must),
                        16 * len(other.voids),
                        if is_suspect { 64 / suspects } else { 0 },
                        if is_suspect { 2 * view.won(other.seat).half_points() } else { 0 },
                    ]);
                },
            );
        }
    }

    #[inline(always)]
    fn write_suit(&self, row: &mut Row<'_>, suit: usize) {
        let (view, of) = (self.view, |cards: CardSet| ranks(cards.bits(), suit));
        let (mine, out, has) = (of(view.hand()), of(self.unseen), |suits: u32| suits >> suit & 1 == 1);
        let called = of(view.called().into_iter().collect());
        row.count::<6>(len(mine), 8);
        row.count::<8>(len(out), 5);
        row.bits::<4>(mine >> COURTS);
        row.bits::<4>(out >> COURTS);
        row.highest::<6>(mine, mine | out);
        let top = view.trick().winning().map_or(0, |(_, card)| of(card.into()));
        row.amounts([
            16 * len(of(self.discard)),
            16 * len(out & of(view.chien())),
            32 * len(out & of(view.chien()) >> COURTS << COURTS),
            if top == 0 { 0 } else { 32 - 24 * i32::from(out > top) },
        ]);
        row.flags([
            self.led == Some(suit),
            called != 0,
            called & out != 0,
            of(view.played() - view.trick().card_set()) == 0,
            has(view.facts(view.seat()).suits_led().get() as u32),
            has(view.facts(view.seat()).voids().get() as u32),
            has(self.ruffs_behind[0]),
            has(self.ruffs_behind[1]),
        ]);
        let mut taker = Other::default();
        for other in self.others {
            let other = other.unwrap_or_default();
            row.flags([has(other.voids), has(other.led)]);
            taker = if other.takes { other } else { taker };
        }
        row.flags([has(taker.voids), has(taker.led)]);
    }

    #[inline(always)]
    fn write_card(&self, row: &mut Row<'_>, card: Card) {
        let (view, is_trump) = (self.view, card.is_trump());
        let suit = usize::from(card.index() / 16).min(4);
        let (rank, of) =
            (u32::from(card.index()) - 16 * suit as u32, |cards: CardSet| ranks(cards.bits(), suit) & TRUMPS);
        let (mine, out, [above, below]) = (of(view.hand()), of(self.unseen), around(rank));
        let top = view.trick().winning().map_or(0, |(_, top)| top.index());
        let wins = self.led.is_none() || (is_trump || self.led == Some(suit)) && card.index() > top;
        let in_trick = of(view.trick().card_set());
        row.flags([
            is_trump,
            card == Card::PETIT,
            card == Card::TWENTY_ONE,
            view.called() == Some(card),
            self.led == Some(suit),
            self.led.is_some_and(|led| led != suit),
            wins,
            wins && self.trumps_behind[0] & if is_trump { above } else { TRUMPS } == 0,
            wins && !is_trump && out & above == 0 && self.ruffs_behind[0] >> suit & 1 == 0,
            is_trump && self.trumps_behind[1] & above != 0,
        ]);
        row.bits::<4>(if is_trump { 0 } else { 1 << rank >> COURTS });
        row.count::<4>(len(out & above), 5);
        row.count::<2>(len(out & below), 5);
        row.count::<2>(len(mine & above), 8);
        row.count::<2>(len(of(view.legal().cards()) & below), 8);
        row.amounts([6 * card.half_points(), 3 * rank as i32, 12 * run(rank, mine, out | in_trick)]);
        row.amounts([16 * len(out & below & !0 << if is_trump { 31 } else { COURTS })]);
    }
}
