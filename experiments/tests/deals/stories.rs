//! A play-through of each game is kept in `stories/`, so that a change of rule shows as a diff there.
//! `SNAPSHOTS=overwrite` writes them again.

use std::path::Path;

use oudler::engine::barbu::Barbu;
use oudler::engine::{Game, Seat};
use oudler::record::read_cards;
use oudler::{AnyGame, story};

use crate::common::{assert_has, first_record, garde, oudler, random_record};

#[test]
fn each_game_is_told_as_it_was() {
    let seeds: [&[u64]; 5] = [&[1], &[1, 2], &[1], &[5, 6], &[1, 2, 3]];
    for (&game, seeds) in AnyGame::ALL.iter().zip(seeds) {
        let records: String = seeds.iter().map(|&seed| format!("{}\n", random_record(game, seed))).collect();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/deals/stories/{game}.txt"));
        snapbox::assert_data_eq!(
            oudler(&["replay", "-"], records).out,
            snapbox::Data::read_from(&path, None).raw()
        );
    }
}

#[test]
fn an_unfinished_deal_ends_with_the_seat_to_move() {
    let story = oudler(&["replay", "-"], garde().to_string()).out;
    assert_has(&story, &["discard ♠8 ♦2 ♦5 ♣2 ♣5 ♥3, no-chelem", ">♥K", "Seat 2 is to move: ♥4 ♥5 ♥6 EX"]);
}

#[test]
fn a_hand_in_a_story_can_be_typed_back() {
    let deal = first_record(random_record(AnyGame::ALL[4], 1)).deal::<Barbu>().unwrap();
    let story = story::tell(&deal);
    let hand = story.lines().find_map(|line| line.strip_prefix("Seat 0")).unwrap();
    assert_eq!(deal.start().hand(Seat::new(0)), read_cards::<Barbu>(hand).unwrap().into_iter().collect());
}
