//! The trick contracts on lanes. Hands are turned after each trick so that place 0 leads, and a deal
//! that stopped in mid-trick replays that trick's cards first.

use super::columns::{CardColumns, Hands, ZERO, credit};
use super::scribe::{IDLE, Scribe};
use crate::barbu::{Barbu, Card, Contract, Facts, Phase, Policy, Rank, SEATS, Stakes, TrickSight, Variant};
use crate::lanes::{Isa, LaneDice, MAX_LANES, Suits, Word, rotate};
use crate::{Game, Suit};

const HEARTS: usize = Suit::Hearts as usize;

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
    let (mut hands, mut facts, mut script) = ([CardColumns::EMPTY; SEATS], [ZERO; SEATS], [ZERO; SEATS]);
    let (mut trump, mut tricks_left) = (ZERO, ZERO);
    for (lane, deal) in (0..MAX_LANES).zip(deals).filter(|(_, deal)| deal.public.phase == Phase::Play) {
        let (public, trick) = (&deal.public, deal.public.trick());
        for place in 0..SEATS {
            let seat = trick.leader().after(place, SEATS);
            hands[place].set(lane, deal.hand(seat));
            facts[place][lane] = public.facts(seat);
            script[place][lane] = trick.cards().get(place).map_or(-1, |card| card.0.into());
        }
        trump[lane] = public.trump().map_or(4, |suit| suit as i32);
        tricks_left[lane] = public.hand_size(public.turn) as i32;
    }
    let mut hands = Hands::load(isa, &hands);
    let mut facts = [isa.load(&facts[0]), isa.load(&facts[1]), isa.load(&facts[2]), isa.load(&facts[3])];
    let (trump, mut tricks_left) = (isa.load(&trump), isa.load(&tricks_left));
    let mut unplayed = hands.get(0) | hands.get(1) | hands.get(2) | hands.get(3);
    let (stakes, has_trumps, guards_hearts) =
        (deals[0].public.stakes(contract), contract == Contract::Trumps, contract.guards_hearts(variant));

    let (zero, nothing) = (isa.word(0), Suits::splat(isa, 0));
    let (mut gained, mut resumed) = ([zero; SEATS], true);
    while tricks_left.gt(0).anywhere() {
        let (mut trick, mut led, mut suit_led, mut top) = (nothing, zero, nothing, zero);
        let (mut winner, mut winner_facts) = (zero, facts[0]);
        // The trumps that would win.
        let mut over = Suits::whole(trump);
        for place in 0..SEATS {
            let (hand, die) = (hands.get(place), dice.roll());
            let legal = match place {
                0 if guards_hearts => (hand - Suits::whole(isa.word(HEARTS as i32))).or(hand),
                0 => hand,
                _ if has_trumps => {
                    (hand & over).when(led.is(trump)).or(hand & suit_led).or(hand & over).or(hand)
                }
                _ => (hand & suit_led).or(hand),
            };
            let mut index = if resumed { isa.load(&script[place]) } else { isa.word(-1) };
            if !resumed || index.lt(0).anywhere() {
                let seats = &[Facts(facts[0]), Facts(facts[1]), Facts(facts[2]), Facts(facts[3])];
                let (unseen, winner) = (unplayed - hand, Facts(winner_facts));
                let sight = TrickSight {
                    variant,
                    contract,
                    place,
                    seats,
                    hand,
                    legal,
                    unseen,
                    trick,
                    trump,
                    led,
                    top,
                    winner,
                    tricks_left,
                };
                let (is_open, chosen) = (index.lt(0), policy.play(&sight, die));
                if scribe.is_writing() {
                    scribe.write(is_open.select(chosen, IDLE));
                }
                index = is_open.select(chosen, index);
            }
            let (card, suit) = (Suits::card(index), index >> 4);
            hands.set(place, hand - card);
            (unplayed, trick) = (unplayed - card, trick | card);

            let mut wins = suit.is(top >> 4) & index.gt(top);
            if place == 0 {
                (led, suit_led, wins) = (suit, Suits::whole(suit), isa.flag(true));
                facts[0] |= (isa.flag(guards_hearts) & suit.is(HEARTS as i32)).then(15 ^ 1 << HEARTS);
            }
            let strays = !suit.is(led);
            facts[place] |= led.bit().when(strays);
            if has_trumps {
                let (trumps, trumped) = (suit.is(trump), (top >> 4).is(trump) & isa.flag(place > 0));
                facts[place] |= trump.bit().when(strays & !trumps & !trumped);
                wins |= trumps & !trumped;
                let above = isa.word(-2) << index;
                over = (over & Suits([above; 2])).when_else(trumps, over);
            }
            (top, winner) = (wins.select(index, top), wins.select(place as i32, winner));
            winner_facts = wins.select(facts[place], winner_facts);
        }
        credit(
            &mut gained,
            Facts(winner_facts).seat(),
            worth(&stakes, trick, tricks_left).when(tricks_left.gt(0)),
        );
        tricks_left -= 1;
        if contract == Contract::Barbu {
            tricks_left = tricks_left.when(!trick.ranks(HEARTS).has(1 << Card::BARBU.rank() as u8));
        }
        rotate(&mut hands.0[0], winner);
        rotate(&mut hands.0[1], winner);
        rotate(&mut facts, winner);
        resumed = false;
    }
    gained
}

#[inline(always)]
fn worth<I: Isa>(stakes: &Stakes, trick: Suits<I>, tricks_left: Word<I>) -> Word<I> {
    let hearts = trick.ranks(HEARTS);
    hearts.count() * stakes.heart
        + hearts.has(1 << Rank::Ace as u8).then(stakes.ace_of_hearts)
        + hearts.has(1 << Rank::King as u8).then(stakes.barbu)
        + trick.of_ranks(1 << Rank::Queen as u8).count() * stakes.queen
        + tricks_left.is(2).then(stakes.last_but_one)
        + tricks_left.is(1).then(stakes.last)
        + stakes.trick
}
