//! Barbu for people: its records, spellings and stories.

mod insight;
mod notation;
mod story;
