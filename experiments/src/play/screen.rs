//! What the person sees. It shows nothing that their seat may not know.

use oudler_engine::{Scores, Seat, Set, View};

use crate::story::Told;
use crate::story::faces::{face, phrase, rows, suits};
use crate::story::layout::{seat_name, signed, table};
use crate::story::turns::{self, Trick};

fn name(seat: Seat, person: Seat) -> String {
    if seat == person { "You".to_owned() } else { seat_name(seat) }
}

/// Everything since the first `shown` actions, the table, and the hand.
pub(super) fn turn<G: Told>(deal: &G, view: &View<'_, G>, shown: usize, totals: &Scores) -> String {
    let mut facts = G::situation(view);
    if totals.iter().any(|&total| total != 0) {
        let totals = Seat::all(totals.len())
            .map(|seat| format!("{} {}", name(seat, view.seat()), signed(totals[seat])));
        facts.push(format!("Totals: {}", totals.collect::<Vec<_>>().join(", ")));
    }
    let facts: String = facts.into_iter().map(|line| line + "\n").collect();
    paragraphs([
        news(deal, view.history().skip(shown), view.seat()),
        facts + &cloth(deal, view.seat()),
        hand(view),
    ])
}

/// How the deal ended, and its score.
pub(super) fn ending<G: Told>(deal: &G, person: Seat, shown: usize) -> String {
    paragraphs([news(deal, deal.history().skip(shown), person), cloth(deal, person), deal.reckoning()])
}

pub(super) fn standing(totals: &Scores, person: Seat) -> String {
    let ahead = totals.iter().filter(|&&total| total > totals[person]).count();
    let shared = totals.iter().filter(|&&total| total == totals[person]).count() > 1;
    let place = ["first", "second", "third", "fourth", "fifth"][ahead];
    format!("\nYou finish {}{place}, with {}.\n", if shared { "equal " } else { "" }, signed(totals[person]))
}

fn paragraphs(parts: [String; 3]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).map(|part| format!("\n{part}")).collect()
}

/// These actions, but for the cards of tricks, which show on the table.
fn news<G: Told>(deal: &G, actions: impl Iterator<Item = (Seat, G::Action)>, person: Seat) -> String {
    let remarks = if G::rows_laid(deal.public()).is_some() {
        turns::remarks(actions)
    } else {
        turns::talk::<G>(actions)
    };
    table("<<", remarks.into_iter().map(|(seat, words)| vec![name(seat, person), words]))
}

/// The rows, or the last trick and the current one.
fn cloth<G: Told>(deal: &G, person: Seat) -> String {
    if let Some(laid) = G::rows_laid(deal.public()) {
        return rows(laid).lines().map(|row| format!("Row  {row}\n")).collect();
    }
    let tricks = turns::tricks(deal);
    let last_finished = tricks.iter().rposition(|trick| trick.won.is_some()).unwrap_or(0);
    let row = |Trick { cards, won }: &Trick<G::Card>| {
        let cards = cards.iter().map(|&(seat, card)| {
            let wins = won.as_ref().is_some_and(|&(winner, _)| winner == seat);
            format!("{} {}{}", name(seat, person), face(card), if wins { " (won)" } else { "" })
        });
        vec![
            if won.is_some() { "Last trick" } else { "This trick" }.to_owned(),
            cards.collect::<Vec<_>>().join(", "),
        ]
    };
    table("<<", tricks[last_finished..].iter().map(row))
}

/// The card that an action plays, discards, shows or calls.
fn card_of<G: Told>(action: G::Action) -> Option<G::Card> {
    action.to_string().rsplit(':').next()?.parse().ok()
}

/// The legal cards, if they can be marked in the hand: a call may name others.
fn marked<G: Told>(view: &View<'_, G>) -> Set<G::Card> {
    let cards: Set<_> = view.legal().iter().filter_map(card_of::<G>).collect();
    if view.hand().includes(cards) { cards } else { Set::EMPTY }
}

fn hand<G: Told>(view: &View<'_, G>) -> String {
    let legal = marked(view);
    let mark = |card: &G::Card| {
        if legal.contains(*card) { format!("[{}]", face(card)) } else { format!(" {} ", face(card)) }
    };
    let lines = suits(view.hand()).flat_map(|(_, cards)| {
        cards
            .chunks(14)
            .map(|cards| format!("  {}\n", cards.iter().map(mark).collect::<String>().trim_end()))
            .collect::<Vec<_>>()
    });
    ["Your hand\n".to_owned()].into_iter().chain(lines).collect()
}

pub(super) fn prompt<G: Told>(view: &View<'_, G>) -> String {
    if let Some(action) = view.legal().forced() {
        return format!("Enter to play {}> ", face(action));
    }
    let (legal, phase) = (marked(view), view.phase_name());
    let words = phrase(
        view.legal().iter().filter(|&action| !card_of::<G>(action).is_some_and(|card| legal.contains(card))),
    );
    match (legal.is_empty(), words.is_empty()) {
        (true, _) => format!("Choose: {words}> "),
        (false, true) => format!("A card to {phase}> "),
        (false, false) => format!("A card to {phase}, or {words}> "),
    }
}
