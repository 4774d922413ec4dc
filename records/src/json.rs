//! The deal of a JSON record.

use oudler_engine::{DealError, Scoring};
use serde_json::Value;

use crate::hands::{Pile, chien_size, listed, text_of};
use crate::recall::{Place, Recalled, Walk};
use crate::{Dialect, Fault, Fields, Notation, scoring};

impl Fields {
    /// Reads what [`write_setup`](crate::write_setup) writes, with the game and the dealer.
    pub fn setup<G: Notation>(&self) -> Result<G::Setup, Fault> {
        let (setup, game) = (G::read_terms(self)?, self.game()?);
        let house = self.get("scoring")?.map(|object| scoring::from_json(game, object)).transpose()?;
        Ok(house.map_or(setup, |house| G::scored(setup, &house)))
    }

    pub(crate) fn recall<G: Notation>(
        &self,
        dialect: Dialect,
        scoring: Option<&Scoring>,
    ) -> Result<Recalled<G>, Fault> {
        let setup = self.setup::<G>()?;
        let (seats, size) = (G::game_of(setup).seats(), G::dealt_hand_size(setup));
        let hands = match self.get("hands")? {
            Some(hands) => {
                &hands.as_array().ok_or_else(|| Fault::shape("hands", "an array of hands, by seat"))?[..]
            }
            None => &[],
        };
        if !hands.is_empty() && !(seats - 1..=seats).contains(&hands.len()) {
            return Err(DealError::Hands { expected: seats, found: hands.len() }.into());
        }
        let pile = |holder, size, key, cards: Option<&Value>| {
            Pile::read::<G>(holder, size, &text_of(key, cards.unwrap_or(&Value::Null))?, dialect)
        };
        let (chien, chien_size) = (self.get("chien")?, chien_size::<G>(setup));
        let hands = (0..seats).map(|seat| pile(format!("seat {seat}"), size, "hands", hands.get(seat)));
        let chien = pile("the chien".to_owned(), chien_size, "chien", chien.filter(|_| chien_size > 0));
        let piles = hands.chain([chien]).collect::<Result<Vec<_>, _>>()?;

        let mut walk = Walk::<G>::new(setup, listed(&piles, G::deck_of(setup))?);
        let actions = self.phrases("actions", |text| dialect.known_action::<G>(text).is_some())?;
        for (number, text) in (1..).zip(actions.unwrap_or_default()) {
            let action =
                dialect.action::<G>(&text).map_err(|fault| fault.within(format!("action {number}")))?;
            walk.take(action, Place::Action(number));
        }
        walk.settle(self.numbers("scores")?.as_deref(), scoring)
    }
}
