//! The class that Python sees.

use std::sync::{Mutex, MutexGuard};

use oudler::agents::Spec;
use oudler::engine::{ActionSet, BySeat, Kernel, Seat, Stage, Unknown};
use oudler::{AnyGame, with_game};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

use super::table::Plan;
use super::tables::{AnyTables, Tables};
use super::workers::Workers;
use crate::deal::Deal;
use crate::error::invalid;
use crate::family::Family;
use crate::layout::Layout;
use crate::{input, spec};

/// Many tables that each take one action a call, with the GIL released. The results do not depend on `threads`.
///
/// Table `t` of `n` plays the samples `t`, `t + n`, `t + 2n` and so on of a run with this `seed`. An episode is a
/// deal, or with `whole_games` a whole game of Barbu, whose scores then come deal by deal. A table starts its next
/// episode by itself, and passes over one that leaves you nothing to decide.
///
/// `skip_forced` plays an only legal action without asking. `bots` gives seats or stages to built-in bots:
/// `{1: "rule", "bid": "best"}` leaves you every seat but 1, after the auction. The stages are "bid", "prepare" and
/// "play", and a seat's own bot comes first. `hidden` adds every hand to each step.
#[pyclass(module = "oudler", frozen)]
pub(crate) struct VectorEnv {
    game: AnyGame,
    /// The number of tables.
    #[pyo3(get)]
    tables: usize,
    /// The fields of the observations.
    #[pyo3(get)]
    layout: Py<Layout>,
    inner: Mutex<Box<dyn AnyTables>>,
    last: Mutex<Option<Py<PyAny>>>,
}

#[pymethods]
impl VectorEnv {
    #[new]
    #[pyo3(signature = (
        game, tables, seed=1, *, threads=None, rules=None, contract=None, scoring=None, skip_forced=false, bots=None,
        whole_games=false, hidden=false
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        py: Python<'_>,
        game: &str,
        tables: i128,
        seed: i128,
        threads: Option<i128>,
        rules: Option<&str>,
        contract: Option<&str>,
        scoring: Option<&Bound<'_, PyAny>>,
        skip_forced: bool,
        bots: Option<&Bound<'_, PyMapping>>,
        whole_games: bool,
        hidden: bool,
    ) -> PyResult<Self> {
        let (layout, game) = (Py::new(py, Layout::new(game)?)?, input::game(game, rules)?);
        let (tables, threads) =
            (input::within("tables", tables, 1..=input::MOST)? as usize, input::threads(threads)?);
        let inner: Box<dyn AnyTables> = with_game!(game, |G, variant| {
            let deals = input::deals::<G>(variant, input::seed(seed)?, contract, scoring)?;
            let (specs, agents) = seat_the_bots::<G>(variant, bots)?;
            let plan = Plan {
                deals,
                tables,
                skips_forced: skip_forced,
                whole_games,
                has_bots: !specs.is_empty(),
                agents,
            };
            let workers =
                Workers::new(threads, || specs.iter().map(|spec| spec.build(Kernel::best())).collect());
            Box::new(Tables {
                plan,
                workers,
                with_hidden: hidden,
                tables: Vec::new(),
                legal: vec![ActionSet::EMPTY; tables],
            })
        });
        Ok(Self { game, tables, layout, inner: Mutex::new(inner), last: Mutex::default() })
    }

    /// The game's name.
    #[getter]
    fn game(&self) -> &'static str {
        self.game.name()
    }

    /// The number of players.
    #[getter]
    fn seats(&self) -> usize {
        self.game.seats()
    }

    /// The actions, by index.
    #[getter]
    fn action_names(&self) -> Vec<String> {
        self.layout.get().action_names.clone()
    }

    /// Starts a new episode at every table: with a `seed` from that seed's first samples, and otherwise from those that
    /// come next. `deals` gives each table a deal to play first, from wherever it stands, as an episode of its own.
    #[pyo3(signature = (seed=None, *, deals=None))]
    fn reset(
        &self,
        py: Python<'_>,
        seed: Option<i128>,
        deals: Option<Vec<PyRef<'_, Deal>>>,
    ) -> PyResult<Py<PyAny>> {
        let deals: Option<Vec<_>> = deals.map(|deals| deals.iter().map(|deal| deal.inner).collect());
        if let Some(found) = deals.as_ref().map(Vec::len).filter(|&found| found != self.tables) {
            return Err(PyValueError::new_err(format!("there are {found} deals for {} tables", self.tables)));
        }
        Ok(self.keep(py, self.inner()?.reset(py, seed.map(input::seed).transpose()?, deals.as_deref())?))
    }

    /// Takes an action at each table, by its index in `action_names`. An illegal one raises IllegalAction, and no
    /// table moves.
    fn step(&self, actions: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let indices = input::indices(actions, self.tables)?;
        Ok(self.keep(actions.py(), self.inner()?.step(actions.py(), &indices)?))
    }

    /// The latest step, or None before the first reset. After Ctrl-C, go on from it.
    #[getter]
    fn last(&self, py: Python<'_>) -> Option<Py<PyAny>> {
        self.last.lock().ok()?.as_ref().map(|step| step.clone_ref(py))
    }

    /// A copy of the deal at one table.
    fn deal(&self, table: i128) -> PyResult<Deal> {
        self.inner()?
            .deal(input::within("table", table, 0..=self.tables as u64 - 1)? as usize)
            .map(Deal::lone)
    }

    fn __len__(&self) -> usize {
        self.tables
    }

    fn __repr__(&self) -> String {
        format!("<VectorEnv of {} with {} tables>", self.game, self.tables)
    }
}

impl VectorEnv {
    fn keep(&self, py: Python<'_>, step: Py<PyAny>) -> Py<PyAny> {
        // The earlier step is dropped once the lock is free, since that can run Python.
        let _earlier = self.last.lock().map(|mut last| last.replace(step.clone_ref(py))).ok();
        step
    }

    fn inner(&self) -> PyResult<MutexGuard<'_, Box<dyn AnyTables>>> {
        self.inner.try_lock().map_err(|_| PyRuntimeError::new_err("another thread is using this VectorEnv"))
    }
}

type Seating = BySeat<[Option<usize>; Stage::ALL.len()]>;

/// The bots, and which of them plays each stage for each seat.
fn seat_the_bots<G: Family>(
    variant: G::Variant,
    bots: Option<&Bound<'_, PyMapping>>,
) -> PyResult<(Vec<Spec<G>>, Seating)> {
    let (game, mut specs) = (variant.into(), Vec::new());
    let (mut by_seat, mut by_stage) = (BySeat::filled(game.seats(), None), [None; Stage::ALL.len()]);
    for item in bots.map(|bots| bots.items()).transpose()?.into_iter().flatten() {
        let (key, bot): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
        if let Ok(name) = key.cast::<PyString>() {
            let name = name.to_str()?;
            let stage: Stage = name.parse().map_err(|_| invalid(Unknown::new("stage", name, Stage::ALL)))?;
            by_stage[stage as usize] = Some(specs.len());
        } else {
            by_seat[input::seat(key.extract()?, game)?] = Some(specs.len());
        }
        specs.push(spec::spec(variant, &bot)?);
    }
    let seating = BySeat::from_fn(game.seats(), |seat: Seat| by_stage.map(|agent| by_seat[seat].or(agent)));
    if seating.iter().flatten().all(Option::is_some) {
        return Err(PyValueError::new_err(
            "the bots have every seat and stage, which leaves nothing to decide",
        ));
    }
    Ok((specs, seating))
}
