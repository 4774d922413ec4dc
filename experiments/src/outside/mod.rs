//! Bots that are other programs: both ends of the bot protocol, one JSON object a line.

mod agent;
mod error;
mod pipes;
mod request;
mod serve;

pub use agent::{Outside, Program};
pub use error::OutsideError;
pub use serve::Server;
