//! The linear policy that `rule` plays by and the searches roll out with, and what each game adds to it.

pub(crate) mod barbu;
pub(crate) mod features;
mod fitting;
mod policy;
pub(crate) mod tarot;

pub(crate) use policy::{LaneRollouts, LinearPolicy, Rollout};
