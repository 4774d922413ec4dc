//! Tarot in records and requests.

use oudler_engine::tarot::{Action, Card, CardSet, Phase, Public, Rules, Setup, Tarot};
use oudler_engine::{AnyGame, Game, Seat, Suit};
use serde_json::Value;

use crate::{Fault, Fields, Notation, choice};

impl Notation for Tarot {
    const WORDS: &[(&str, &str)] = &[
        ("pass", "passe"),
        ("petite", "petite"),
        ("garde", "garde"),
        ("garde-sans", "garde-sans"),
        ("garde-contre", "garde-contre"),
        ("call", "appel"),
        ("no-call", "sans-appel"),
        ("discard", "écart"),
        ("chelem", "chelem"),
        ("no-chelem", "sans-chelem"),
        ("poignee", "poignée"),
        ("simple", "simple"),
        ("double", "double"),
        ("triple", "triple"),
        ("show", "montre"),
    ];
    const SYNONYMS: &[(&str, &str)] = &[
        ("petit", "T1"),
        ("lepetit", "T1"),
        ("excuse", "EX"),
        ("lexcuse", "EX"),
        ("exc", "EX"),
        ("fool", "EX"),
        ("jepasse", "pass"),
        ("prise", "petite"),
        ("jeprends", "petite"),
        ("jegarde", "garde"),
        ("gs", "garde-sans"),
        ("gardesanslechien", "garde-sans"),
        ("gc", "garde-contre"),
        ("gardecontrelechien", "garde-contre"),
        ("appelle", "call"),
        ("appelau", "call"),
        ("ecarte", "discard"),
        ("pasdechelem", "no-chelem"),
        ("poignee", "poignee:simple"),
        ("simplepoignee", "poignee:simple"),
        ("doublepoignee", "poignee:double"),
        ("triplepoignee", "poignee:triple"),
    ];
    const STRANGERS: &[(&str, &str)] = &[(
        "pousse",
        "the pousse, between a petite and a garde, is no contract of these rules: write petite or garde",
    )];

    fn game_of(setup: Setup) -> AnyGame {
        setup.variant().into()
    }

    fn dealer_of(setup: Setup) -> Seat {
        setup.dealer()
    }

    fn deck_of(_: Setup) -> CardSet {
        CardSet::DECK
    }

    fn dealt_hand_size(setup: Setup) -> usize {
        setup.variant().hand_size()
    }

    fn write_terms(setup: Setup, object: &mut Value) {
        object["rules"] = setup.variant().rules().name().into();
    }

    fn read_terms(fields: &Fields) -> Result<Setup, Fault> {
        let AnyGame::Tarot(variant) = fields.game()? else {
            return Err(Fault::shape("game", "a game of Tarot"));
        };
        let rules = fields.text("rules")?.map(|text| choice("set of rules", text, Rules::ALL)).transpose()?;
        Ok(Setup::new(variant.with_rules(rules.unwrap_or(Rules::Fft)), fields.seat("dealer")?)?)
    }

    fn suit_and_rank(card: Card) -> (Option<Suit>, String) {
        let rank = match (card.suit(), card.rank()) {
            _ if card == Card::EXCUSE => card.to_string(),
            (Some(_), court @ Card::JACK..) => {
                ["J", "C", "Q", "K"][usize::from(court - Card::JACK)].to_owned()
            }
            (_, number) => number.to_string(),
        };
        (card.suit(), rank)
    }

    fn card_named(action: Action) -> Option<Card> {
        match action {
            Action::Play(card) | Action::Discard(card) | Action::Show(card) | Action::Call(card) => {
                Some(card)
            }
            _ => None,
        }
    }

    fn is_move(action: Action) -> bool {
        matches!(action, Action::Play(_))
    }

    fn is_discard(action: Action) -> bool {
        matches!(action, Action::Discard(_) | Action::HiddenDiscard)
    }

    fn goes_with_first_card(action: Action) -> bool {
        matches!(action, Action::Poignee(_) | Action::Show(_))
    }

    fn cards_proved(action: Action) -> CardSet {
        match action {
            Action::Call(card) if card.suit().is_some() && card.rank() >= Card::JACK => {
                (card.rank() + 1..=Card::KING).flat_map(CardSet::of_rank).collect()
            }
            Action::Call(_) => CardSet::EMPTY,
            _ => Self::card_named(action).into_iter().collect(),
        }
    }

    fn cards_barred(public: &Public, seat: Seat) -> CardSet {
        let had_to = Self::chien_taker(public) == Some(seat) && !public.discarded_trumps().is_empty();
        public.barred(seat) | if had_to { CardSet::PLAIN - CardSet::KINGS } else { CardSet::EMPTY }
    }

    fn discardable() -> [CardSet; 2] {
        [CardSet::PLAIN - CardSet::KINGS, CardSet::DECK - CardSet::KINGS - CardSet::OUDLERS]
    }

    fn voiding(setup: Setup) -> Option<(Card, CardSet)> {
        let others = (CardSet::DECK - CardSet::PLAIN).without(Card::PETIT);
        (setup.variant().rules() == Rules::Fft).then_some((Card::PETIT, others))
    }

    fn shown_chien(public: &Public) -> CardSet {
        public.chien()
    }

    fn declarer_in(public: &Public) -> Option<Seat> {
        public.bid().map(|(taker, _)| taker)
    }

    fn chien_taker(public: &Public) -> Option<Seat> {
        public.bid().map(|(taker, _)| taker).filter(|_| !public.chien().is_empty())
    }

    fn implied(&self, next: Option<Action>) -> Vec<Action> {
        let (public, variant) = (self.public(), self.setup().variant());
        let Some(seat) = self.to_move() else { return Vec::new() };
        let play_begins = matches!(next, None | Some(Action::Play(_) | Action::Poignee(_)));
        match (public.phase(), public.poignee(seat)) {
            (Phase::Discard, _)
                if public.hand_size(seat) == variant.hand_size() + variant.chien_size()
                    && (play_begins || matches!(next, Some(Action::Chelem | Action::NoChelem))) =>
            {
                vec![Action::HiddenDiscard; variant.chien_size()]
            }
            (Phase::Chelem, _) if play_begins => vec![Action::NoChelem],
            (Phase::Show, Some(poignee))
                if public.shown(seat).is_empty() && next.is_some_and(Self::is_move) =>
            {
                CardSet::TRUMPS.iter().take(poignee.size(variant)).map(Action::Show).collect()
            }
            _ => Vec::new(),
        }
    }

    fn silence(&self) -> Option<Action> {
        (self.public().phase() == Phase::Bid).then_some(Action::Pass)
    }
}
