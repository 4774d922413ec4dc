//! The deals that Tarot's weights are fitted on.

use oudler_engine::tarot::{Action, Contract, Setup, Tarot, Variant};
use oudler_engine::{Dice, Game, Seat, View};

use super::advisor::{self, Advisor, ROLES};
use super::reference_count;
use super::weights::TERMS;
use crate::ballot::Weights;
use crate::train::{self, Course, Recorder, Sheet};

/// Gardes taken by the hand with the highest count.
struct Gardes(Variant);

impl Course<Tarot> for Gardes {
    fn deal(&self, dice: &mut Dice) -> Tarot {
        let seats = self.0.seats();
        let mut deal = Tarot::deal(Setup::new(self.0, Seat::new(0)).expect("every table has seat 0"), dice);
        let taker = Seat::all(seats).max_by_key(|&seat| reference_count(deal.hand(seat)));
        while deal.ply() < seats && deal.to_move().is_some() {
            deal.play_unchecked(if deal.to_move() == taker {
                Action::Bid(Contract::Garde)
            } else {
                Action::Pass
            });
        }
        deal
    }

    fn weights<'a>(&self, advisor: &'a mut Advisor) -> &'a mut Weights {
        &mut advisor.weights
    }

    fn offers(&self, view: &View<'_, Tarot>, recorder: &mut Recorder) {
        advisor::offers(view, recorder);
    }

    fn action(&self, view: &View<'_, Tarot>, index: u8) -> Action {
        advisor::pick(view, index)
    }
}

/// The source of the table of weights, refitted for each of `variants` on `deals` deals.
pub(crate) fn refit(variants: &[Variant], deals: usize) -> String {
    let mut sheet = Sheet::new(TERMS);
    for &variant in variants {
        train::improve(&Gardes(variant), variant, sheet.columns(advisor::column(variant), ROLES), deals);
    }
    let columns = "For three, four and five players in turn: the taker, the partner, and a defender who sits badly or well.";
    train::source(&[sheet.source("TERMS", columns)])
}
