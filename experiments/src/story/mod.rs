//! A deal told in words.
