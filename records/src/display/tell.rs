//! A deal told as a card magazine would: the hands, what was said, each trick, and the score line by line.

use oudler_engine::Seat;

use super::layout::{by_seat, columns, seat_name};
use super::{Displayed, turns};
use crate::faces::{card_face, faces, rows, sorted_hand};
use crate::{Lang, Recalled, say, scoring};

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
    tell_in(&(*deal).into(), Lang::English)
}

/// The same in `lang`, with a `?` for the cards that a record does not settle. It can be read back as a score sheet.
pub fn tell_in<G: Displayed>(recalled: &Recalled<G>, lang: Lang) -> String {
    let deal = recalled.deal();
    let is_unseen = |action| {
        G::is_discard(action) && G::card_named(action).is_some_and(|it| recalled.unseen.contains(it))
    };
    let seen = |action| "discard:?".parse().ok().filter(|_| is_unseen(action)).unwrap_or(action);
    let talk = turns::talk::<G>(deal.history().map(|(seat, action)| (seat, seen(action))), lang);
    let talk = columns("<<", talk.into_iter().map(|(seat, words)| vec![seat_name(seat, lang), words]));
    let laid = G::rows_laid(deal.public());
    let play = laid.map_or_else(|| tricks(deal, lang), |laid| rounds(deal, lang) + &rows::<G>(laid, lang));
    // Names that are numbers from 1 would be taken for those of the seats.
    let names = Some(recalled.names().join(", ")).filter(|it| !it.is_empty() && !it.starts_with("player 1"));
    let players = names.map(|names| say!(lang, "Players: {names}", "Joueurs : {names}"));
    let small_print = players.into_iter().chain(G::small_print(deal.setup(), lang)).map(|line| line + "\n");
    let heading = [heading::<G>(deal.setup(), lang)].into_iter().chain(small_print).collect();
    let parts = [heading, hands(recalled, lang), talk, play, ending(recalled, lang)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The game, its terms and the dealer in a line, and any house scoring in a second.
pub fn heading<G: Displayed>(setup: G::Setup, lang: Lang) -> String {
    let (game, terms, dealer) = (G::game_of(setup), G::terms(setup, lang), G::dealer_of(setup));
    say!(lang, "{game}, {terms}. Seat {dealer} deals.\n", "{game}, {terms}. Le joueur {dealer} donne.\n")
        + &house::<G>(setup, lang)
}

/// A line for any house scoring.
pub fn house<G: Displayed>(setup: G::Setup, lang: Lang) -> String {
    let changes = scoring::changes(G::game_of(setup), G::scoring_of(setup));
    changes.map_or(String::new(), |changes| say!(lang, "Scoring: {changes}\n", "Barème : {changes}\n"))
}

pub(super) fn hands<G: Displayed>(recalled: &Recalled<G>, lang: Lang) -> String {
    let start = recalled.deal().start();
    let hands = Seat::all(start.seats()).map(|seat| (seat_name(seat, lang), start.hand(seat)));
    let chien = hands.clone().fold(G::deck_of(start.setup()), |rest, (_, hand)| rest - hand);
    let piles = hands.chain((!chien.is_empty()).then(|| ("Chien".to_owned(), chien)));
    let row = |(name, cards)| {
        let rest = if recalled.sure.includes(cards) { "" } else { "   ?" };
        vec![name, (sorted_hand::<G>(cards & recalled.sure, lang) + rest).trim_start().to_owned()]
    };
    columns("<<", piles.map(row))
}

fn tricks<G: Displayed>(deal: &G, lang: Lang) -> String {
    let (seats, tricks) = (deal.seats(), turns::tricks(deal));
    let last = vec![say!(lang, "Won by", "Gagné par"), "Points".to_owned()];
    let mut rows = vec![[by_seat(seats, lang.pick("Trick", "Pli"), lang), last].concat()];
    for (number, trick) in (1..).zip(&tricks) {
        let mut row = vec![String::new(); seats + 1];
        row[0] = format!("{number}");
        for (place, &(seat, card)) in trick.cards.iter().enumerate() {
            row[seat.index() + 1] =
                format!("{}{}", if place == 0 { '>' } else { ' ' }, card_face::<G>(card, lang));
        }
        row.extend(trick.won.iter().flat_map(|(winner, points)| [seat_name(*winner, lang), points.clone()]));
        rows.push(row);
    }
    if tricks.is_empty() { String::new() } else { columns(&format!(">{}<>", "<".repeat(seats)), rows) }
}

/// The moves of a contract with rows, once round the table on each line.
fn rounds<G: Displayed>(deal: &G, lang: Lang) -> String {
    let (seats, moves) = (deal.seats(), turns::moves(deal));
    let mut rows = vec![by_seat(seats, lang.pick("Round", "Tour"), lang)];
    for (number, round) in (1..).zip(moves.chunk_by(|a, b| a.0 <= b.0)) {
        let cell =
            |seat| faces::<G>(round.iter().filter(|&&(by, _)| by == seat).map(|&(_, action)| action), lang);
        rows.push([format!("{number}")].into_iter().chain(Seat::all(seats).map(cell)).collect());
    }
    if moves.is_empty() { String::new() } else { columns(">", rows) + "\n" }
}

/// How the score comes about, or else who is to move.
fn ending<G: Displayed>(recalled: &Recalled<G>, lang: Lang) -> String {
    let deal = recalled.deal();
    let Some(seat) = deal.to_move() else { return deal.score_sheet(lang) };
    let legal = faces::<G>(deal.legal().iter(), lang);
    let legal =
        recalled.check_view(deal, seat).map_or(".".to_owned(), |()| say!(lang, ": {legal}", " : {legal}"));
    say!(lang, "Seat {seat} is to move{legal}\n", "Le joueur {seat} doit jouer{legal}\n")
}
