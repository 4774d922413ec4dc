//! What the server needs to know of a game.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use oudler_analysis::Analysed;
use oudler_engine::barbu::{self, Barbu};
use oudler_engine::tarot::{self, Tarot};
use oudler_engine::{AnyGame, DealError, Seat};
use oudler_records::choice;

use crate::call::Refusal;
use crate::host::{Guest, Host};

pub(crate) trait Tabled: Analysed {
    /// The first deal of a sitting, which seat 0 deals.
    fn opening(variant: Self::Variant) -> Result<Self::Setup, DealError>;

    /// The deals of a sitting.
    fn length(variant: Self::Variant) -> NonZeroUsize;

    fn guest(host: &dyn Host, name: &str, variant: Self::Variant, stop: Arc<AtomicBool>) -> Guest<Self>;
}

impl Tabled for Tarot {
    fn opening(variant: tarot::Variant) -> Result<tarot::Setup, DealError> {
        tarot::Setup::new(variant, Seat::new(0))
    }

    fn length(variant: tarot::Variant) -> NonZeroUsize {
        NonZeroUsize::new(variant.seats()).unwrap_or(NonZeroUsize::MIN)
    }

    fn guest(host: &dyn Host, name: &str, variant: tarot::Variant, stop: Arc<AtomicBool>) -> Guest<Self> {
        host.tarot_guest(name, variant, stop)
    }
}

impl Tabled for Barbu {
    fn opening(variant: barbu::Variant) -> Result<barbu::Setup, DealError> {
        barbu::Setup::opening(variant, Seat::new(0))
    }

    fn length(variant: barbu::Variant) -> NonZeroUsize {
        NonZeroUsize::new(variant.deals()).unwrap_or(NonZeroUsize::MIN)
    }

    fn guest(host: &dyn Host, name: &str, variant: barbu::Variant, stop: Arc<AtomicBool>) -> Guest<Self> {
        host.barbu_guest(name, variant, stop)
    }
}

/// The game of this name, under any `rules` that it has a choice of.
pub(crate) fn named(name: &str, rules: Option<&str>) -> Result<AnyGame, Refusal> {
    Ok(match (name.parse()?, rules) {
        (AnyGame::Tarot(variant), Some(rules)) => {
            variant.with_rules(choice("rules", rules, tarot::Rules::ALL)?).into()
        }
        (game, _) => game,
    })
}
