//! Hands, deals and scoring as people write them.

mod common;
mod hands;
mod remembered;
mod scoring;
mod sheets;
