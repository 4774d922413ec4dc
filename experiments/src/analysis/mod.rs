//! What each action is worth in a position.
