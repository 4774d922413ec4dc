//! The suite and dominoes on lanes. Hands are turned after each move so that place 0 is to move; a
//! seat that is out simply has nothing to lay.

use super::columns::{CardColumns, Hands, ZERO, credit};
use super::scribe::{IDLE, Scribe};
use crate::Game;
use crate::barbu::action::{PASS, STOP};
use crate::barbu::{Barbu, Contract, Phase, Policy, Rank, RowSight, SEATS, Variant};
use crate::lanes::{Isa, LaneDice, MAX_LANES, Suits, Word};

/// The points that each seat gains from here on.
#[inline(always)]
pub(super) fn play_out<I: Isa>(
    isa: I,
    policy: &mut impl Policy,
    variant: Variant,
    contract: Contract,
    deals: &[Barbu],
    mut dice: LaneDice<I>,
    mut scribe: Scribe<'_>,
) -> [Word<I>; SEATS] {
    let (prizes, needed) = (deals[0].public.prizes(), contract.seats_to_go_out());
    let (mut hands, mut laid) = ([CardColumns::EMPTY; SEATS], CardColumns::EMPTY);
    let (mut start, mut seat, mut again, mut out) = (ZERO, ZERO, ZERO, [SEATS as i32; MAX_LANES]);
    for (lane, deal) in (0..MAX_LANES).zip(deals) {
        let public = &deal.public;
        let (Phase::Play, Some(rows)) = (public.phase, public.rows()) else { continue };
        for (place, hand) in hands.iter_mut().enumerate() {
            hand.set(lane, deal.hand(public.turn.after(place, SEATS)));
        }
        laid.set(lane, rows.laid());
        (start[lane], seat[lane]) = (rows.start() as i32, public.turn.index() as i32);
        (again[lane], out[lane]) = (public.again.into(), public.seats_out() as i32);
    }
    let (mut hands, mut laid, start) = (Hands::load(isa, &hands), laid.load(isa), isa.load(&start));
    let (mut seat, mut may_stop, mut out) = (isa.load(&seat), isa.load(&again).some(), isa.load(&out));
    let openers = Suits::splat(isa, u64::MAX).of_ranks(start.bit());

    let mut gained = [isa.word(0); SEATS];
    // The bound only matters to a policy that never lays a legal card.
    for _ in 0..(SEATS + 1) * SEATS * variant.hand_size() {
        let live = out.lt(needed as i32);
        if !live.anywhere() {
            break;
        }
        let hand = hands.get(0);
        let legal = (hand & (laid.neighbours() | openers)).when(live);
        let index = policy.lay(&RowSight { variant, hand, legal, laid, start, may_stop }, dice.roll());
        let card = Suits::card(index) & legal;
        let (hand, lays) = (hand - card, card.some());
        if scribe.is_writing() {
            let otherwise = may_stop.select(i32::from(STOP), hand.some().select(i32::from(PASS), IDLE));
            scribe.write(lays.select(index, otherwise));
        }
        laid = laid | card;
        hands.set(0, hand);

        let goes_out = lays & hand.none();
        credit(&mut gained, seat, out.selector().pick(&prizes).when(goes_out));
        out += goes_out.then(1);
        may_stop =
            isa.flag(contract == Contract::Suite) & lays & !goes_out & (index & 15).is(Rank::Ace as i32);
        seat = may_stop.select(seat, (seat + 1) & 3);
        for words in &mut hands.0 {
            let old = *words;
            for (place, word) in words.iter_mut().enumerate() {
                *word = may_stop.select(old[place], old[(place + 1) % SEATS]);
            }
        }
    }
    for place in 0..SEATS {
        credit(&mut gained, (seat + place as i32) & 3, hands.get(place).some().then(prizes[needed]));
    }
    gained
}
