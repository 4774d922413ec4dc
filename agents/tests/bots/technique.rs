//! Positions in which one play is plainly right. Each test gathers every such position from many
//! deals, so that it does not hang on one lucky example.

use oudler_agents::Spec;
use oudler_agents::tarot::reference_count;
use oudler_engine::barbu::{self, Barbu};
use oudler_engine::tarot::{Action, Card, CardSet, Contract, Phase, Setup, Tarot, Variant};
use oudler_engine::{Dice, Game, Kernel, Seat, Suit, View};

use crate::{bot, play, tarot_deal};

const EXAMPLE: &str = "T21 T19 T17 T15 T12 T9 T6 T4 T1 HK HQ H7 H3 CK C10 C9 C5 D2";

#[test]
fn the_reference_count_is_chaveys() {
    for (hand, count) in [
        ("T21 T19 T12 T6 T1 EX HK HC H10 H8 H1 DJ D8 CQ CC C7 S6 S4", 60),
        ("T20 T18 T14 T13 T9 T8 T6 HK H10 H5 H4 DK DQ C8 C7 S8 S7 S5", 34),
        (EXAMPLE, 59),
    ] {
        assert_eq!(reference_count(hand.parse().unwrap()), count);
    }
}

#[test]
fn rule_bids_on_the_example_hand_and_discards_to_a_void() {
    let (hand, chien): (CardSet, CardSet) = (EXAMPLE.parse().unwrap(), "DK HC T13 S8 D5 C2".parse().unwrap());
    let mut rest: Vec<_> = (CardSet::DECK - hand - chien).iter().collect();
    Dice::new(1).shuffle(&mut rest);
    let hands: Vec<CardSet> =
        [hand].into_iter().chain(rest.chunks(18).map(|hand| hand.iter().copied().collect())).collect();
    for (spec, bid) in [("rule", Contract::GardeSans), ("rule:bidding=reference", Contract::Garde)] {
        let mut deal = Tarot::from_hands(Setup::new(Variant::FOUR, Seat::new(3)).unwrap(), &hands).unwrap();
        let mut rule = bot::<Tarot>(Variant::FOUR, spec);
        assert_eq!(rule.act(&deal.view().unwrap(), 0).unwrap(), Action::Bid(bid), "{spec}");
        ["garde", "pass", "pass", "pass"]
            .iter()
            .for_each(|action| deal.play(action.parse().unwrap()).unwrap());
        while deal.public().phase() == Phase::Discard {
            deal.play(rule.act(&deal.view().unwrap(), 0).unwrap()).unwrap();
        }
        assert!(Suit::ALL.iter().any(|&suit| !deal.hand(Seat::new(0)).intersects(CardSet::of_suit(suit))));
    }
}

#[test]
fn rule_ducks_a_trick_that_holds_the_barbu() {
    let (mut rule, mut seen) = (bot::<Barbu>(barbu::Variant::Short, "rule"), 0);
    let setup = barbu::Setup::short(Seat::new(0), barbu::Contract::Barbu).unwrap();
    for seed in 0..2000 {
        for (deal, _) in
            play(Barbu::deal(setup, &mut Dice::new(seed)), &mut *bot(barbu::Variant::Short, "random")).0
        {
            let view = deal.view().unwrap();
            let wins = |action| {
                let mut next = deal;
                next.play(action).unwrap();
                next.public().trick().winning().map_or(next.public().trick().leader(), |(seat, _)| seat)
                    == view.seat()
            };
            if view.trick().cards().contains(&barbu::Card::BARBU)
                && view.legal().iter().any(wins)
                && !view.legal().iter().all(wins)
            {
                assert!(!wins(rule.act(&view, 0).unwrap()), "{view:?}");
                seen += 1;
            }
        }
    }
    assert!(seen > 200);
}

