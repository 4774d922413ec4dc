//! `oudler._core`, the compiled half of the Python package. The doc comments on its classes and functions are
//! their docstrings, and `python/oudler/_core.pyi` has their types.
#![cfg(feature = "extension")]

mod analysis;
mod arrays;
mod bot;
mod data;
mod deal;
mod entrant;
mod env;
mod error;
mod family;
mod host;
mod input;
mod layout;
mod options;
mod rollout;
mod runs;
mod spec;
mod training;
mod tuning;

#[pyo3::pymodule]
mod _core {
    use std::ffi::OsString;
    use std::process::ExitCode;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        analysis::{analyze_hand, analyze_view, review},
        bot::{Bot, bot_names},
        data::{Source, tabulate},
        deal::{Deal, View},
        env::VectorEnv,
        error::{BotError, IllegalAction, StoreError},
        layout::{Field, Layout},
        rollout::rollout,
        runs::{compare, merge, play, report, resume, undo_add},
        training::{SelfPlay, networks},
        tuning::{bidding, tune},
    };

    #[pymodule_init]
    fn constants(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let games = oudler::AnyGame::ALL.iter().map(|game| game.name());
        module.add("GAMES", pyo3::types::PyTuple::new(module.py(), games)?)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }

    /// Runs the `oudler` command, and gives its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, words: Vec<OsString>) -> u8 {
        let status = py.detach(|| oudler::cli::run(words));
        (0..=u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(1)
    }
}
