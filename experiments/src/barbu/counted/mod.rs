//! Barbu in a run: its deals and its statistics.
