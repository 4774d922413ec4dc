//! The names of what is in the arrays.

use oudler::engine::observation;
use oudler::with_game;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PySlice, PyTuple};

use crate::arrays::filled;
use crate::family::{Family, spelled};
use crate::input;

/// A named stretch of an observation.
#[pyclass(module = "oudler", frozen)]
pub(crate) struct Field(observation::Field);

#[pymethods]
impl Field {
    /// Its name.
    #[getter]
    fn name(&self) -> &'static str {
        self.0.name
    }

    /// What it holds, in a sentence.
    #[getter]
    fn about(&self) -> &'static str {
        self.0.about
    }

    /// Its place along an observation's last axis.
    #[getter]
    fn slice<'py>(&self, py: Python<'py>) -> Bound<'py, PySlice> {
        PySlice::new(py, self.0.range.start as isize, self.0.range.end as isize, 1)
    }

    /// Its length, or its rows and columns.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.0.shape)
    }

    /// The largest value of an entry. The smallest is 0.
    #[getter]
    fn high(&self) -> u8 {
        self.0.high
    }

    fn __repr__(&self) -> String {
        format!("<Field {} at {:?}: {}>", self.0.name, self.0.range, self.0.about)
    }
}

/// The fields of a game's observations, and the order of its cards and actions.
///
/// Seats are counted from the observer, who is 0. `layout["hand"].slice` finds a field, and
/// `layout.read(observation, "played")` gives one in its shape.
#[pyclass(module = "oudler", frozen)]
pub(crate) struct Layout {
    /// The game's name.
    #[pyo3(get)]
    game: &'static str,
    /// The number of players.
    #[pyo3(get)]
    seats: usize,
    /// The bytes in an observation.
    #[pyo3(get)]
    size: usize,
    /// The deck, in the order that each field of cards has it.
    #[pyo3(get)]
    cards: Vec<String>,
    /// The actions, by index. The first ones play the cards of the deck, in order.
    #[pyo3(get)]
    pub(crate) action_names: Vec<String>,
    /// The rows and the columns of the hidden cards.
    #[pyo3(get)]
    hidden_shape: (usize, usize),
    fields: &'static [observation::Field],
}

#[pymethods]
impl Layout {
    #[new]
    pub(crate) fn new(game: &str) -> PyResult<Self> {
        let game = input::game(game, None)?;
        with_game!(game, |G, variant| {
            let layout = G::layout_of(variant);
            Ok(Self {
                game: game.name(),
                seats: game.seats(),
                size: layout.size(),
                cards: spelled(layout.cards()),
                action_names: spelled(layout.actions()),
                hidden_shape: layout.hidden_shape().into(),
                fields: layout.fields(),
            })
        })
    }

    /// The version of the layouts. It goes up whenever a field or an action's index changes.
    #[getter]
    fn version(&self) -> u32 {
        observation::VERSION
    }

    /// The fields by name, in order.
    #[getter]
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        pyo3::types::IntoPyDict::into_py_dict(
            self.fields.iter().map(|field| (field.name, Field(field.clone()))),
            py,
        )
    }

    /// The largest value of each entry of an observation. Divide by it to get inputs from 0 to 1.
    #[getter]
    fn high<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, numpy::PyArray1<u8>>> {
        filled(py, self.size, |high| {
            self.fields.iter().for_each(|field| high[field.range.clone()].fill(field.high))
        })
    }

    /// The field `name` of an observation, or of a batch of them, in its shape. Tensors work too.
    fn read<'py>(&self, observation: &Bound<'py, PyAny>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let (py, field) = (observation.py(), self.__getitem__(name)?);
        let mut shape: Vec<usize> = observation.getattr("shape")?.extract()?;
        if shape.pop() != Some(self.size) {
            let (game, size, found) = (self.game, self.size, observation.getattr("shape")?);
            let fault =
                format!("an observation of {game} has {size} entries, and this has the shape {found}");
            return Err(pyo3::exceptions::PyValueError::new_err(fault));
        }
        shape.extend(&field.0.shape);
        observation.get_item((py.Ellipsis(), field.slice(py)))?.call_method1("reshape", (shape,))
    }

    fn __getitem__(&self, name: &str) -> PyResult<Field> {
        let names = self.fields.iter().map(|field| field.name);
        let unknown = || PyKeyError::new_err(oudler::engine::Unknown::new("field", name, names).to_string());
        self.fields.iter().find(|field| field.name == name).cloned().map(Field).ok_or_else(unknown)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.fields(py)?.try_iter()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.game == other.game
    }

    fn __hash__(&self) -> usize {
        self.size
    }

    fn __getnewargs__(&self) -> (&'static str,) {
        (self.game,)
    }

    fn __repr__(&self) -> String {
        format!("Layout('{}')", self.game)
    }
}
