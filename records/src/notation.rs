//! What records and requests need to know of a game.

use oudler_engine::{AnyGame, Game, Seat, Set, Suit};
use serde_json::Value;

use crate::{Fault, Fields};

/// A game whose deals can be written down and read back.
pub trait Notation: Game {
    /// Each word of the engine's actions, with the French one that is printed for it.
    const WORDS: &[(&str, &str)];
    /// Other words that are read, folded, each with the engine's word, action or card.
    const SYNONYMS: &[(&str, &str)];
    /// Words of the game that name no action here, folded, each with the reason.
    const STRANGERS: &[(&str, &str)] = &[];

    /// The game of a deal with this setup.
    fn game_of(setup: Self::Setup) -> AnyGame;

    /// Its dealer.
    fn dealer_of(setup: Self::Setup) -> Seat;

    /// Its deck.
    fn deck_of(setup: Self::Setup) -> Set<Self::Card>;

    /// The cards in each of its dealt hands.
    fn dealt_hand_size(setup: Self::Setup) -> usize;

    /// Adds the keys that, with the game, the dealer and the scoring, settle `setup`.
    fn write_terms(setup: Self::Setup, object: &mut Value);

    /// Reads the game, the dealer and what [`Notation::write_terms`] writes.
    fn read_terms(fields: &Fields) -> Result<Self::Setup, Fault>;

    /// A card's suit, unless it is a trump or the Excuse, and its rank as it is written after that.
    fn suit_and_rank(card: Self::Card) -> (Option<Suit>, String);

    /// The card that an action plays, discards, shows or calls.
    fn card_named(action: Self::Action) -> Option<Self::Card>;

    /// The suit that an action names.
    fn suit_named(_: Self::Action) -> Option<Suit> {
        None
    }

    /// Whether `action` belongs to the play, and not to what is said around it.
    fn is_move(action: Self::Action) -> bool;

    /// The card that an action plays.
    fn card_played(action: Self::Action) -> Option<Self::Card> {
        Self::card_named(action).filter(|_| Self::is_move(action))
    }

    /// Whether `action` puts a card face down, seen or not.
    fn is_discard(_: Self::Action) -> bool {
        false
    }

    /// Whether `action` is said just before its seat's first card.
    fn goes_with_first_card(_: Self::Action) -> bool {
        false
    }

    /// The cards that `action` proves its seat to have had.
    fn cards_proved(action: Self::Action) -> Set<Self::Card> {
        Self::card_named(action).into_iter().collect()
    }

    /// The cards that `seat` has proved not to hold any more.
    fn cards_barred(public: &Self::Public, seat: Seat) -> Set<Self::Card>;

    /// The cards that an unseen discard may be, and those that it may be if it must.
    fn discardable() -> [Set<Self::Card>; 2] {
        [Set::EMPTY; 2]
    }

    /// A card that voids the deal in a hand with none of these others, if there is one.
    fn voiding(_: Self::Setup) -> Option<(Self::Card, Set<Self::Card>)> {
        None
    }

    /// The seat that has bid highest so far, or that names the contract.
    fn declarer_in(public: &Self::Public) -> Option<Seat>;

    /// The chien, once every seat has seen it.
    fn shown_chien(_: &Self::Public) -> Set<Self::Card> {
        Set::EMPTY
    }

    /// The seat that has taken it.
    fn chien_taker(_: &Self::Public) -> Option<Seat> {
        None
    }

    /// The cards on the table, if they are laid in rows.
    fn rows_laid(_: &Self::Public) -> Option<Set<Self::Card>> {
        None
    }

    /// The actions that go without saying when `next` follows, or when the play is to begin. Any cards in them are
    /// stand-ins.
    fn implied(&self, _next: Option<Self::Action>) -> Vec<Self::Action> {
        Vec::new()
    }

    /// What the seat to move says where a score sheet skips it.
    fn silence(&self) -> Option<Self::Action>;
}
