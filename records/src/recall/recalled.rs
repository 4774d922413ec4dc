//! A deal, and how much of it is sure.

use oudler_engine::{Seat, Set};

use crate::{Fault, Notation};

/// The deal of a record that may leave some cards unsettled, such as one seat's knowledge of it. Those cards are
/// made up, in a way that fits the record.
#[derive(Clone, Debug, PartialEq)]
pub struct Recalled<G: Notation> {
    pub(super) positions: Vec<G>,
    /// The cards whose hand, or place in the chien, is sure.
    pub(crate) sure: Set<G::Card>,
    /// The discards that are made up.
    pub(crate) unseen: Set<G::Card>,
    pub(super) names: Vec<String>,
}

impl<G: Notation> From<G> for Recalled<G> {
    fn from(deal: G) -> Self {
        Self { positions: vec![deal], sure: G::deck_of(deal.setup()), unseen: Set::EMPTY, names: Vec::new() }
    }
}

impl<G: Notation> Recalled<G> {
    /// The deal after its last action. If it is over, its scores are sure.
    pub fn deal(&self) -> &G {
        &self.positions[self.positions.len() - 1]
    }

    /// The deal before each action, and then after the last.
    pub fn positions(&self) -> &[G] {
        &self.positions
    }

    /// What a score sheet calls each seat, if it has names for them.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Fails if any card is made up, and says which.
    pub fn check_whole(&self) -> Result<(), Fault> {
        let (start, deck) = (self.deal().start(), G::deck_of(self.deal().setup()));
        let hands =
            Seat::all(start.seats()).map(|seat| (format!("the hand of seat {seat}"), start.hand(seat)));
        let chien = hands.clone().fold(deck, |rest, (_, hand)| rest - hand);
        let piles =
            hands.chain([("the chien".to_owned(), chien)]).filter(|&(_, cards)| !self.sure.includes(cards));
        let discard = (!self.unseen.is_empty()).then(|| "the discard".to_owned());
        unsettled(piles.map(|(name, _)| name).chain(discard).collect())
    }

    /// Fails if anything that `seat` knows in one of its [positions](Self::positions) is made up, and says what.
    pub fn check_view(&self, position: &G, seat: Seat) -> Result<(), Fault> {
        let has_discarded = position.history().any(|(by, action)| by == seat && G::is_discard(action));
        let gaps = [
            (!self.sure.includes(position.start().hand(seat)), format!("the hand of seat {seat}")),
            (!self.sure.includes(G::shown_chien(position.public())), "the chien".to_owned()),
            (has_discarded && !self.unseen.is_empty(), "the discard".to_owned()),
        ];
        unsettled(gaps.into_iter().filter_map(|(is_gap, name)| is_gap.then_some(name)).collect())
    }

    /// The one seat whose hand is sure, if no other's is.
    pub fn only_seat(&self) -> Option<Seat> {
        let start = self.deal().start();
        let mut seats = Seat::all(start.seats()).filter(|&seat| self.sure.includes(start.hand(seat)));
        seats.next().filter(|_| seats.next().is_none())
    }
}

fn unsettled(piles: Vec<String>) -> Result<(), Fault> {
    let list = match &piles[..] {
        [] => return Ok(()),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    };
    Err(Fault::Cards(format!("this needs {list}, which the actions do not settle")))
}
