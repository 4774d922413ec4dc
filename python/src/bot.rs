//! The built-in bots.

use std::sync::Mutex;

use oudler::agents::search::Search;
use oudler::agents::{Agent, Spec, decide};
use oudler::engine::{Action, Dice, Element, Kernel};
use oudler::run::Entrant;
use oudler::{AnyGame, with_game};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use crate::deal::{View, with_view};
use crate::error::of_bot;
use crate::family::{Erased, Family, mismatch, restored, rules_of};
use crate::spec::{Named, built_in};
use crate::{input, spec};

/// A built-in bot for one game, by a spec such as "rule", "pimc:worlds=64" or "@tuned/bot.toml".
///
/// Its choice depends on the view and the seed alone. It releases the GIL while it thinks, and several threads may
/// share it.
#[pyclass(module = "oudler", frozen, extends = Named)]
pub(crate) struct Bot {
    /// The [`Idle`] agents.
    idle: Erased,
}

/// Agents that no thread is using.
struct Idle<G> {
    agents: Mutex<Vec<Box<dyn Agent<G>>>>,
    searches: Mutex<Vec<Box<dyn Search<G>>>>,
}

/// Lends `work` one of `idle`, or a new one if all are in use.
fn lend<A, T>(idle: &Mutex<Vec<A>>, new: impl FnOnce() -> A, work: impl FnOnce(&mut A) -> T) -> T {
    let mut agent = idle.lock().ok().and_then(|mut idle| idle.pop()).unwrap_or_else(new);
    let outcome = work(&mut agent);
    if let Ok(mut idle) = idle.lock() {
        idle.push(agent);
    }
    outcome
}

fn entrant<'a, G: Family>(bot: &'a Bound<'_, Bot>) -> &'a Entrant<G> {
    restored(&bot.as_super().get().entrant)
}

/// `seed`, or else one that comes from the view: one seed for all views would make a random bot's choices all alike.
fn seed_for(view: &View, seed: Option<i128>) -> PyResult<u64> {
    let mix = |seed: u64, byte: u8| Dice::new(seed ^ u64::from(byte)).next_u64();
    seed.map(input::seed).unwrap_or_else(|| {
        with_view!(view, |G, view| {
            let cards = view.hand().iter().map(Element::index);
            Ok(cards.chain(view.history().map(|(_, action)| action.code())).fold(0, mix))
        })
    })
}

