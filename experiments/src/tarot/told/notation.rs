//! Tarot in records and requests.

use oudler_engine::Seat;
use oudler_engine::tarot::{CardSet, Public, Setup, Tarot};
use serde_json::Value;

use crate::AnyGame;
use crate::record::Notation;

impl Notation for Tarot {
    fn setup_of(public: &Public) -> Setup {
        public.setup()
    }

    fn game_of(setup: Setup) -> AnyGame {
        setup.variant().into()
    }

    fn dealer_of(setup: Setup) -> Seat {
        setup.dealer()
    }

    fn deck_of(_: Setup) -> CardSet {
        CardSet::DECK
    }

    fn shown_chien(public: &Public) -> CardSet {
        public.chien()
    }

    fn write_setup(setup: Setup, object: &mut Value) {
        object["rules"] = setup.variant().rules().name().into();
    }
}
