//! The library's errors as exceptions.

use std::error::Error;
use std::io;
use std::path::Path;

use oudler::engine::Illegal;
use oudler::run::RunError;
use oudler::tune::TuneError;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::{PyErr, Python, create_exception, types::PyAnyMethods};

create_exception!(
    oudler,
    IllegalAction,
    PyValueError,
    "An action that the rules forbid. `rule` names the rule."
);
create_exception!(oudler, BotError, PyRuntimeError, "A bot could not start, or could not choose.");
create_exception!(
    oudler,
    StoreError,
    PyRuntimeError,
    "A run's folder cannot be used. Nothing in it is lost."
);

/// An error's message, followed by those of its causes.
fn with_causes(error: &dyn Error) -> String {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

pub(crate) fn invalid(error: impl Error) -> PyErr {
    PyValueError::new_err(with_causes(&error))
}

/// `what` says which action it was, and whose.
pub(crate) fn illegal(py: Python<'_>, what: &str, broken: Illegal) -> PyErr {
    let error = IllegalAction::new_err(format!("{what}: {broken}"));
    error.value(py).setattr("rule", broken.rule()).err().unwrap_or(error)
}

/// The `OSError` of that kind, with the path in its message.
pub(crate) fn unusable(path: &Path, error: &io::Error) -> PyErr {
    io::Error::new(error.kind(), format!("cannot use {}: {error}", path.display())).into()
}

pub(crate) fn of_bot(error: oudler::agents::AgentError) -> PyErr {
    BotError::new_err(with_causes(&*error))
}

pub(crate) fn of_store(error: oudler::store::StoreError) -> PyErr {
    use oudler::store::StoreError::{Changed, Io, Missing, OwnAgent};
    StoreError::new_err(match &error {
        Io { path, source } => return unusable(path, source),
        Missing(folder) => format!("{} holds no run: a run is kept with out=FOLDER", folder.display()),
        OwnAgent(name) => format!("bot `{name}` has no spec, so pass it again: bots={{{name:?}: ...}}"),
        Changed { .. } => format!("{error}, or pass allow_changed=True"),
        _ => with_causes(&error),
    })
}

pub(crate) fn of_run(error: RunError) -> PyErr {
    match error {
        RunError::Store(error) => of_store(error),
        RunError::Bot { .. } => BotError::new_err(with_causes(&error)),
        _ => PyRuntimeError::new_err(with_causes(&error)),
    }
}

pub(crate) fn of_tuning(error: TuneError) -> PyErr {
    if let TuneError::Run(error) = error { of_run(error) } else { invalid(error) }
}
