//! Arguments, checked so that a bad one names itself.

use std::fs::File;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use numpy::{PyArray1, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use oudler::engine::{Action, Dice, Sampler, Scoring, Seat, View};
use oudler::record::{Lang, read_action, read_scoring};
use oudler::run::Deals;
use oudler::{AnyGame, with_game};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use crate::error::{illegal, invalid, unusable};
use crate::family::Family;

/// The most worlds or tables at once, which take about a gigabyte.
pub(crate) const MOST: u64 = 1_000_000;

pub(crate) fn within(name: &str, value: i128, range: RangeInclusive<u64>) -> PyResult<u64> {
    u64::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        PyValueError::new_err(format!(
            "{name} must be from {} to {}, not {value}",
            range.start(),
            range.end()
        ))
    })
}

pub(crate) fn seed(value: i128) -> PyResult<u64> {
    within("seed", value, 0..=u64::MAX)
}

pub(crate) fn seat(value: i128, game: AnyGame) -> PyResult<Seat> {
    Ok(Seat::new(within("a seat", value, 0..=game.seats() as u64 - 1)? as usize))
}

/// So many threads, or by default all.
pub(crate) fn threads(value: Option<i128>) -> PyResult<NonZeroUsize> {
    let asked = value.map(|value| within("threads", value, 1..=1024)).transpose()?;
    let threads =
        asked.map_or(std::thread::available_parallelism().ok(), |count| NonZeroUsize::new(count as usize));
    Ok(threads.unwrap_or(NonZeroUsize::MIN))
}

/// The game of that name, under those rules.
pub(crate) fn game(name: &str, rules: Option<&str>) -> PyResult<AnyGame> {
    with_game!(name.parse().map_err(invalid)?, |G, variant| {
        let deals = rules.into_iter().try_fold(Deals::<G>::new(variant, 0), Deals::with_rules);
        Ok(deals.map_err(invalid)?.variant().into())
    })
}

/// House scoring, from the path of its file or from a mapping of its values.
pub(crate) fn scoring(game: AnyGame, given: Option<&Bound<'_, PyAny>>) -> PyResult<Scoring> {
    let Some(given) = given.filter(|given| !given.is_none()) else { return Ok(Scoring::USUAL) };
    if let Ok(path) = given.extract::<PathBuf>() {
        let file = File::open(&path).map_err(|error| unusable(&path, &error))?;
        return read_scoring(file)
            .map_err(|fault| PyValueError::new_err(format!("{}: {fault}", path.display())));
    }
    let text: String = given.py().import("json")?.call_method1("dumps", (given,))?.extract()?;
    oudler_records::scoring::from_json(game, &serde_json::from_str(&text).map_err(invalid)?).map_err(invalid)
}

pub(crate) fn lang(name: Option<&str>) -> PyResult<Lang> {
    name.map_or(Ok(Lang::English), str::parse).map_err(invalid)
}

pub(crate) fn deals<G: Family>(
    variant: G::Variant,
    seed: u64,
    contract: Option<&str>,
    house: Option<&Bound<'_, PyAny>>,
) -> PyResult<Deals<G>> {
    let deals = Deals::new(variant, seed).with_scoring(&scoring(variant.into(), house)?);
    contract.into_iter().try_fold(deals, Deals::with_contract).map_err(invalid)
}

/// An action by any spelling that records allow, or by its index.
pub(crate) fn action<G: Family>(setup: G::Setup, given: &Bound<'_, PyAny>) -> PyResult<G::Action> {
    if let Ok(text) = given.cast::<PyString>() {
        let text = text.to_str()?;
        return text.parse().or_else(|_| read_action::<G>(text)).map_err(invalid);
    }
    let (Ok(index), false) = (given.extract(), given.is_instance_of::<PyBool>()) else {
        return Err(PyTypeError::new_err(format!(
            "an action is a string or an index, not {}",
            given.repr()?
        )));
    };
    indexed(G::layout(setup).actions(), index)
}

pub(crate) fn indexed<A: Action>(actions: &[A], index: i128) -> PyResult<A> {
    Ok(actions[within("an action's index", index, 0..=actions.len() as u64 - 1)? as usize])
}

/// The indices of `count` actions, from whatever NumPy can make an array of.
pub(crate) fn indices(given: &Bound<'_, PyAny>, count: usize) -> PyResult<Vec<i64>> {
    let py = given.py();
    let array = py.import(intern!(py, "numpy"))?.call_method1(intern!(py, "asarray"), (given,))?;
    let array = array.cast::<PyUntypedArray>()?;
    if !b"iu".contains(&array.dtype().kind()) {
        return Err(PyTypeError::new_err(format!(
            "the actions must be integer indices, not {}",
            array.dtype()
        )));
    } else if array.shape() != [count] {
        let shape = array.getattr("shape")?;
        return Err(PyValueError::new_err(format!(
            "the actions must have the shape ({count},), not {shape}"
        )));
    }
    Ok(array
        .call_method1(intern!(py, "astype"), (intern!(py, "int64"),))?
        .cast::<PyArray1<i64>>()?
        .to_vec()?)
}

/// `action`, if it is legal in `view`. Any world can name the rule that it breaks.
pub(crate) fn legal<G: Family>(py: Python<'_>, view: &View<'_, G>, action: G::Action) -> PyResult<G::Action> {
    if !view.legal().contains(action) {
        play(py, &mut Sampler::default().worlds(view).draw(&mut Dice::new(0)), action)?;
    }
    Ok(action)
}

pub(crate) fn play<G: Family>(py: Python<'_>, deal: &mut G, action: G::Action) -> PyResult<()> {
    deal.play(action).map_err(|broken| {
        let by = deal.to_move().map_or(String::new(), |seat| format!(" by seat {seat}"));
        illegal(py, &format!("`{action}`{by}"), broken)
    })
}
