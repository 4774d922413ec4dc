//! A deal's history, sorted into what was said and what was played.

use oudler_engine::Seat;

use super::Told;
use super::faces::face;

/// A trick, finished or not.
pub(crate) struct Trick<C> {
    /// The leader's card comes first.
    pub(crate) cards: Vec<(Seat, C)>,
    /// Its winner and its worth.
    pub(crate) won: Option<(Seat, String)>,
}

pub(crate) fn tricks<G: Told>(deal: &G) -> Vec<Trick<G::Card>> {
    let (mut replay, mut tricks, mut cards) = (deal.start(), Vec::new(), Vec::new());
    for (seat, action) in deal.history() {
        replay.play_unchecked(action);
        cards.extend(G::card_played(action).map(|card| (seat, card)));
        if cards.len() == deal.seats() {
            let won = replay.trick_won(cards.iter().map(|&(_, card)| card).collect());
            tricks.push(Trick { cards: std::mem::take(&mut cards), won: Some(won) });
        }
    }
    tricks.extend((!cards.is_empty()).then_some(Trick { cards, won: None }));
    tricks
}

pub(crate) fn moves<G: Told>(deal: &G) -> Vec<(Seat, G::Action)> {
    deal.history().filter(|&(_, action)| G::is_move(action)).collect()
}

/// What was said, with a seat's run of actions as one remark: `garde, discard ♠8 ♦2`.
pub(crate) fn talk<G: Told>(history: impl Iterator<Item = (Seat, G::Action)>) -> Vec<(Seat, String)> {
    let said: Vec<_> = history
        .filter(|&(_, action)| !G::is_move(action))
        .map(|(seat, action)| (seat, face(action)))
        .collect();
    let remark = |run: &[(Seat, String)]| {
        let parts: Vec<_> = run.iter().map(|(_, text)| text.split_once(':').unwrap_or((text, ""))).collect();
        let clause = |same: &[(&str, &str)]| {
            let objects = same.iter().map(|&(_, object)| object).filter(|object| !object.is_empty());
            [same[0].0].into_iter().chain(objects).collect::<Vec<_>>().join(" ")
        };
        (
            run[0].0,
            parts.chunk_by(|a, b| a.0 == b.0 && !a.1.is_empty()).map(clause).collect::<Vec<_>>().join(", "),
        )
    };
    said.chunk_by(|a, b| a.0 == b.0).map(remark).collect()
}
