//! Hands and actions in every notation.

use oudler_engine::barbu::{self, Barbu};
use oudler_engine::tarot::{self, Tarot};
use oudler_engine::{Action, Dice, Seat, Set, Suit};
use oudler_records::faces::{face, suits};
use oudler_records::{Dialect, Fault, Lang, Notation, read_action, read_cards, read_contract, whole_pile};
use serde_json::Value;

use crate::common::assert_says;

fn hand<G: Notation>(text: &str, size: usize, lang: Lang) -> Result<Set<G::Card>, Fault> {
    let read = |dialect| whole_pile::<G>("the hand", (text, dialect), size, Set::from_bits(u128::MAX));
    let contrast = |a: &Set<_>, b: &Set<_>| Dialect::contrast::<G>(&Vec::from_iter(*a), &Vec::from_iter(*b));
    Dialect::choose::<G, _>(lang, text, read, contrast)
}

fn exact<G: Notation>(text: &str) -> Set<G::Card> {
    text.split(' ').map(|card| card.parse().ok().unwrap()).collect()
}

#[test]
fn no_sample_is_misread_and_none_is_refused_unless_it_may_be() {
    for line in include_str!("../hands.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (typed, meant) =
            (case["typed"].as_str().unwrap(), exact::<Tarot>(case["cards"].as_str().unwrap()));
        let listed = read_cards::<Tarot>(typed).map(|cards| cards.into_iter().collect());
        for read in [hand::<Tarot>(typed, 18, Lang::English), hand::<Tarot>(typed, 18, Lang::French), listed]
        {
            match read {
                Ok(cards) => assert_eq!(cards, meant, "{typed}"),
                Err(fault) => assert!(case["may_refuse"] == true, "{typed}: {fault}"),
            }
        }
    }
}

