//! Tarot as text.

mod display;
mod notation;
