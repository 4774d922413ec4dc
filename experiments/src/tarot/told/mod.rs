//! Tarot for people: its records, spellings and stories.

mod notation;
mod story;
