//! A person's table, driven with no terminal.

use oudler::agents::Spec;
use oudler::engine::tarot::{Action, Contract, Phase, Tarot, Variant};
use oudler::engine::{Game, Kernel, Seat};
use oudler::play::{Refusal, Table, Turn};
use oudler::run::Deals;

#[test]
fn a_table_waits_for_each_seat_in_turn_and_a_refusal_changes_nothing() {
    let deals = Deals::<Tarot>::new(Variant::FOUR, 1);
    let timid = "rule:petite=999,garde=999,garde-sans=999,garde-contre=999";
    let mut bot = Spec::parse(Variant::FOUR, timid).unwrap().build(Kernel::best());
    assert!(Table::new(deals.series(0), Seat::new(4)).is_err());
    let mut table = Table::new(deals.series(0), Seat::new(2)).unwrap();

    assert_eq!(
        (table.turn(), table.view().seat(), table.view().legal().len()),
        (Turn::Bot(Seat::new(1)), Seat::new(2), 0)
    );
    assert!(matches!(table.play(&[Action::Pass]), Err(Refusal::OutOfTurn(_))));
    assert!(!table.undo() && matches!(table.next_deal(|| deals.series(1)), Err(Refusal::NotOver)));
    table.play_bot(&mut *bot).unwrap();

    let before = *table.deal();
    assert!(table.turn() == Turn::Person && table.play_bot(&mut *bot).is_err());
    assert!(matches!(table.play(&[]), Err(Refusal::Empty)));
    assert!(matches!(table.play_line("grade"), Err(Refusal::Spelling(_))));
    assert!(matches!(table.play_line("chelem"), Err(Refusal::Illegal(..))));
    assert!(matches!(table.play_line("garde pass"), Err(Refusal::OutOfTurn(_))));
    assert_eq!(*table.deal(), before);

    table.play_line("petite").unwrap();
    table.play_bot(&mut *bot).unwrap();
    assert!(table.undo() && *table.deal() == before);
    table.play(&[Action::Bid(Contract::GardeSans)]).unwrap();
    loop {
        match table.turn() {
            Turn::Person if table.view().phase() == Phase::Chelem => table.play_line("no chelem").unwrap(),
            Turn::Person => table.play(&[table.view().legal().first().unwrap()]).unwrap(),
            Turn::Bot(_) => table.play_bot(&mut *bot).unwrap(),
            _ => break,
        }
    }
    let scores = table.deal().scores().unwrap();
    assert!(scores[Seat::new(2)] != 0 && table.totals() == scores && table.play_bot(&mut *bot).is_err());
    assert!(matches!(table.next_deal(|| Deals::new(Variant::THREE, 1).series(0)), Err(Refusal::OtherGame)));
    assert!(table.can_undo() && table.next_deal(|| deals.series(1)).is_ok() && !table.can_undo());
    assert_eq!((table.totals(), table.deal()), (scores, deals.series(1).deal()));
}