/// Asserts that `rule` and `best` play the card that `right` names, wherever it names one. A maxim has rare
/// exceptions, so `best` may play a card that a far deeper search also rates higher.
fn plays(right: impl Fn(&View<'_, Tarot>) -> Option<Card>) {
    let mut rule = bot::<Tarot>(Variant::FOUR, "rule");
    let moves = (0..3000).flat_map(|seed| play(tarot_deal(Variant::FOUR, seed), &mut *rule).0);
    let positions: Vec<_> = moves
        .filter(|(deal, _)| deal.public().phase() == Phase::Play && deal.legal().cards().len() > 1)
        .filter_map(|(deal, _)| {
            Some((deal, right(&deal.view()?).filter(|&card| deal.legal().cards().contains(card))?))
        })
        .collect();
    assert!(positions.len() >= 10, "only {} positions", positions.len());
    let deep = Spec::<Tarot>::parse(Variant::FOUR, "pimc:worlds=20000,steps=600,faith=1").unwrap();
    let (mut best, mut deep) = (bot::<Tarot>(Variant::FOUR, "best"), deep.search(Kernel::best()).unwrap());
    let mut exceptions = 0;
    for (deal, card) in &positions {
        let (view, right) = (deal.view().unwrap(), Action::Play(*card));
        let scene = format!("{} after {:?}", view.hand(), view.trick().cards());
        assert_eq!(rule.act(&view, 1).unwrap(), right, "rule holds {scene}");
        let played = best.act(&view, 1).unwrap();
        if played != right {
            let found = deep.search(&view, 2).unwrap();
            let value = |action| found.actions.iter().find(|it| it.action == action).unwrap().value;
            assert!(value(played) > value(right), "best plays {played} from {scene}");
            exceptions += 1;
        }
    }
    assert!(exceptions * 10 <= positions.len(), "{exceptions} exceptions in {}", positions.len());
}

/// Whether the seat is a defender, last to play to a trick that another defender has won.
fn completes_a_partners_trick(view: &View<'_, Tarot>) -> bool {
    let winner = view.trick().winning().filter(|_| view.trick().cards().len() == 3);
    winner.is_some_and(|(winner, _)| !view.is_known_attacker(winner) && !view.is_known_attacker(view.seat()))
}

#[test]
fn a_short_petit_is_saved() {
    plays(|view| {
        let short = (view.hand() & CardSet::TRUMPS).len() == 2 && view.tricks_left() > 8;
        let ruffs_last =
            view.trick().cards().len() == 3 && view.trick().cards().iter().all(|card| !card.is_trump());
        (short && (ruffs_last || completes_a_partners_trick(view))).then_some(Card::PETIT)
    });
}

#[test]
fn a_king_that_the_taker_would_ruff_goes_to_a_partners_trick() {
    plays(|view| {
        let (taker, _) = view.bid().filter(|_| completes_a_partners_trick(view) && view.tricks_left() > 3)?;
        // With a second court card to bank, the order of the two is open to argument.
        let courts: CardSet = view.legal().cards().iter().filter(|card| card.half_points() > 1).collect();
        let ruffs = view.barred(taker).includes(courts)
            && !view.barred(taker).includes(view.unseen() & CardSet::TRUMPS);
        let doomed = courts.len() == 1 && ruffs && !view.hand().contains(Card::EXCUSE);
        (courts & CardSet::KINGS).lowest().filter(|_| doomed)
    });
}

#[test]
fn the_excuse_is_not_kept_for_the_last_trick() {
    plays(|view| {
        let both_have_tricks = [true, false].map(|side| {
            Seat::all(4).any(|seat| view.is_known_attacker(seat) == side && !view.won(seat).is_empty())
        });
        (view.tricks_left() == 2
            && both_have_tricks == [true, true]
            && !view.hand().intersects(CardSet::OUDLERS - CardSet::EXCUSE))
        .then_some(Card::EXCUSE)
    });
}

#[test]
fn a_sure_chelem_is_bid_announced_and_made() {
    let hand: CardSet = "T21 T20 T19 T18 T17 T16 T15 T14 T13 T12 T11 T10 T9 EX SK HK DK CK".parse().unwrap();
    for (seed, spec) in (0..).zip(["rule", "pimc", "ismcts", "net", "best"].repeat(4)) {
        let mut rest: Vec<_> = (CardSet::DECK - hand).iter().collect();
        Dice::new(seed).shuffle(&mut rest);
        let others = rest.chunks(18).take(3).map(|hand| hand.iter().copied().collect());
        let hands: Vec<CardSet> = [hand].into_iter().chain(others).collect();
        let deal = Tarot::from_hands(Setup::new(Variant::FOUR, Seat::new(3)).unwrap(), &hands).unwrap();
        let (moves, end) = play(deal, &mut *bot(Variant::FOUR, spec));
        let own: Vec<_> =
            moves.iter().filter(|step| step.0.to_move() == Some(Seat::new(0))).map(|step| step.1).collect();
        if let [bid, announcement, .., last] = own[..] {
            let expected = [Action::Bid(Contract::GardeContre), Action::Chelem, Action::Play(Card::EXCUSE)];
            assert_eq!([bid, announcement, last], expected, "{spec}");
            assert!(end.scores().unwrap()[Seat::new(0)] > 2000, "{spec}");
        } else {
            assert!(
                hands.iter().any(|&hand| hand - CardSet::PLAIN == Card::PETIT.into()),
                "{spec} did not play"
            );
        }
    }
}

#[test]
fn five_player_best_passes_without_trumps_or_oudlers() {
    let (mut best, mut seen) = (bot::<Tarot>(Variant::FIVE, "best"), 0);
    for deal in (0..3000).map(|seed| tarot_deal(Variant::FIVE, seed)) {
        let feeble = |view: &View<'_, Tarot>| {
            !view.hand().intersects(CardSet::OUDLERS) && (view.hand() & CardSet::TRUMPS).len() <= 3
        };
        if let Some(view) = deal.view().filter(feeble) {
            assert_eq!(best.act(&view, 1).unwrap(), Action::Pass, "{}", view.hand());
            seen += 1;
        }
    }
    assert!(seen > 500);
}
