//! Tarot for people: its records, spellings and stories.

mod discards;
mod insight;
mod notation;
mod story;
