//! The page of `oudler web`, and its server. The page holds no rules: it draws the scenes that it is sent.
//!
//! This crate is a part of `oudler`, and offers nothing to other programs.

mod assets;
mod call;
mod game;
mod guard;
mod host;
mod play;
mod runs;
mod scene;
mod server;
mod setup;
mod study;

pub use host::{Guest, Host, Site};
pub use server::serve;
