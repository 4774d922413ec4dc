//! A program that uses all that the last release offered. If it does not compile, someone's program
//! no longer does: mend the library, not these files.
//!
//! `scripts/api.py` writes `released` when a release is made. Nothing in it is ever run.

#[rustfmt::skip]
#[allow(unused, deprecated, irrefutable_let_patterns, clippy::all, reason = "it only has to compile")]
mod released;
mod written;
