//! Worked examples of the rules. Each Tarot score comes from a deal that is played to fit it.

use oudler_engine::tarot::{Action, Card, CardSet, Outcome, Rules, Setup, Tarot, Variant};
use oudler_engine::{Dice, Game, Seat, barbu};

use crate::subject::finish;

fn after<G: Game>(mut deal: G, actions: &str) -> G {
    actions.split_whitespace().for_each(|action| deal.play(action.parse().unwrap()).unwrap());
    deal
}

/// Four players, with seat 0 first. Each seat holds its `fixed` cards, and random ones for the rest.
fn dealt(rules: Rules, fixed: [&str; 4], chien: &str, dice: &mut Dice) -> Tarot {
    let mut hands = fixed.map(|hand| hand.parse::<CardSet>().unwrap());
    let mut rest = hands.iter().fold(CardSet::DECK - chien.parse().unwrap(), |rest, &hand| rest - hand);
    for hand in &mut hands {
        while hand.len() < 18 {
            *hand = hand.with(rest.choose(dice).unwrap());
            rest -= *hand;
        }
    }
    Tarot::from_hands(Setup::new(Variant::FOUR.with_rules(rules), Seat::new(3)).unwrap(), &hands).unwrap()
}

/// Seat 0's `contract`, played at random until its outcome `fits`. Every seat says the actions of
/// `eager` when it can, and keeps the petit for last.
fn find(fixed: [&str; 4], contract: &str, eager: &str, fits: impl Fn(&Outcome) -> bool) -> Outcome {
    let (mut dice, petit) = (Dice::new(1), Action::Play(Card::PETIT));
    let eager: Vec<Action> = eager.split(' ').map(|action| action.parse().unwrap()).collect();
    let attempt = |_| {
        let deal = Some(dealt(Rules::Fft, fixed, "", &mut dice)).filter(|deal| !deal.is_void())?;
        let mut deal = after(deal, &format!("{contract} pass pass pass"));
        while let Some(first) = deal.legal().first() {
            let wanted = eager.iter().copied().find(|&action| deal.legal().contains(action));
            deal.play(wanted.or(deal.legal().without(petit).choose(&mut dice)).unwrap_or(first)).unwrap();
        }
        deal.outcome()
    };
    (0..200_000).filter_map(attempt).find(fits).expect("a deal that fits")
}

const ANY: [&str; 4] = [""; 4];
const TEN_TRUMPS: &str = "T1 T3 T5 T7 T9 T11 T13 T15 T17 T19";
const SHOW: &str = "no-chelem poignee:simple";

/// The petit au bout, the poignées whoever won them, and the chelem.
fn bonuses(outcome: &Outcome) -> [i32; 3] {
    [outcome.petit_au_bout, outcome.poignees.abs(), outcome.chelem]
}

fn garde(half_points: i32, oudlers: usize) -> Outcome {
    find(ANY, "garde", "no-chelem", |o| {
        (o.half_points, o.oudlers, bonuses(o)) == (half_points, oudlers, [0; 3])
    })
}

#[test]
fn plain_gardes() {
    assert_eq!(*garde(2 * 47, 2).scores(), [186, -62, -62, -62]);
    assert_eq!(garde(2 * 42, 1).value(), -68);
    assert_eq!(garde(2 * 41, 2).value(), 50, "reaching the target exactly wins");
}

#[test]
fn a_half_point_is_rounded_away_from_the_target() {
    let mut outcome = garde(2 * 41, 2);
    for (half_points, margin) in [(81, -1), (83, 1)] {
        outcome.half_points = half_points;
        assert_eq!((outcome.made(), outcome.margin()), (margin > 0, margin));
    }
}

#[test]
fn poignees_and_petits_au_bout() {
    let (taker, defender) = ([TEN_TRUMPS, "", "", ""], ["", TEN_TRUMPS, "", ""]);
    let fits = |o: &Outcome| (o.half_points, o.oudlers, bonuses(o)) == (2 * 49, 2, [10, 20, 0]);
    assert_eq!(find(taker, "garde", SHOW, fits).value(), 106);
    let fits = |o: &Outcome| (o.margin(), bonuses(o)) == (4, [-10, 0, 0]);
    assert_eq!(find(["T21 EX", "T1", "", ""], "garde-sans", "no-chelem", fits).value(), 76);
    assert_eq!(find(taker, "petite", SHOW, |o| (o.margin(), bonuses(o)) == (-7, [10, 20, 0])).value(), -42);
    let defender = ["T21 T20 T18 EX SK HK DK CK", defender[1], "", ""];
    assert_eq!(find(defender, "garde", SHOW, |o| (o.margin(), bonuses(o)) == (11, [0, 20, 0])).value(), 92);
}

