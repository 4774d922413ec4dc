//! A position as the page draws it.

use oudler_analysis::Analysed;
use oudler_engine::{Seat, Set, View};
use oudler_records::display::heading;
use oudler_records::display::turns::{self, Trick};
use oudler_records::faces::{face, phrase, suits};
use oudler_records::{Lang, words};
use serde_json::{Value, json};

/// Who looks at a deal.
#[derive(Clone, Copy)]
pub(crate) enum Sight {
    /// One seat, which is shown nothing but its own view.
    Of(Seat),
    /// Someone who sees every card.
    Open,
}

/// `deal` as it looks from `sight`.
pub(crate) fn scene<G: Analysed>(deal: &G, sight: Sight, lang: Lang) -> Value {
    let (public, seats) = (deal.public(), Seat::all(deal.seats()));
    let (view, history): (_, Vec<_>) = match sight {
        Sight::Of(seat) => {
            let view = deal.view_of(seat).expect("the seat is at the table");
            (Some(view), view.history().collect())
        }
        Sight::Open => (None, deal.history().collect()),
    };
    let hand = |seat| view.is_none_or(|view| view.seat() == seat).then(|| fan::<G>(deal.hand(seat)));
    let dealt = seats.clone().flat_map(|seat| deal.start().hand(seat)).collect::<Set<_>>();
    let chien = if view.is_some() { G::shown_chien(public) } else { G::deck_of(deal.setup()) - dealt };
    let rows = G::rows_laid(public);
    let tricks = if rows.is_some() { Vec::new() } else { turns::tricks(deal) };
    let won = |seat| tricks.iter().filter(|it| it.won.as_ref().is_some_and(|won| won.0 == seat)).count();
    let remark = |(seat, text): (Seat, String)| json!({ "seat": seat.index(), "text": text });
    let said = |seat| {
        let text = if deal.history().filter(|&(_, action)| G::is_move(action)).count() < deal.seats() {
            let aloud = history.iter().copied().filter(|&(_, action)| is_aloud::<G>(action));
            turns::talk::<G>(aloud, lang).into_iter().rfind(|&(by, _)| by == seat).map(|(_, text)| text)
        } else {
            let passed =
                history.last().filter(|&&(by, action)| by == seat && G::card_named(action).is_none());
            passed.map(|&(_, action)| phrase::<G>([action], lang))
        };
        text.map(|text| text.replace('-', " "))
    };
    let shown = |seat| {
        let shows = history.iter().filter(|&&(by, action)| by == seat && G::goes_with_first_card(action));
        fan::<G>(
            shows.filter_map(|&(_, action)| G::card_named(action)).filter(|_| tricks.len() < 2).collect(),
        )
    };
    let row = |cards: Vec<_>| words(cards.into_iter().rev());
    json!({
        "game": G::game_of(deal.setup()).name(),
        "heading": heading::<G>(deal.setup(), lang),
        "situation": G::situation(public, lang),
        "ply": deal.ply(),
        "phase": deal.view().map(|view| view.phase_name()),
        "to_move": deal.to_move().map(Seat::index),
        "dealer": G::dealer_of(deal.setup()).index(),
        "declarer": deal.declarer().map(Seat::index),
        "hands": seats.clone().map(hand).collect::<Value>(),
        "held": seats.clone().map(|seat| deal.hand(seat).len()).collect::<Value>(),
        "said": seats.clone().map(said).collect::<Value>(),
        "shown": seats.clone().map(shown).collect::<Value>(),
        "won": seats.map(won).collect::<Value>(),
        "chien": fan::<G>(chien),
        "trick": tricks.last().map(trick),
        "last_trick": tricks.iter().rfind(|trick| trick.won.is_some()).map(trick),
        "rows": rows.map(|laid| suits::<G>(laid).map(row).collect::<Value>()),
        "talk": turns::talk::<G>(history.iter().copied(), lang).into_iter().map(remark).collect::<Value>(),
        "last": history.last().map(|&(seat, action)| remark((seat, phrase::<G>([action], lang)))),
        "legal": view.map(|view| legal(&view, lang)).unwrap_or_default(),
        "sheet": deal.scores().map(|_| json!(cells(&deal.score_sheet(lang)))),
    })
}

/// Whether an action is spoken at a real table.
fn is_aloud<G: Analysed>(action: G::Action) -> bool {
    let is_shown = G::goes_with_first_card(action) && G::card_named(action).is_some();
    !G::is_discard(action) && !is_shown && action.to_string() != "no-chelem"
}

/// Cards in the order in which they are held.
fn fan<G: Analysed>(cards: Set<G::Card>) -> Value {
    words(suits::<G>(cards).flatten())
}

fn trick<C: std::fmt::Display>(Trick { cards, won }: &Trick<C>) -> Value {
    let cards = cards.iter().map(|(seat, card)| json!({ "seat": seat.index(), "card": card.to_string() }));
    json!({
        "cards": cards.collect::<Value>(),
        "winner": won.as_ref().map(|(seat, _)| seat.index()),
        "worth": won.as_ref().map(|(_, worth)| worth),
    })
}

fn legal<G: Analysed>(view: &View<'_, G>, lang: Lang) -> Vec<Value> {
    let choice = |action: G::Action| {
        let card = G::card_named(action).map(|card| card.to_string());
        // Where every choice has the same verb, the question says it.
        let verb = |action: G::Action| action.to_string().split_once(':').map(|(verb, _)| verb.to_owned());
        let (face, is_alike) =
            (face::<G>(action, lang), view.legal().iter().all(|other| verb(other) == verb(action)));
        let label = face.split_once(':').filter(|_| is_alike).map_or(&*face, |(_, object)| object);
        json!({ "action": action.to_string(), "label": label.replace([':', '-'], " "), "card": card })
    };
    view.legal().iter().map(choice).collect()
}

/// The paragraphs of a text in columns, as tables. Cells have two spaces or more between them.
fn cells(text: &str) -> Vec<Vec<Vec<&str>>> {
    fn row(line: &str) -> Vec<&str> {
        let cells = line.split("  ").map(str::trim).enumerate();
        cells.filter(|&(column, cell)| column == 0 || !cell.is_empty()).map(|(_, cell)| cell).collect()
    }
    text.split("\n\n").map(|table| table.lines().map(row).collect()).collect()
}
