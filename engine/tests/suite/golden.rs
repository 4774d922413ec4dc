//! What must never change, because seeds and stored runs rest on it. The numbers come from a separate
//! implementation of xoshiro256++ and SipHash-1-3.

use oudler_engine::{Action, Dice, Game, Seat, Streams, barbu, tarot};

#[test]
fn dice() {
    let mut dice = Dice::new(1);
    assert_eq!([dice.next_u64(), dice.next_u64()], [14_971_601_782_005_023_387, 13_781_649_495_232_077_965]);
    assert_eq!(dice.next_u32(), 430_144_855);
    assert_eq!([78; 5].map(|bound| dice.below(bound)), [58, 14, 46, 76, 40]);
    assert_eq!(dice.unit(), 0.096_601_825_917_969_4);
}

#[test]
fn shuffle() {
    let mut items = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    Dice::new(2).shuffle(&mut items);
    assert_eq!(items, [8, 0, 9, 1, 3, 6, 2, 5, 4, 7]);
}

#[test]
fn streams() {
    let streams = Streams::new(1, 7);
    assert_eq!(streams.cards().next_u64(), 18_069_304_341_433_574_368);
    assert_eq!(streams.decision(Seat::new(0), 0), 6_300_978_634_946_701);
    assert_eq!(streams.decision(Seat::new(3), 41), 3_190_121_967_430_491);
}

#[test]
fn dealt_hands() {
    let (dice, dealer) = (|| Streams::new(1, 7).cards(), Seat::new(0));
    let tarot = tarot::Tarot::deal(tarot::Setup::new(tarot::Variant::FOUR, dealer).unwrap(), &mut dice());
    assert_eq!(tarot.hand(dealer).to_string(), "S5 S8 SQ H1 H2 H5 H9 H10 D4 D7 DJ C1 C4 C5 T4 T5 T12 EX");
    let barbu =
        barbu::Barbu::deal(barbu::Setup::opening(barbu::Variant::Short, dealer).unwrap(), &mut dice());
    assert_eq!(barbu.hand(Seat::new(3)).to_string(), "S10 HK HA D9 DK C9 CQ CA");
}

/// Checks that the `runs` of consecutive codes, each a first code, a prefix and words, are all there are.
fn assert_codes<A: Action>(runs: &[(u8, &str, &str)]) {
    let spelled = |&(first, prefix, words): &(u8, &str, &str)| {
        words
            .split(' ')
            .zip(first..)
            .map(|(word, code)| (code, format!("{prefix}{word}")))
            .collect::<Vec<_>>()
    };
    let mut expected: Vec<_> = runs.iter().flat_map(spelled).collect();
    expected.sort();
    assert_eq!(A::all().map(|action| (action.code(), action.to_string())).collect::<Vec<_>>(), expected);
    for (code, text) in expected {
        assert_eq!(text.parse().ok(), A::from_code(code));
    }
}

#[test]
fn tarot_action_codes() {
    let (ranks, courts) = ("1 2 3 4 5 6 7 8 9 10 J C Q K", "J C Q K");
    let trumps = "T1 T2 T3 T4 T5 T6 T7 T8 T9 T10 T11 T12 T13 T14 T15 T16 T17 T18 T19 T20 T21 EX";
    assert_codes::<tarot::Action>(&[
        (0, "S", ranks),
        (16, "H", ranks),
        (32, "D", ranks),
        (48, "C", ranks),
        (64, "", trumps),
        (86, "poignee:", "simple double triple"),
        (89, "", "pass petite garde garde-sans garde-contre chelem no-chelem"),
        (96, "show:", trumps),
        (128, "discard:S", ranks),
        (144, "discard:H", ranks),
        (160, "discard:D", ranks),
        (176, "discard:C", ranks),
        (192, "discard:", trumps),
        (216, "call:S", courts),
        (220, "call:H", courts),
        (224, "call:D", courts),
        (228, "call:C", courts),
        (232, "", "no-call discard:?"),
    ]);
}

#[test]
fn barbu_action_codes() {
    let ranks = "2 3 4 5 6 7 8 9 10 J Q K A";
    assert_codes::<barbu::Action>(&[
        (0, "S", ranks),
        (16, "H", ranks),
        (32, "D", ranks),
        (48, "C", ranks),
        (64, "", "pass stop"),
        (66, "rank:", ranks),
        (79, "contract:", "no-tricks no-hearts no-queens barbu last-two salad suite trumps dominoes"),
        (88, "trump:", "S H D C"),
        (92, "double:", "0 1 2 3"),
        (97, "redouble:", "0 1 2 3"),
        (102, "", "done"),
    ]);
}
