//! A whole deal between two tricks, and the terms of its score.
//!
//! The terms are 1 if the contract is made and −1 if not, the margin, 1 or −1 for the side that takes the petit
//! at the end, and 1 for a chelem by the attack. The contract and the bonuses turn them into points.

use oudler_engine::tarot::{Card, CardSet, Poignee, Rules, Tarot};
use oudler_engine::{BySeat, Game, Seat};

use super::table::{COURTS, Count, EXCUSE, PETIT, TRUMPS, seated, trumps, write_stage};
use crate::neural::encoding::Forecast;
use crate::neural::inputs::{Batch, Part, Task, len, ranks};
use crate::search::shares;

pub(super) const PART: Part = Part {
    index: 2,
    name: "value",
    task: Task::Value,
    position: 192,
    suits: 4,
    suit: 76,
    candidate: 4,
    outputs: 4,
};

/// What an answer of 1 stands for in each term. Each is worth about as many points.
const UNITS: Forecast = [1.0, 20.0, 2.0, 0.5];

#[inline(always)]
fn count(deal: &Tarot) -> Count {
    Count::new(deal.public(), deal.aside(), |seat| Some((deal.is_attacker(seat), deal.hand(seat))))
}

#[inline(always)]
pub(super) fn encode(deal: &Tarot, batch: &mut Batch) {
    let public = deal.public();
    let taker = public.bid().map_or(Seat::default(), |(taker, _)| taker);
    let seats: [_; 5] = std::array::from_fn(|slot| seated(taker, slot, deal.seats()));
    let live = CardSet::DECK - public.played() - deal.aside();
    let (live_trumps, called) = (trumps(live) & TRUMPS, public.called().into_iter().collect::<CardSet>());

    let mut row = PART.position(batch);
    write_stage(&mut row, public);
    count(deal).write(&mut row);
    row.flags([called.intersects(live - public.chien()), live.contains(Card::PETIT)]);
    row.amounts([4 * len(live_trumps), 16 * len(trumps(deal.aside()))]);
    let longest = seats[1..].iter().flatten().map(|&seat| len(trumps(deal.hand(seat)) & TRUMPS)).max();
    row.amounts([48 + 8 * (len(trumps(deal.hand(taker)) & TRUMPS) - longest.unwrap_or(0))]);
    for seat in seats {
        row.block(
            29,
            seat,
            #[inline(always)]
            |row, seat| {
                let (hand, held) = (deal.hand(seat), trumps(deal.hand(seat)));
                row.flags([
                    deal.is_attacker(seat),
                    !deal.is_attacker(seat),
                    public.trick().leader() == seat,
                    held & PETIT != 0,
                    held & EXCUSE != 0,
                    public.facts(seat).possible_trumps().get() as u32 & live_trumps == 0,
                ]);
                row.count::<9>(len(held & TRUMPS), 6);
                row.highest::<10>(held, live_trumps);
                row.amounts([
                    12 * len(oudler_engine::lanes::extract(held, live_trumps) >> (len(live_trumps) / 2)),
                    4 * (hand & CardSet::PLAIN).len() as i32,
                    8 * len(held & trumps(public.shown(seat) | public.chien())),
                ]);
            },
        );
    }

    for suit in 0..4 {
        let (mut row, live) = (PART.suit(batch), ranks(live.bits(), suit));
        let (aside, called) = (ranks(deal.aside().bits(), suit), ranks(called.bits(), suit));
        row.amounts([5 * len(live), 16 * len(aside)]);
        row.flags([
            called != 0,
            called & live != 0,
            ranks(public.played().bits(), suit) == 0,
            aside >> COURTS != 0,
        ]);
        for seat in seats {
            row.block(
                14,
                seat,
                #[inline(always)]
                |row, seat| {
                    let (held, facts) = (ranks(deal.hand(seat).bits(), suit), public.facts(seat));
                    row.count::<3>(len(held), 10);
                    row.bits::<4>(held >> COURTS);
                    row.highest::<3>(held, live);
                    row.flags([
                        held == 0 && trumps(deal.hand(seat)) & TRUMPS != 0,
                        facts.voids().has(1 << suit).anywhere(),
                        facts.suits_led().has(1 << suit).anywhere(),
                    ]);
                },
            );
        }
    }
    PART.candidate(batch, None);
}

/// The margin if the points and the oudlers that are still open were shared evenly. The value answers for the rest.
#[inline(always)]
fn even_margin(count: Count) -> f32 {
    let [most, least] = count.targets();
    (2 * count.half_points[1] + count.open() - most - least) as f32 / 4.0
}

#[inline(always)]
pub(super) fn forecast(deal: &Tarot, answers: &Forecast) -> Forecast {
    let (public, count) = (deal.public(), count(deal));
    let [made, margin, petit, chelem] = std::array::from_fn(|term| answers[term] * UNITS[term]);
    let (is_fft, mut seats) = (public.variant().rules() == Rules::Fft, Seat::all(deal.seats()));
    let petit_lives = is_fft && !(public.played() | deal.aside()).contains(Card::PETIT);
    let unbeaten = is_fft && seats.all(|seat| deal.is_attacker(seat) || public.won(seat).is_empty());
    [
        made.clamp(-1.0, 1.0),
        margin + even_margin(count),
        if petit_lives { petit.clamp(-1.0, 1.0) } else { 0.0 },
        if unbeaten { chelem.clamp(0.0, 1.0) } else { 0.0 },
    ]
}

pub(super) fn answers(deal: &Tarot, forecast: &Forecast) -> Forecast {
    let even = [0.0, even_margin(count(deal)), 0.0, 0.0];
    std::array::from_fn(|term| (forecast[term] - even[term]) / UNITS[term])
}

#[inline(always)]
pub(super) fn result(deal: &Tarot) -> Forecast {
    deal.outcome().map_or([0.0; 4], |outcome| {
        let chelem = deal.public().variant().rules() == Rules::Fft
            && outcome.tricks == deal.public().variant().hand_size();
        [if outcome.made() { 1 } else { -1 }, outcome.margin(), outcome.petit_au_bout.signum(), chelem.into()]
            .map(|term| term as f32)
    })
}

#[inline(always)]
pub(super) fn expected_scores(deal: &Tarot, &[made, margin, petit, chelem]: &Forecast) -> BySeat<f32> {
    let (public, variant, points) = (deal.public(), deal.public().variant(), deal.public().points());
    let Some((_, contract)) = public.bid() else { return BySeat::filled(deal.seats(), 0.0) };
    // Before the first card, an attacker is taken to show its largest poignée.
    let may_show = variant.rules() == Rules::Fft && public.played().is_empty();
    let largest = |seat| {
        let held = if may_show && deal.is_attacker(seat) { len(trumps(deal.hand(seat))) } else { 0 };
        Poignee::ALL.iter().copied().rfind(|poignee| poignee.size(variant) as i32 <= held)
    };
    let poignees: i32 = Seat::all(deal.seats())
        .filter_map(|seat| public.poignee(seat).or(largest(seat)))
        .map(|poignee| points.poignee(poignee))
        .sum();
    let [won, lost] = [true, false].map(|all| points.chelem(public.chelem_announced(), all) as f32);
    let stake = f32::from(points.base) * made + margin + f32::from(points.petit_au_bout) * petit;
    let value =
        stake * points.multiplier(contract) as f32 + poignees as f32 * made + ((won - lost) * chelem + lost);
    let (shares, miseres) = (shares(deal), deal.miseres());
    BySeat::from_fn(deal.seats(), |seat| shares[seat] as f32 * value + miseres[seat] as f32)
}
