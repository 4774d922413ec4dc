//! Bots kept in files.