/// How a hand is laid out.
#[derive(Clone, Copy, Debug)]
enum Layout {
    /// Each suit's heading, then this after it, then its ranks with this between them; and this between suits.
    Headed(&'static str, &'static str, &'static str),
    /// The same with no heading for the trumps, which come first or have the last line.
    BareFirst,
    BareLast,
    /// Whole cards, with this between the rank and the suit.
    RankFirst(&'static str),
    SuitFirst,
}

const SIGNS: [&str; 5] = ["♠", "♥", "♦", "♣", "T"];
const FRENCH_SIGNS: [&str; 5] = ["♠", "♥", "♦", "♣", "A"];
const LETTERS: [&str; 5] = ["S", "H", "D", "C", "T"];
const FRENCH_LETTERS: [&str; 5] = ["P", "C", "K", "T", "A"];
const NAMES: [&str; 5] = ["spades", "hearts", "diamonds", "clubs", "trumps"];
const FRENCH_NAMES: [&str; 5] = ["pique", "cœur", "carreau", "trèfle", "atout"];
/// The king, the queen, the knight, the jack and the ace.
const RANKS: [&str; 5] = ["K", "Q", "C", "J", "A"];
const FRENCH_RANKS: [&str; 5] = ["R", "D", "C", "V", "As"];
const FRENCH_SHORT: [&str; 5] = ["R", "D", "C", "V", "1"];
const RANK_NAMES: [&str; 5] = ["king", "queen", "knight", "jack", "ace"];
const FRENCH_RANK_NAMES: [&str; 5] = ["roi", "dame", "cavalier", "valet", "as"];

fn written<G: Notation>(cards: Set<G::Card>, groups: [&str; 5], ranks: [&str; 5], layout: Layout) -> String {
    let parts = |card| {
        let (suit, rank) = G::suit_and_rank(card);
        let spelled = if rank == "1" { "A" } else { &rank };
        let named =
            RANKS.iter().position(|it| *it == spelled && suit.is_some()).map(|it| ranks[it].to_owned());
        (groups[suit.map_or(4, |suit: Suit| suit as usize)], named.unwrap_or(rank))
    };
    let card = |card| match (parts(card), layout) {
        ((_, rank), _) if rank == "EX" => rank,
        ((group, rank), Layout::RankFirst(link)) => format!("{rank}{link}{group}"),
        ((group, rank), _) => format!("{group}{rank}"),
    };
    let suit = |cards: Vec<G::Card>, after: &str, gap: &str, has_trump_heading: bool| {
        let (group, is_trumps) = (parts(cards[0]).0, G::suit_and_rank(cards[0]).0.is_none());
        let [after, gap] = [after, gap].map(|it| if it.is_empty() && is_trumps { " " } else { it });
        let ranks = cards.into_iter().map(|card| parts(card).1).collect::<Vec<_>>().join(gap);
        if is_trumps && !has_trump_heading { ranks } else { format!("{group}{after}{ranks}") }
    };
    let (mut all, bare): (Vec<_>, _) = (suits::<G>(cards).collect(), |cards| suit(cards, " ", " ", false));
    match layout {
        Layout::Headed(after, gap, between) => {
            Vec::from_iter(all.into_iter().map(|it| suit(it, after, gap, true))).join(between)
        }
        Layout::BareFirst => Vec::from_iter(all.into_iter().map(bare)).join(" "),
        Layout::BareLast => {
            all.rotate_left(1);
            Vec::from_iter(all.into_iter().map(bare)).join("\n")
        }
        _ => Vec::from_iter(all.concat().into_iter().map(card)).join(", "),
    }
}

fn hands_read_back<G: Notation>(setup: G::Setup) {
    use Layout::{BareFirst, BareLast, Headed, RankFirst, SuitFirst};
    let english = [
        (SIGNS, RANKS, Headed(" ", " ", "  ")),
        (SIGNS, RANKS, Headed("", "", " ")),
        (SIGNS, RANKS, SuitFirst),
        (SIGNS, RANKS, RankFirst("")),
        (SIGNS, RANKS, BareFirst),
        (LETTERS, RANKS, SuitFirst),
        (LETTERS, RANKS, Headed(": ", " ", " ")),
        (NAMES, RANKS, Headed(": ", ", ", "\n")),
        (NAMES, RANK_NAMES, RankFirst(" of ")),
    ];
    let french = [
        (SIGNS, FRENCH_RANKS, Headed(" ", " ", " / ")),
        (FRENCH_SIGNS, FRENCH_RANKS, Headed(" ", "-", "\n")),
        (FRENCH_SIGNS, FRENCH_SHORT, Headed(" ", "", " / ")),
        (FRENCH_SIGNS, FRENCH_SHORT, RankFirst("")),
        (SIGNS, FRENCH_RANKS, BareFirst),
        (SIGNS, FRENCH_RANKS, BareLast),
        (FRENCH_LETTERS, FRENCH_SHORT, RankFirst("")),
        (FRENCH_LETTERS, FRENCH_SHORT, SuitFirst),
        (FRENCH_LETTERS, FRENCH_RANKS, Headed(" : ", " ", " ")),
        (FRENCH_LETTERS, FRENCH_RANKS, Headed(" ", " ", "\n")),
        (FRENCH_NAMES, FRENCH_RANKS, Headed(" = ", " ", " ; ")),
        (FRENCH_NAMES, FRENCH_RANK_NAMES, RankFirst(" de ")),
    ];
    let notations =
        english.map(|it| (it, Lang::English)).into_iter().chain(french.map(|it| (it, Lang::French)));
    for ((groups, ranks, layout), lang) in notations {
        for seed in 0..40 {
            let cards = G::deal(setup, &mut Dice::new(seed)).hand(Seat::new(0));
            let text = written::<G>(cards, groups, ranks, layout);
            let text = if seed % 2 == 0 { text.to_lowercase() } else { text };
            assert_eq!(hand::<G>(&text, cards.len(), lang).map_err(|it| it.to_string()), Ok(cards), "{text}");
            let unasked = hand::<G>(&text, cards.len(), Lang::English);
            assert!(
                unasked
                    .as_ref()
                    .map_or_else(|it| it.to_string().contains("in French"), |read| *read == cards),
                "{text}: {unasked:?}"
            );
        }
    }
}

#[test]
fn random_hands_read_back_from_each_notation() {
    for variant in [tarot::Variant::THREE, tarot::Variant::FOUR, tarot::Variant::FIVE] {
        hands_read_back::<Tarot>(tarot::Setup::new(variant, Seat::new(0)).unwrap());
    }
    for &variant in barbu::Variant::ALL {
        hands_read_back::<Barbu>(barbu::Setup::opening(variant, Seat::new(0)).unwrap());
    }
}

#[test]
fn the_bridge_form_is_read_with_its_voids() {
    for (text, cards) in [
        ("AKJ94.832.A7.Q98", "SA SK SJ S9 S4 H8 H3 H2 DA D7 CQ C9 C8"),
        ("AKJ94 832 A7 Q98", "SA SK SJ S9 S4 H8 H3 H2 DA D7 CQ C9 C8"),
        ("SAKJ94 H832 DA7 CQ98", "SA SK SJ S9 S4 H8 H3 H2 DA D7 CQ C9 C8"),
        ("AKT94..A1072.Q982", "SA SK S10 S9 S4 DA D10 D7 D2 CQ C9 C8 C2"),
        ("-.akqjt9.5432.432", "HA HK HQ HJ H10 H9 D5 D4 D3 D2 C4 C3 C2"),
    ] {
        assert_eq!(hand::<Barbu>(text, 13, Lang::English).unwrap(), exact::<Barbu>(cards));
    }
}

#[test]
fn what_reads_two_ways_is_shown_both_ways_or_left_to_the_language() {
    let text = "T21 T3 R♠ 8♠ DC";
    assert_says(hand::<Tarot>(text, 5, Lang::English), &["♦C in English", "♥Q in French"]);
    assert_eq!(hand::<Tarot>(text, 5, Lang::French).unwrap(), exact::<Tarot>("T21 T3 SK S8 HQ"));
    assert_eq!(hand::<Tarot>("T21 T3 SK S8 DC", 5, Lang::French).unwrap(), exact::<Tarot>("T21 T3 SK S8 DC"));
    assert_says(read_cards::<Tarot>("7T"), &["T7 in English", "♣7 in French"]);
    assert_says(hand::<Tarot>("♠ R 8 ♣ D 9 6 3 7 11 14", 9, Lang::English), &["where the trumps start"]);
    assert_says(hand::<Tarot>("T 21 9 ♠ 8 ♥ 7 ♦", 4, Lang::English), &["could mean"]);
    assert_says(read_cards::<Tarot>(&"♠ ".repeat(100_000)), &["10000 letters"]);
}

#[test]
fn groups_that_may_have_run_together_are_parted_or_refused() {
    let meant = exact::<Tarot>("T14 T10 T7 T3 EX SJ S8 S5 HK HQ H7 H3 D6 D2 CK CQ C9 C6");
    for text in [
        "♠ V 8 5 ♥ R D 7 3 ♦ 6 2 ♣ R D 9 6, 3 7 10 14 EX",
        "Atouts 14 10 7 3 Exc / V 8 5 Pique / R D 7 3 Coeur / 6 2 Carreau / R D 9 6 Trèfle",
        "V 8 5 de pique, R D 7 3 de cœur, 6 2 de carreau, R D 9 6 de trèfle, 14 10 7 3 Exc",
        "P V 8 5 / Co R D 7 3 / Ca 6 2 / Tr R D 9 6 / 14 10 7 3 Exc",
        "P V-8-5, C R-D-7-3, K 6-2, T R-D-9-6, 3-7-10-14-Exc",
        "A 14 10 7 3 Exc PV85 CRD73 K62 TRD96",
    ] {
        assert_eq!(hand::<Tarot>(text, 18, Lang::French).map_err(|it| it.to_string()), Ok(meant), "{text}");
    }
    for (text, says) in [
        ("♠ V 8 5 ♥ R D 7 3 ♦ 6 2 ♣ R D 9 6 3 7 10 14 EX", "where the trumps start"),
        ("♠ V 8 5 ♥ R D 7 3 ♦ 6 2 ♣ R D 9 6 10 8 7 3 EX", "where the trumps start"),
        ("Atouts 21 17 12 9 6 4 8 5 2 Pique R D 7 3 Coeur 6 2 Carreau R 10 9 Trèfle", "no rank beside it"),
        ("Atouts 20 16 12 7 6 4 3 Pique C 5 Coeur V 6 4 2 1 Carreau D 9 7 6 Trèfle", "no rank beside it"),
        ("8 2 ♠ - D 1 ♥ - D 10 6 4 ♦ - D 7 4 3 ♣ - Atouts 11 10 7 6 5 4", "no rank beside it"),
        ("P 5 6 D Co 3 7 Ca 2 3 V D T 1 5 7 9 10 3 12 16 17", "where the trumps start"),
        ("Atouts 21 20 10 4 1 P 7 2 C D 10 5 4 K V 6 T R 9 4 2", "17 cards"),
        ("T 21 20 10 4 1 ♠ V 8 x ♥ R D 7 x ♦ R x ♣ R 9 x 2", "`x` is not a card"),
    ] {
        assert_says(hand::<Tarot>(text, 18, Lang::French), &[says]);
    }
    let played = |dialect: Dialect| dialect.actions::<Tarot>("T5");
    let choice =
        Dialect::choose::<Tarot, _>(Lang::French, "♠ V 4 T5", played, |ours, _| format!("{ours:?}"));
    assert_says(choice, &["a trump with an A"]);
    assert_eq!(Dialect::language(Lang::English, "Atouts 20 14, DC"), Lang::French);
    assert_eq!(
        hand::<Tarot>("21 17 / ♠ V 8 ♣ -", 4, Lang::English).unwrap(),
        exact::<Tarot>("T21 T17 SJ S8")
    );
}

#[test]
fn every_action_reads_back_from_its_face_in_both_languages() {
    fn check<G: Notation>() {
        for (action, lang) in
            G::Action::all().flat_map(|action| [(action, Lang::English), (action, Lang::French)])
        {
            let text = face::<G>(action, lang);
            assert_eq!(read_action::<G>(&text).map_err(|it| it.to_string()), Ok(action), "{text}");
        }
    }
    check::<Tarot>();
    check::<Barbu>();
}

#[test]
fn bids_and_contracts_are_read_in_french() {
    for (text, action) in [
        ("GS", "garde-sans"),
        ("g.c.", "garde-contre"),
        ("Je passe", "pass"),
        ("appel roi de cœur", "call:HK"),
    ] {
        assert_eq!(read_action::<Tarot>(text).unwrap().to_string(), action);
    }
    assert_says(read_action::<Tarot>("Pousse"), &["between a petite and a garde"]);
    for (text, action) in [("atout trèfle", "trump:C"), ("trump s", "trump:S"), ("trumps", "contract:trumps")]
    {
        assert_eq!(read_action::<Barbu>(text).unwrap().to_string(), action);
    }
    let (short, classic) = (barbu::Variant::Short.contracts(), barbu::Variant::Classic.contracts());
    for (text, contracts, contract) in [
        ("Pas de plis", short, "no-tricks"),
        ("sans cœur", short, "no-hearts"),
        ("Les deux derniers plis", classic, "last-two"),
        ("réussite", short, "suite"),
        ("réussite", classic, "dominoes"),
        ("atout", classic, "trumps"),
    ] {
        assert_eq!(read_contract::<Barbu, _>(text, contracts).unwrap().name(), contract);
    }
}
