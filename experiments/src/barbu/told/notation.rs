//! Barbu in records and requests.

use oudler_engine::Seat;
use oudler_engine::barbu::{Barbu, CardSet, Public, Setup, Variant};
use serde_json::{Value, json};

use crate::AnyGame;
use crate::record::{Notation, words};

impl Notation for Barbu {
    fn setup_of(public: &Public) -> Setup {
        public.setup()
    }

    fn game_of(setup: Setup) -> AnyGame {
        setup.variant().into()
    }

    fn dealer_of(setup: Setup) -> Seat {
        setup.dealer()
    }

    fn deck_of(setup: Setup) -> CardSet {
        setup.variant().deck()
    }

    fn write_setup(setup: Setup, object: &mut Value) {
        if setup.variant() == Variant::Short {
            object["contract"] = setup.contracts().to_string().into();
        } else {
            object["contracts"] = words(setup.contracts());
            object["owed"] = json!(setup.owed());
        }
    }
}
