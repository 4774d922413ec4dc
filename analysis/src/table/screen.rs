//! What the person sees. It shows nothing that their seat may not know.

use oudler_engine::{Seat, Set, View};
use oudler_records::display::Displayed;
use oudler_records::display::layout::{columns, seat_name, signed};
use oudler_records::display::turns::{self, Trick};
use oudler_records::faces::{card_face, face, phrase, rows, suits};
use oudler_records::{Lang, say};

use super::Table;
use crate::{Analysed, Analyst};

/// The choices that a hint lists.
const HINTS: usize = 3;

fn name<G: Analysed>(seat: Seat, table: &Table<G>) -> String {
    if seat == table.view().seat() { say!(table.lang, "You", "Vous") } else { seat_name(seat, table.lang) }
}

/// Everything since the person's last move, the cards on the table, and the hand.
pub fn turn<G: Analysed>(table: &Table<G>) -> String {
    let (view, totals) = (&table.view(), table.totals());
    let mut facts = G::situation(view, table.lang);
    if totals.iter().any(|&total| total != 0) {
        let totals =
            Seat::all(totals.len()).map(|seat| format!("{} {}", name(seat, table), signed(totals[seat])));
        let totals = totals.collect::<Vec<_>>().join(", ");
        facts.push(say!(table.lang, "Totals: {totals}", "Totaux : {totals}"));
    }
    let facts: String = facts.into_iter().map(|line| line + "\n").collect();
    paragraphs([news(table, view.history()), facts + &cloth(table), hand(view, table.lang)])
}

/// How the deal ended, and its score.
pub fn ending<G: Analysed>(table: &Table<G>) -> String {
    paragraphs([news(table, table.deal().history()), cloth(table), table.deal().score_sheet(table.lang)])
}

/// The person's best few choices, from what they can see.
pub fn hint<G: Analysed>(table: &Table<G>, analyst: &Analyst) -> String {
    analyst.lang(table.lang).position(&table.view()).hint(HINTS)
}

/// The person's place by the totals.
pub fn standing<G: Analysed>(table: &Table<G>) -> String {
    let (totals, person, lang) = (table.totals(), table.view().seat(), table.lang);
    let ahead = totals.iter().filter(|&&total| total > totals[person]).count();
    let is_shared = totals.iter().filter(|&&total| total == totals[person]).count() > 1;
    let place =
        lang.pick(["first", "second", "third", "fourth", "fifth"], ["1re", "2e", "3e", "4e", "5e"])[ahead];
    let (equal, total) =
        (if is_shared { lang.pick("equal ", " ex æquo") } else { "" }, signed(totals[person]));
    say!(
        lang,
        "\nYou finish {equal}{place}, with {total}.\n",
        "\nVous finissez à la {place} place{equal}, avec {total}.\n"
    )
}

fn paragraphs(parts: [String; 3]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).map(|part| format!("\n{part}")).collect()
}

/// What is new in this history, but for the cards of tricks, which show on the table.
fn news<G: Analysed>(table: &Table<G>, history: impl Iterator<Item = (Seat, G::Action)>) -> String {
    let remarks = if G::rows_laid(table.deal().public()).is_some() {
        turns::remarks::<G>(history.skip(table.seen), table.lang)
    } else {
        turns::talk::<G>(history.skip(table.seen), table.lang)
    };
    columns("<<", remarks.into_iter().map(|(seat, words)| vec![name(seat, table), words]))
}

/// The rows, or the last trick and the current one.
fn cloth<G: Analysed>(table: &Table<G>) -> String {
    let lang = table.lang;
    if let Some(laid) = G::rows_laid(table.deal().public()) {
        return rows::<G>(laid, lang)
            .lines()
            .map(|row| say!(lang, "Row  {row}\n", "Rangée  {row}\n"))
            .collect();
    }
    let tricks = turns::tricks(table.deal());
    let last_finished = tricks.iter().rposition(|trick| trick.won.is_some()).unwrap_or(0);
    let row = |Trick { cards, won }: &Trick<G::Card>| {
        let cards = cards.iter().map(|&(seat, card)| {
            let wins = won.as_ref().is_some_and(|&(winner, _)| winner == seat);
            let mark = if wins { lang.pick(" (won)", " (gagne)") } else { "" };
            format!("{} {}{mark}", name(seat, table), card_face::<G>(card, lang))
        });
        let label = if won.is_some() {
            say!(lang, "Last trick", "Dernier pli")
        } else {
            say!(lang, "This trick", "Ce pli")
        };
        vec![label, cards.collect::<Vec<_>>().join(", ")]
    };
    columns("<<", tricks[last_finished..].iter().map(row))
}

/// The legal cards, if they can be marked in the hand: a call may name others.
fn marked<G: Displayed>(view: &View<'_, G>) -> Set<G::Card> {
    let cards: Set<_> = view.legal().iter().filter_map(G::card_named).collect();
    if view.hand().includes(cards) { cards } else { Set::EMPTY }
}

fn hand<G: Displayed>(view: &View<'_, G>, lang: Lang) -> String {
    let legal = marked(view);
    let mark = |&card: &G::Card| {
        let face = card_face::<G>(card, lang);
        if legal.contains(card) { format!("[{face}]") } else { format!(" {face} ") }
    };
    let lines = suits::<G>(view.hand()).flat_map(|cards| {
        cards
            .chunks(14)
            .map(|cards| format!("  {}\n", cards.iter().map(mark).collect::<String>().trim_end()))
            .collect::<Vec<_>>()
    });
    [say!(lang, "Your hand\n", "Votre main\n")].into_iter().chain(lines).collect()
}

/// What the person is asked for.
pub fn prompt<G: Analysed>(table: &Table<G>) -> String {
    let (view, lang) = (&table.view(), table.lang);
    if let Some(action) = view.legal().forced().map(|action| face::<G>(action, lang)) {
        return say!(lang, "Enter to play {action}> ", "Entrée pour jouer {action}> ");
    }
    let (legal, phase) = (marked(view), view.phase_name());
    let verb = match phase {
        "discard" => "écarter",
        "show" => "montrer",
        "call" => "appeler",
        _ => "jouer",
    };
    let others =
        view.legal().iter().filter(|&action| !G::card_named(action).is_some_and(|card| legal.contains(card)));
    let words = phrase::<G>(others, lang);
    match (legal.is_empty(), words.is_empty()) {
        (true, _) => say!(lang, "Choose: {words}> ", "Au choix : {words}> "),
        (false, true) => say!(lang, "A card to {phase}> ", "Une carte à {verb}> "),
        (false, false) => say!(lang, "A card to {phase}, or {words}> ", "Une carte à {verb}, ou {words}> "),
    }
}
