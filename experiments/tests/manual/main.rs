//! What the README and the docs promise.

mod bench;
#[cfg(unix)]
mod examples;
