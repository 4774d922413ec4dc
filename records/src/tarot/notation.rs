//! Tarot in records and requests.

use oudler_engine::tarot::{Action, CardSet, Phase, Public, Rules, Setup, Tarot};
use oudler_engine::{AnyGame, Game, Seat};
use serde_json::Value;

use crate::{Fault, Fields, Notation, choice};

impl Notation for Tarot {
    const RANK_SYNONYMS: &[(&str, &str)] = &[("a", "1")];
    const SYNONYMS: &[(&str, &str)] = &[
        ("petit", "T1"),
        ("lepetit", "T1"),
        ("excuse", "EX"),
        ("lexcuse", "EX"),
        ("passe", "pass"),
        ("prise", "petite"),
        ("gardesanslechien", "garde-sans"),
        ("gardecontrelechien", "garde-contre"),
        ("simplepoignee", "poignee:simple"),
        ("doublepoignee", "poignee:double"),
        ("triplepoignee", "poignee:triple"),
    ];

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

    fn read_setup(fields: &Fields) -> Result<Setup, Fault> {
        let AnyGame::Tarot(variant) = fields.game()? else {
            return Err(Fault::shape("game", "a game of Tarot"));
        };
        let rules = fields.text("rules")?.map(|text| choice("set of rules", text, Rules::ALL)).transpose()?;
        Ok(Setup::new(variant.with_rules(rules.unwrap_or(Rules::Fft)), fields.seat("dealer")?)?)
    }

    fn dealt_hand_size(setup: Setup) -> usize {
        setup.variant().hand_size()
    }

    fn implied(&self, next: Action) -> Option<Action> {
        let play_begins = matches!(next, Action::Play(_) | Action::Poignee(_));
        (self.public().phase() == Phase::Chelem && play_begins).then_some(Action::NoChelem)
    }
}
