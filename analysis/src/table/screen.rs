//! What the person sees. It shows nothing that their seat may not know.

use oudler_engine::{Seat, Set, View};
use oudler_records::display::Displayed;
use oudler_records::display::faces::{card_face, face, phrase, rows, suits};
use oudler_records::display::layout::{columns, seat_name, signed};
use oudler_records::display::turns::{self, Trick};

use super::Table;
use crate::{Analysed, Analyst};

/// The choices that a hint lists.
const HINTS: usize = 3;

fn name(seat: Seat, person: Seat) -> String {
    if seat == person { "You".to_owned() } else { seat_name(seat) }
}

/// Everything since the person's last move, the cards on the table, and the hand.
pub fn turn<G: Analysed>(table: &Table<G>) -> String {
    let (deal, view, totals) = (table.deal(), &table.view(), table.totals());
    let mut facts = G::situation(view);
    if totals.iter().any(|&total| total != 0) {
        let totals = Seat::all(totals.len())
            .map(|seat| format!("{} {}", name(seat, view.seat()), signed(totals[seat])));
        facts.push(format!("Totals: {}", totals.collect::<Vec<_>>().join(", ")));
    }
    let facts: String = facts.into_iter().map(|line| line + "\n").collect();
    paragraphs([
        news(deal, view.history().skip(table.seen), view.seat()),
        facts + &cloth(deal, view.seat()),
        hand(view),
    ])
}

/// How the deal ended, and its score.
pub fn ending<G: Analysed>(table: &Table<G>) -> String {
    let (deal, person) = (table.deal(), table.view().seat());
    paragraphs([news(deal, deal.history().skip(table.seen), person), cloth(deal, person), deal.score_sheet()])
}

/// The person's best few choices, from what they can see.
pub fn hint<G: Analysed>(table: &Table<G>, analyst: &Analyst) -> String {
    analyst.position(&table.view()).hint(HINTS)
}

/// The person's place by the totals.
pub fn standing<G: Analysed>(table: &Table<G>) -> String {
    let (totals, person) = (table.totals(), table.view().seat());
    let ahead = totals.iter().filter(|&&total| total > totals[person]).count();
    let shared = totals.iter().filter(|&&total| total == totals[person]).count() > 1;
    let place = ["first", "second", "third", "fourth", "fifth"][ahead];
    format!("\nYou finish {}{place}, with {}.\n", if shared { "equal " } else { "" }, signed(totals[person]))
}

fn paragraphs(parts: [String; 3]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).map(|part| format!("\n{part}")).collect()
}

/// These actions, but for the cards of tricks, which show on the table.
fn news<G: Displayed>(deal: &G, actions: impl Iterator<Item = (Seat, G::Action)>, person: Seat) -> String {
    let remarks = if G::rows_laid(deal.public()).is_some() {
        turns::remarks::<G>(actions)
    } else {
        turns::talk::<G>(actions)
    };
    columns("<<", remarks.into_iter().map(|(seat, words)| vec![name(seat, person), words]))
}

/// The rows, or the last trick and the current one.
fn cloth<G: Displayed>(deal: &G, person: Seat) -> String {
    if let Some(laid) = G::rows_laid(deal.public()) {
        return rows::<G>(laid).lines().map(|row| format!("Row  {row}\n")).collect();
    }
    let tricks = turns::tricks(deal);
    let last_finished = tricks.iter().rposition(|trick| trick.won.is_some()).unwrap_or(0);
    let row = |Trick { cards, won }: &Trick<G::Card>| {
        let cards = cards.iter().map(|&(seat, card)| {
            let wins = won.as_ref().is_some_and(|&(winner, _)| winner == seat);
            format!("{} {}{}", name(seat, person), card_face::<G>(card), if wins { " (won)" } else { "" })
        });
        vec![
            if won.is_some() { "Last trick" } else { "This trick" }.to_owned(),
            cards.collect::<Vec<_>>().join(", "),
        ]
    };
    columns("<<", tricks[last_finished..].iter().map(row))
}

/// The legal cards, if they can be marked in the hand: a call may name others.
fn marked<G: Displayed>(view: &View<'_, G>) -> Set<G::Card> {
    let cards: Set<_> = view.legal().iter().filter_map(G::card_named).collect();
    if view.hand().includes(cards) { cards } else { Set::EMPTY }
}

fn hand<G: Displayed>(view: &View<'_, G>) -> String {
    let legal = marked(view);
    let mark = |&card: &G::Card| {
        if legal.contains(card) {
            format!("[{}]", card_face::<G>(card))
        } else {
            format!(" {} ", card_face::<G>(card))
        }
    };
    let lines = suits::<G>(view.hand()).flat_map(|(_, cards)| {
        cards
            .chunks(14)
            .map(|cards| format!("  {}\n", cards.iter().map(mark).collect::<String>().trim_end()))
            .collect::<Vec<_>>()
    });
    ["Your hand\n".to_owned()].into_iter().chain(lines).collect()
}

/// What the person is asked for.
pub fn prompt<G: Analysed>(table: &Table<G>) -> String {
    let view = &table.view();
    if let Some(action) = view.legal().forced() {
        return format!("Enter to play {}> ", face::<G>(action));
    }
    let (legal, phase) = (marked(view), view.phase_name());
    let words = phrase::<G>(
        view.legal().iter().filter(|&action| !G::card_named(action).is_some_and(|card| legal.contains(card))),
    );
    match (legal.is_empty(), words.is_empty()) {
        (true, _) => format!("Choose: {words}> "),
        (false, true) => format!("A card to {phase}> "),
        (false, false) => format!("A card to {phase}, or {words}> "),
    }
}
