//! Barbu in records and requests.

use oudler_engine::barbu::{Action, Barbu, Card, CardSet, Phase, Public, SEATS, Setup, Variant};
use oudler_engine::{AnyGame, Game, Seat, Suit};
use serde_json::{Value, json};

use crate::{Fault, Fields, Notation, read_contract, words};

impl Notation for Barbu {
    const WORDS: &[(&str, &str)] = &[
        ("pass", "passe"),
        ("stop", "stop"),
        ("done", "fini"),
        ("rank", "rang"),
        ("trump", "atout"),
        ("double", "contre"),
        ("redouble", "surcontre"),
        ("contract", "contrat"),
        ("no-tricks", "sans-plis"),
        ("no-hearts", "sans-cœurs"),
        ("no-queens", "sans-dames"),
        ("barbu", "barbu"),
        ("last-two", "deux-derniers"),
        ("salad", "salade"),
        ("suite", "réussite"),
        ("trumps", "atouts"),
        ("dominoes", "dominos"),
    ];
    const SYNONYMS: &[(&str, &str)] = &[
        ("jepasse", "pass"),
        ("hauteur", "rank"),
        ("doubles", "double"),
        ("redoubles", "redouble"),
        ("trumps", "trump"),
        ("atouts", "trump"),
        ("roidecoeur", "barbu"),
        ("2derniersplis", "last-two"),
        ("plis", "no-tricks"),
        ("lesplis", "no-tricks"),
        ("pasdeplis", "no-tricks"),
        ("levees", "no-tricks"),
        ("pasdelevees", "no-tricks"),
        ("coeurs", "no-hearts"),
        ("lescoeurs", "no-hearts"),
        ("pasdecoeurs", "no-hearts"),
        ("dames", "no-queens"),
        ("lesdames", "no-queens"),
        ("pasdedames", "no-queens"),
        ("lebarbu", "barbu"),
        ("2derniers", "last-two"),
        ("deuxderniersplis", "last-two"),
        ("lesdeuxderniers", "last-two"),
        ("lesdeuxderniersplis", "last-two"),
        ("deuxdernieres", "last-two"),
        ("lasalade", "salad"),
        ("generale", "salad"),
        ("lareussite", "suite"),
        ("lareussite", "dominoes"),
        ("reussite", "dominoes"),
        ("domino", "dominoes"),
        ("atout", "trumps"),
    ];

    fn game_of(setup: Setup) -> AnyGame {
        setup.variant().into()
    }

    fn dealer_of(setup: Setup) -> Seat {
        setup.dealer()
    }

    fn deck_of(setup: Setup) -> CardSet {
        setup.variant().deck()
    }

    fn write_terms(setup: Setup, object: &mut Value) {
        if setup.variant() == Variant::Short {
            object["contract"] = setup.contracts().to_string().into();
        } else {
            object["contracts"] = words(setup.contracts());
            object["owed"] = json!(setup.owed());
        }
    }

    fn read_terms(fields: &Fields) -> Result<Setup, Fault> {
        let AnyGame::Barbu(variant) = fields.game()? else {
            return Err(Fault::shape("game", "a game of Barbu"));
        };
        let (dealer, contract) =
            (fields.seat("dealer")?, |text: &str| read_contract::<Self, _>(text, variant.contracts()));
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

    fn suit_and_rank(card: Card) -> (Option<Suit>, String) {
        (Some(card.suit()), card.rank().to_string())
    }

    fn card_named(action: Action) -> Option<Card> {
        if let Action::Play(card) = action { Some(card) } else { None }
    }

    fn suit_named(action: Action) -> Option<Suit> {
        if let Action::Trump(suit) = action { Some(suit) } else { None }
    }

    fn is_move(action: Action) -> bool {
        matches!(action, Action::Play(_) | Action::Pass | Action::Stop)
    }

    fn cards_barred(public: &Public, seat: Seat) -> CardSet {
        public.barred(seat)
    }

    fn declarer_in(public: &Public) -> Option<Seat> {
        Some(public.setup().first())
    }

    fn rows_laid(public: &Public) -> Option<CardSet> {
        Some(public.rows()?.laid())
    }

    fn silence(&self) -> Option<Action> {
        matches!(self.public().phase(), Phase::Double | Phase::Redouble).then_some(Action::Done)
    }
}
