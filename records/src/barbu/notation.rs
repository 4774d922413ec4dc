//! Barbu in records and requests.

use oudler_engine::barbu::{Barbu, CardSet, SEATS, Setup, Variant};
use oudler_engine::{AnyGame, Seat};
use serde_json::{Value, json};

use crate::{Fault, Fields, Notation, choice, words};

impl Notation for Barbu {
    const RANK_SYNONYMS: &[(&str, &str)] = &[("1", "A"), ("t", "10")];
    const SYNONYMS: &[(&str, &str)] = &[("passe", "pass")];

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

    fn read_setup(fields: &Fields) -> Result<Setup, Fault> {
        let AnyGame::Barbu(variant) = fields.game()? else {
            return Err(Fault::shape("game", "a game of Barbu"));
        };
        let (dealer, contract) =
            (fields.seat("dealer")?, |text: &str| choice("contract", text, variant.contracts()));
        if variant == Variant::Short {
            let name = fields.text("contract")?.ok_or(Fault::Missing("contract"))?;
            return Ok(Setup::short(dealer, contract(name)?)?);
        }
        let contracts = match fields.phrases("contracts", |text| contract(text).is_ok())? {
            Some(names) => names.iter().map(|name| contract(name)).collect::<Result<_, _>>()?,
            None => variant.contracts().iter().copied().collect(),
        };
        let owed = fields.numbers::<u8>("owed")?.unwrap_or(vec![0; SEATS]);
        let owed =
            owed.try_into().map_err(|_| Fault::shape("owed", "a number for each of the four seats"))?;
        Ok(Setup::classic(dealer, contracts, owed)?)
    }

    fn dealt_hand_size(setup: Setup) -> usize {
        setup.variant().hand_size()
    }
}
