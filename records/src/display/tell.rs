//! A deal told as a card magazine would: the hands, what was said, each trick, and the score line by line.

use oudler_engine::Seat;

use super::faces::{card_face, faces, rows, sorted_hand};
use super::layout::{by_seat, columns, seat_name};
use super::{Displayed, turns};

/// The account of a deal, finished or not, as lines of plain text.
///
/// ```
/// use oudler_engine::barbu::{Barbu, Contract, Setup};
/// use oudler_engine::{Dice, Game, Seat};
///
/// let deal = Barbu::deal(Setup::short(Seat::new(3), Contract::Salad)?, &mut Dice::new(1));
/// assert!(oudler_records::display::tell(&deal).starts_with("barbu, salad. Seat 3 deals."));
/// # Ok::<(), oudler_engine::DealError>(())
/// ```
pub fn tell<G: Displayed>(deal: &G) -> String {
    let talk = turns::talk::<G>(deal.history()).into_iter().map(|(seat, words)| vec![seat_name(seat), words]);
    let play =
        G::rows_laid(deal.public()).map_or_else(|| tricks(deal), |laid| rounds(deal) + &rows::<G>(laid));
    let parts =
        [heading::<G>(deal.setup()) + "\n", hands(&deal.start()), columns("<<", talk), play, ending(deal)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The game, its terms and the dealer, in a line.
pub fn heading<G: Displayed>(setup: G::Setup) -> String {
    format!("{}, {}. Seat {} deals.", G::game_of(setup), G::terms(setup), G::dealer_of(setup))
}

pub(super) fn hands<G: Displayed>(start: &G) -> String {
    let hands = Seat::all(start.seats()).map(|seat| (seat_name(seat), start.hand(seat)));
    let chien = hands.clone().fold(G::deck_of(start.setup()), |rest, (_, hand)| rest - hand);
    let piles = hands.chain((!chien.is_empty()).then(|| ("Chien".to_owned(), chien)));
    columns("<<", piles.map(|(name, cards)| vec![name, sorted_hand::<G>(cards)]))
}

fn tricks<G: Displayed>(deal: &G) -> String {
    let (seats, tricks) = (deal.seats(), turns::tricks(deal));
    let mut rows = vec![[by_seat(seats, "Trick"), vec!["Won by".to_owned(), "Points".to_owned()]].concat()];
    for (number, trick) in (1..).zip(&tricks) {
        let mut row = vec![String::new(); seats + 1];
        row[0] = format!("{number}");
        for (place, &(seat, card)) in trick.cards.iter().enumerate() {
            row[seat.index() + 1] = format!("{}{}", if place == 0 { '>' } else { ' ' }, card_face::<G>(card));
        }
        row.extend(trick.won.iter().flat_map(|(winner, points)| [seat_name(*winner), points.clone()]));
        rows.push(row);
    }
    if tricks.is_empty() { String::new() } else { columns(&format!(">{}<>", "<".repeat(seats)), rows) }
}

/// The moves of a contract with rows, once round the table on each line.
fn rounds<G: Displayed>(deal: &G) -> String {
    let (seats, moves) = (deal.seats(), turns::moves(deal));
    let mut rows = vec![by_seat(seats, "Round")];
    for (number, round) in (1..).zip(moves.chunk_by(|a, b| a.0 <= b.0)) {
        let cell = |seat| faces::<G>(round.iter().filter(|&&(by, _)| by == seat).map(|&(_, action)| action));
        rows.push([format!("{number}")].into_iter().chain(Seat::all(seats).map(cell)).collect());
    }
    if moves.is_empty() { String::new() } else { columns(">", rows) + "\n" }
}

/// How the score comes about, or else who is to move.
fn ending<G: Displayed>(deal: &G) -> String {
    match deal.to_move() {
        Some(seat) => format!("Seat {seat} is to move: {}\n", faces::<G>(deal.legal().iter())),
        None => deal.score_sheet(),
    }
}
