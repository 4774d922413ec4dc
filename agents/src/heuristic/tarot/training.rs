//! The deals that Tarot's weights are fitted on.

use oudler_engine::tarot::{Action, Contract, Setup, Tarot, Variant};
use oudler_engine::{Dice, Game, Kernel, Seat, View};

use super::bid::Bidding;
use super::count::{Count, reference_count};
use super::picks;
use super::play::CardPlay;
use super::player::TarotPlayer;
use super::weights::{BIDS, FEATURES, TUNED, WEIGHTS, columns, weights};
use crate::heuristic::fitting::{Recorder, Task, improve};
use crate::heuristic::policy::Player;
use crate::param::Params;
use crate::weights::WeightFile;

/// Gardes taken by the hand with the highest count.
struct Gardes(Variant);

impl Task<Tarot> for Gardes {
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

    fn player(&self, file: &WeightFile) -> impl Player<Tarot> + use<> {
        let bidding = Bidding::new(self.0, &Params::new(Bidding::params(self.0)));
        TarotPlayer {
            bidding,
            bid_search: None,
            cards: CardPlay { weights: weights(file, self.0), sure: true },
            kernel: Kernel::best(),
        }
    }

    fn propose(&self, view: &View<'_, Tarot>, recorder: &mut Recorder) {
        picks::propose(view, true, recorder);
    }

    fn action(&self, view: &View<'_, Tarot>, index: u8) -> Action {
        picks::pick(view, index)
    }
}

/// The text of `weights/tarot.toml`, refitted for each of `variants` on `deals` more deals.
pub fn refit(variants: &[Variant], deals: usize) -> String {
    let mut file = WEIGHTS.built_in().as_ref().clone();
    for &variant in variants {
        improve(&Gardes(variant), &mut file, &FEATURES, columns(variant), deals);
    }
    file.to_string()
}

/// The text of `weights/tarot-bids.toml`, with these biddings in place of the present ones.
pub fn with_bidding(biddings: &[(Variant, Bidding)]) -> String {
    let mut file = BIDS.built_in().as_ref().clone();
    for (variant, Bidding { count, thresholds }) in biddings {
        let points = if let Count::Weighted(points) = count { &points[..] } else { &[] };
        let points = Count::FEATURES.iter().map(|&(name, _)| name).zip(points.iter().copied());
        for (name, value) in thresholds.settings(*variant).chain(points) {
            file.rows_mut(&TUNED)[TUNED.row(name)][variant.seats() - 3] = value as i16;
        }
    }
    file.to_string()
}
