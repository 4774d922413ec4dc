//! What an analysis needs to know of a game.

use oudler_agents::Playable;
use oudler_engine::{AnyGame, Seat, Set, View};
use oudler_records::Fault;
use oudler_records::display::Displayed;

use crate::{Analysis, Assuming, Holding};

/// A game that an [`Analyst`](crate::Analyst) can rate. Every game is one.
pub trait Analysed: Appraisal {}

impl<G: Appraisal> Analysed for G {}

/// The half of [`Analysed`] that only this crate calls.
pub trait Appraisal: Displayed + Playable<Variant: Into<AnyGame>> {
    /// The heading over [`Appraisal::plans`], in English and in French.
    const PLANS: [&str; 2] = ["Best plans", "Meilleurs plans"];
    /// What to call the [declarer](Appraisal::declarer), any other seat, and one of those at [high
    /// stakes](Appraisal::is_high_stakes).
    const ROLES: [&str; 3] = ["declarer", "other", ""];

    /// Runs of the seat's own actions that make one choice, such as whole discards.
    fn plans(_: &View<'_, Self>) -> Vec<Vec<Self::Action>> {
        Vec::new()
    }

    /// The cards whose place matters most. Those that the seat can see are left out later.
    fn key_cards(view: &View<'_, Self>) -> Set<Self::Card> {
        view.unseen()
    }

    /// The reference count and the fitted count of the hand, where it is to bid.
    fn hand_counts(_: &View<'_, Self>) -> Option<(i32, i32)> {
        None
    }

    /// The seat that has bid highest or named the contract, once there is one.
    fn declarer(&self) -> Option<Seat> {
        None
    }

    /// Whether its contract is one of the rare ones on which most rides.
    fn is_high_stakes(&self) -> bool {
        false
    }

    /// Whether `seat` has taken on a contract that it can make or lose.
    fn is_taker(&self, _seat: Seat) -> bool {
        false
    }

    /// Whether each of the view's actions must be taken in some deal of the game, so that what counts
    /// is how much better this hand does in it than another would.
    fn is_rationed(_: &View<'_, Self>) -> bool {
        false
    }

    /// What to do with a hand on its own.
    fn appraise(_: &Assuming<Self>, _: Self::Variant, _: &Holding) -> Result<Analysis, Fault> {
        Err(Fault::Cards("a hand of this game can only be analysed in a record".to_owned()))
    }
}
