//! Barbu's file of weights.

use std::ops::Range;

use oudler_engine::barbu::{Contract, Variant};

use crate::weights::{Layout, Section};

/// The contracts of both games together.
const CONTRACTS: usize = 14;
/// The declarer, and any other seat.
pub(super) const ROLES: usize = 2;
const TEXT: &str = include_str!("../../../weights/barbu.toml");

pub(super) const FEATURES: Section = Section::new(
    TEXT,
    "play",
    CONTRACTS,
    "One column for each contract of the short game, then for each of the classic game.",
);

pub(super) const APPRAISAL: Section = Section::new(
    TEXT,
    "appraisal",
    ROLES * CONTRACTS,
    "What a hand is worth. For each of those contracts in turn: the declarer, and any other seat.",
);

pub(super) const USUAL: Section = Section::new(
    TEXT,
    "usual",
    ROLES * CONTRACTS,
    "What appraisals come to over all hands, in the same columns.",
);

pub(crate) static WEIGHTS: Layout = Layout::new(
    "The weights of Barbu's features, in 64ths. The `train` example writes this file.",
    TEXT,
    &[FEATURES, APPRAISAL, USUAL],
);

/// The contract's columns in a section that has `each` of them for every contract.
pub(super) fn columns(variant: Variant, contract: Contract, each: usize) -> Range<usize> {
    let contracts = variant.contracts();
    let place = variant as usize * contracts.len()
        + contracts.iter().position(|&known| known == contract).unwrap_or(0);
    place * each..(place + 1) * each
}
