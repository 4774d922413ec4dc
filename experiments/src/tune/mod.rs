//! Fitting a bot's numbers.
