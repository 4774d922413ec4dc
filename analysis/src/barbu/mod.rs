//! Barbu under analysis.

mod analysis;