#[test]
fn an_announced_chelem_without_the_excuse() {
    let taker = "T1 T10 T11 T12 T13 T14 T15 T16 T17 T18 T19 T20 T21 SK SQ HK DK CK";
    let eager = "chelem poignee:simple T21 T20 T19 T18 T17 T16 T15 T14 T13 EX";
    let outcome = find([taker, "EX", "", ""], "garde", eager, |o| bonuses(o) == [10, 20, 400]);
    assert_eq!((outcome.half_points, outcome.value()), (2 * 87, 582));
}

const GARDE_HAND: &str = "T21 T19 T17 T15 T12 T9 T6 T4 T1 HK HQ H7 H3 CK C10 C9 C5 D2";

#[test]
fn the_taker_keeps_the_chien_less_the_discard() {
    let deal = dealt(Rules::Fft, [GARDE_HAND, "", "", ""], "DK HC T13 S8 D5 C2", &mut Dice::new(1));
    let said = "garde pass pass pass discard:S8 discard:D2 discard:D5 discard:C2 discard:C5 discard:H3";
    let kept = "T21 T19 T17 T15 T13 T12 T9 T6 T4 T1 HK HQ HC H7 CK C10 C9 DK";
    assert_eq!(after(deal, said).hand(Seat::new(0)), kept.parse().unwrap());
}

#[test]
fn the_basic_rules_have_no_petit_sec_and_no_bonuses() {
    let (mut dice, petit_sec) = (Dice::new(1), "T1 S1 S2 S3 S4 S5 S6 S7 S8 S9 S10 H1 H2 H3 H4 H5 H6 H7");
    let fixed = [petit_sec, "T2 T3 T4 T5 T6 T7 T8 T9 T10 T11", "", ""];
    assert_eq!(dealt(Rules::Fft, fixed, "", &mut dice).scores().as_deref(), Some(&[0; 4][..]));
    for _ in 0..500 {
        let deal = after(dealt(Rules::Basic, fixed, "", &mut dice), "pass garde pass pass");
        let outcome = finish(deal, &mut dice).outcome().unwrap();
        assert_eq!(outcome.value().abs(), 2 * (25 + outcome.margin().abs()));
    }
}

#[test]
fn barbu_tricks() {
    let hands = [
        "S8 H7 D7 D8 D9 D10 DJ DQ",
        "S10 H9 DK DA C7 C8 C9 C10",
        "S7 HQ CJ CQ CK CA S9 SQ",
        "SJ HK SK SA H8 H10 HJ HA",
    ];
    let setup = barbu::Setup::short(Seat::new(3), barbu::Contract::NoTricks).unwrap();
    let deal = barbu::Barbu::from_hands(setup, &hands.map(|hand| hand.parse().unwrap())).unwrap();
    assert_eq!(*after(deal, "S8 S10 S7 SJ").public().raw_scores(), [0, 0, 0, -10]);
    let salad = barbu::Contract::Salad.stakes(barbu::Variant::Short);
    assert_eq!(salad.of_trick("H7 H9 HQ HK".parse().unwrap(), 1), -200);
}

#[test]
fn classic_doubles() {
    let setup = barbu::Setup::opening(barbu::Variant::Classic, Seat::new(3)).unwrap();
    let said =
        "contract:no-queens double:0 double:2 double:3 done double:0 done done done done redouble:2 done";
    let mut dice = Dice::new(1);
    let mut deals = (0..10_000).map(|_| finish(after(barbu::Barbu::deal(setup, &mut dice), said), &mut dice));
    let deal = deals.find(|deal| *deal.public().raw_scores() == [-6, 0, -6, -12]).unwrap();
    assert_eq!(*deal.scores().unwrap(), [-12, 24, -12, -24]);
}

#[test]
fn a_poignee_half_shown_may_count_on_discarded_trumps() {
    let hand = "HK DK CK T1 T3 T4 T7 T8 T9 T10 T11 T13 T14 T16 T17 T20 T21 EX";
    let mut dice = Dice::new(1);
    let deal = dealt(Rules::Fft, [hand, "", "", ""], "SK T6 T12 T15 T18 T19", &mut dice);
    let discards = "discard:T13 discard:T16 discard:T7 discard:T6 discard:T17 discard:T15";
    let deal = after(deal, &format!("garde pass pass pass {discards} no-chelem poignee:triple show:T10"));
    let (view, mut sampler) = (deal.view_of(Seat::new(1)).unwrap(), oudler_engine::Sampler::default());
    let worlds = sampler.worlds(&view);
    assert!(worlds.count() > 0);
    for _ in 0..100 {
        finish(worlds.draw(&mut dice), &mut dice);
    }
}
