//! Barbu as text.

mod display;
mod notation;
