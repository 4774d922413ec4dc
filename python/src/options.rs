//! The keyword arguments that one of the package's functions was called with.

use oudler::AnyGame;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::input;

#[derive(FromPyObject)]
pub(crate) struct Options<'py>(Bound<'py, PyDict>);

impl<'py> Options<'py> {
    pub(crate) fn py(&self) -> Python<'py> {
        self.0.py()
    }

    pub(crate) fn game(&self) -> PyResult<AnyGame> {
        input::game(&self.get::<String>("game")?, self.get::<Option<String>>("rules")?.as_deref())
    }

    /// The argument `name`, which is None if the function has no such argument.
    pub(crate) fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<T> {
        let value = self.0.get_item(name)?.unwrap_or_else(|| self.py().None().into_bound(self.py()));
        value.extract().map_err(|error| {
            let error: PyErr = Into::into(error);
            PyTypeError::new_err(format!("{name} cannot be {value:?}: {}", error.value(self.py())))
        })
    }
}
