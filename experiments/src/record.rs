//! Deals as JSON records and score sheets, and house scoring: written one way, and read as people write them.

use oudler_agents::Playable;
use oudler_engine::AnyGame;
use oudler_records::Notation;
pub use oudler_records::scoring::read as read_scoring;
pub use oudler_records::{
    Fault, Lang, Recalled, Record, RecordError, Records, read_action, read_cards, write,
};

/// A game whose deals can be written down and read back. Every game is one.
#[doc(alias = "notation")]
pub trait Recorded: Notation + Playable<Variant: Into<AnyGame>> {}

impl<G: Notation + Playable<Variant: Into<AnyGame>>> Recorded for G {}
