//! Runs kept on disk.
