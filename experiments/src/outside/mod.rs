//! Bots in other programs, and being one.
