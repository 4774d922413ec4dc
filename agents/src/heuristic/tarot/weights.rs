//! Tarot's files of weights.

use std::ops::Range;

use oudler_engine::tarot::Variant;

use crate::heuristic::features::Weights;
use crate::weights::{Layout, Section, WeightFile};

/// The taker, the partner, and a defender who sits badly or well.
const ROLES: usize = 4;
const TEXT: &str = include_str!("../../../weights/tarot.toml");
const BIDS_TEXT: &str = include_str!("../../../weights/tarot-bids.toml");

pub(super) const FEATURES: Section = Section::new(
    TEXT,
    "play",
    3 * ROLES,
    "For three, four and five players in turn: the taker, the partner, and a defender who sits badly or well.",
);

pub(crate) static WEIGHTS: Layout = Layout::new(
    "The weights of Tarot's features, in 64ths. The `train` example writes this file.",
    TEXT,
    &[FEATURES],
);

pub(super) const TUNED: Section = Section::new(BIDS_TEXT, "tuned", 3, "For three, four and five players.");

pub(super) static BIDS: Layout = Layout::new(
    "What `bidding=tuned` stands for. The `fit_bids` example writes this file.",
    BIDS_TEXT,
    &[TUNED],
);

/// The variant's columns of [`FEATURES`].
pub(super) const fn columns(variant: Variant) -> Range<usize> {
    (variant.seats() - 3) * ROLES..(variant.seats() - 2) * ROLES
}

/// The weights that `file` has for `variant`.
pub(crate) fn weights(file: &WeightFile, variant: Variant) -> Weights {
    Weights::new(file.rows(&FEATURES), columns(variant))
}
