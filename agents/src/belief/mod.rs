//! Worlds as likely as the other seats' actions make them.

mod tarot;

pub(crate) use tarot::Inference;
