//! What the trainer needs of Rust: the shape of a game's networks, and labelled positions.

use numpy::{Element, PyArray1, PyArrayMethods};
use oudler::agents::train::{self, Networks, Part, Samples, Settings, VERSIONS};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::input;

/// The metadata that a network's file must have in `game`, the parts that it must have, and the shipped file.
#[pyfunction]
pub(crate) fn networks<'py>(py: Python<'py>, game: &str) -> PyResult<Bound<'py, PyTuple>> {
    let game = input::game(game, None)?;
    let describe = |part: &Part| {
        let row = PyDict::new(py);
        row.set_item("name", part.name)?;
        row.set_item("task", format!("{:?}", part.task).to_lowercase())?;
        let widths = [part.position, part.suits, part.suit, part.candidate, part.outputs];
        for (key, width) in ["position", "suits", "suit", "candidate", "outputs"].into_iter().zip(widths) {
            row.set_item(key, width)?;
        }
        Ok(row)
    };
    let networks = Networks::of(game);
    let metadata: Vec<_> = VERSIONS.into_iter().chain([("game", game.name())]).collect();
    let parts = networks.parts.iter().map(describe).collect::<PyResult<Vec<_>>>()?;
    (metadata, parts, networks.shipped).into_pyobject(py)
}

/// Tables at which a network plays, and whose positions are labelled.
#[pyclass(module = "oudler._core")]
pub(crate) struct SelfPlay {
    tables: Box<dyn train::SelfPlay>,
    networks: &'static Networks,
}

#[pymethods]
impl SelfPlay {
    #[new]
    #[pyo3(signature = (game, rules, network, settings, seed, scoring=None))]
    fn new(
        game: &str,
        rules: Option<&str>,
        network: &[u8],
        settings: &Bound<'_, PyAny>,
        seed: u64,
        scoring: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let game = input::game(game, rules)?;
        let settings = Settings {
            labelled: settings.get_item("labelled")?.extract()?,
            candidates: settings.get_item("candidates")?.extract()?,
            worlds: settings.get_item("worlds")?.extract()?,
            depth: settings.get_item("depth")?.extract()?,
            noise: settings.get_item("noise")?.extract()?,
            valued: settings.get_item("valued")?.extract()?,
            believed: settings.get_item("believed")?.extract()?,
            horizon: settings.get_item("horizon")?.extract()?,
            pure: settings.get_item("pure")?.extract()?,
            rule: settings.get_item("rule")?.extract()?,
        };
        let tables = train::self_play((game, &input::scoring(game, scoring)?), network, settings, seed)
            .map_err(PyValueError::new_err)?;
        Ok(Self { tables, networks: Networks::of(game) })
    }

    /// Plays by the network of this file from now on.
    fn set_network(&mut self, py: Python<'_>, network: &[u8]) -> PyResult<()> {
        py.detach(|| self.tables.set_network(network)).map_err(PyValueError::new_err)
    }

    /// Plays on until about `count` choices are labelled, and gives the arrays of each part. With a `judge`, which is
    /// a network's file, they include its answers.
    #[pyo3(signature = (count, judge=None))]
    fn samples<'py>(
        &mut self,
        py: Python<'py>,
        count: usize,
        judge: Option<&[u8]>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let all = py.detach(|| self.tables.samples(count));
        let arrays = |(part, Samples { inputs, targets, stakes }): (&Part, Samples)| {
            let arrays = PyDict::new(py);
            if let Some(judge) = judge {
                let answers = self.networks.answers(judge, part, &inputs).map_err(PyValueError::new_err)?;
                add(&arrays, "answers", answers, part.outputs)?;
            }
            add(&arrays, "positions", inputs.positions, part.position)?;
            add(&arrays, "suits", inputs.suits, part.suit)?;
            add(&arrays, "candidates", inputs.candidates, part.candidate)?;
            add(&arrays, "links", inputs.links.into_flattened(), 2)?;
            add(&arrays, "targets", targets, part.outputs)?;
            add(&arrays, "stakes", stakes, 1)?;
            Ok(arrays)
        };
        self.networks.parts.iter().zip(all).map(arrays).collect()
    }
}

fn add<T: Element>(arrays: &Bound<'_, PyDict>, name: &str, numbers: Vec<T>, width: usize) -> PyResult<()> {
    let shape = [numbers.len() / width, width];
    arrays.set_item(name, PyArray1::from_vec(arrays.py(), numbers).reshape(shape)?)
}
