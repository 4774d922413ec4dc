//! `VectorEnv`: many tables that take one step a call.

mod class;
mod table;
mod tables;
mod workers;

pub(crate) use class::VectorEnv;
