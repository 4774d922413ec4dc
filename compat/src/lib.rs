//! Runs the README's Rust examples. They are here because a published crate cannot reach outside its folder.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
