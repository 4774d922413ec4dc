//! Tarot under analysis.

mod analysis;
mod discards;
