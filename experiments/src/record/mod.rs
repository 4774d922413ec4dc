//! Deals as JSON.
