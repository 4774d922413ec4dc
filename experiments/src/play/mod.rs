//! A person against bots.
