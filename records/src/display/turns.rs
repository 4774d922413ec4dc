//! A deal's history, sorted into what was said and what was played.

use oudler_engine::Seat;

use super::Displayed;
use crate::Lang;
use crate::faces::phrase;

/// A trick, finished or not.
pub struct Trick<C> {
    /// The leader's card comes first.
    pub cards: Vec<(Seat, C)>,
    /// Its winner and its worth.
    pub won: Option<(Seat, String)>,
}

/// The tricks of a deal so far.
pub fn tricks<G: Displayed>(deal: &G) -> Vec<Trick<G::Card>> {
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

pub(super) fn moves<G: Displayed>(deal: &G) -> Vec<(Seat, G::Action)> {
    deal.history().filter(|&(_, action)| G::is_move(action)).collect()
}

/// What was said, with a seat's run of actions as one remark.
pub fn talk<G: Displayed>(
    history: impl Iterator<Item = (Seat, G::Action)>,
    lang: Lang,
) -> Vec<(Seat, String)> {
    remarks::<G>(history.filter(|&(_, action)| !G::is_move(action)), lang)
}

/// Each run of one seat's actions as a phrase.
pub fn remarks<G: Displayed>(
    history: impl Iterator<Item = (Seat, G::Action)>,
    lang: Lang,
) -> Vec<(Seat, String)> {
    let history: Vec<_> = history.collect();
    history
        .chunk_by(|a, b| a.0 == b.0)
        .map(|run| (run[0].0, phrase::<G>(run.iter().map(|&(_, action)| action), lang)))
        .collect()
}
