//! Self-play, which makes the trainer's positions and their labels.

mod labeller;
mod settings;
mod tables;

pub use labeller::Samples;
pub use settings::Settings;
pub use tables::SelfPlay;
pub(crate) use tables::Tables;
