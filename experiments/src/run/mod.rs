//! Tournaments and self-play.
