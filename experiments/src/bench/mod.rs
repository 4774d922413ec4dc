//! The speed of the engine and the searches.