/// The bot's spec and agents, if `view` is of its game and has something to decide.
fn ready<'a, G: Family>(bot: &'a Bound<'_, Bot>, view: &View) -> PyResult<(&'a Spec<G>, &'a Idle<G>)> {
    let (game, (seat, is_to_move)) =
        (bot.as_super().get().game, with_view!(view, |H, view| (view.seat(), !view.legal().is_empty())));
    if game != view.game {
        return Err(mismatch("the bot", game, view.game));
    } else if !is_to_move {
        return Err(PyValueError::new_err(format!("seat {seat} is not to move")));
    }
    Ok((built_in(entrant(bot))?, restored(&bot.get().idle)))
}

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (spec, game, rules=None))]
    fn new(spec: &Bound<'_, PyAny>, game: &str, rules: Option<&str>) -> PyResult<PyClassInitializer<Self>> {
        Self::build(None, spec, input::game(game, rules)?)
    }

    /// The game's name.
    #[getter]
    fn game(this: &Bound<'_, Self>) -> &'static str {
        this.as_super().get().game.name()
    }

    /// "fft" or "basic" in Tarot, and None in Barbu.
    #[getter]
    fn rules(this: &Bound<'_, Self>) -> Option<&'static str> {
        rules_of(this.as_super().get().game)
    }

    /// Its name in the results of a run.
    #[getter]
    fn name(this: &Bound<'_, Self>) -> String {
        with_game!(this.as_super().get().game, |G, _| entrant::<G>(this).name().to_owned())
    }

    /// Its spec with every parameter spelled out, which gives the same bot in every later release.
    #[getter]
    fn spec(this: &Bound<'_, Self>) -> PyResult<String> {
        with_game!(this.as_super().get().game, |G, _| Ok(built_in(entrant::<G>(this))?.to_string()))
    }

    /// The action that it takes in `view`. Give each decision a `seed` of its own, or none: it then comes from the view.
    #[pyo3(signature = (view, seed=None))]
    fn act(this: &Bound<'_, Self>, view: &View, seed: Option<i128>) -> PyResult<String> {
        let seed = seed_for(view, seed)?;
        with_view!(view, |G, seen| {
            let (spec, idle) = ready::<G>(this, view)?;
            let act = || {
                lend(&idle.agents, || spec.build(Kernel::best()), |agent| decide(&mut **agent, seen, seed))
            };
            Ok(this.py().detach(act).map_err(of_bot)?.to_string())
        })
    }

    /// What a search finds for each action that it weighs, as a dict of ActionValue, the chosen action first.
    ///
    /// Of cards that are equal it weighs one. An action that it takes without comparing has no visits and no value.
    #[pyo3(signature = (view, seed=None))]
    fn search<'py>(this: &Bound<'py, Self>, view: &View, seed: Option<i128>) -> PyResult<Bound<'py, PyDict>> {
        let (py, seed) = (this.py(), seed_for(view, seed)?);
        let found: Vec<_> = with_view!(view, |G, seen| {
            let (spec, idle) = ready::<G>(this, view)?;
            if !spec.is_search() {
                return Err(PyValueError::new_err(format!(
                    "`{}` does not search: take pimc, ismcts, best or master",
                    spec.name()
                )));
            }
            let new = || spec.search(Kernel::best()).expect("the bot searches");
            let search = |search: &mut Box<dyn Search<G>>| {
                search.search(seen, seed).map(|result| (result.best, result.actions.to_vec()))
            };
            let (best, mut actions) = py.detach(|| lend(&idle.searches, new, search)).map_err(of_bot)?;
            actions.sort_by_key(|found| found.action != best);
            actions.iter().map(|found| (found.action.to_string(), (found.value, found.visits))).collect()
        });
        let tuple = py.import("oudler")?.getattr("ActionValue")?;
        let named: PyResult<Vec<_>> =
            found.into_iter().map(|(action, row)| Ok((action, tuple.call1(row)?))).collect();
        named?.into_py_dict(py)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (spec, game) = (Self::spec(this)?, this.as_super().get().game);
        let restore = this.get_type().getattr("_restore")?;
        (restore, (Self::name(this), spec, game.name(), rules_of(game))).into_pyobject(this.py())
    }

    #[staticmethod]
    fn _restore<'py>(
        name: &str,
        spec: &Bound<'py, PyAny>,
        game: &str,
        rules: Option<&str>,
    ) -> PyResult<Bound<'py, Self>> {
        Bound::new(spec.py(), Self::build(Some(name), spec, input::game(game, rules)?)?)
    }

    fn __repr__(this: &Bound<'_, Self>) -> String {
        format!("<Bot {} for {}>", Self::name(this), Self::game(this))
    }
}

impl Bot {
    fn build(
        name: Option<&str>,
        spec: &Bound<'_, PyAny>,
        game: AnyGame,
    ) -> PyResult<PyClassInitializer<Self>> {
        with_game!(game, |G, variant| {
            let entrant = name.into_iter().fold(spec::entrant::<G>(variant, spec)?, Entrant::named);
            built_in(&entrant)?;
            let idle = Box::new(Idle::<G> { agents: Mutex::default(), searches: Mutex::default() });
            Ok(PyClassInitializer::from(Named { game, entrant: Box::new(entrant) })
                .add_subclass(Self { idle }))
        })
    }
}

/// The names of the built-in bots of a game, each with what it does.
#[pyfunction]
#[pyo3(name = "bots")]
pub(crate) fn bot_names<'py>(py: Python<'py>, game: &str) -> PyResult<Bound<'py, PyDict>> {
    with_game!(input::game(game, None)?, |G, variant| {
        Spec::<G>::all(variant).map(|spec| (spec.name(), spec.about())).into_py_dict(py)
    })
}
