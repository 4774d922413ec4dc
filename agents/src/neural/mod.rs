//! Networks: what they are shown, their forward pass, their files, and the policy, value and belief that they give.

mod barbu;
mod belief;
mod encoding;
mod file;
mod inputs;
mod lookahead;
mod model;
mod placement;
mod policy;
mod runner;
mod shipped;
mod tarot;
mod training;

pub(crate) use belief::NetBelief;
pub(crate) use encoding::Encoded;
pub use file::VERSIONS;
pub use inputs::{Inputs, Part, Task};
pub(crate) use lookahead::Lookahead;
pub(crate) use policy::NetPolicy;
pub use shipped::Networks;
pub(crate) use training::Tables;
pub use training::{Samples, SelfPlay, Settings};
