//! Python's functions and batched policies as entrants of a run.

use std::sync::Arc;

use numpy::PyArray1;
use oudler::agents::{Agent, AgentError};
use oudler::engine::{self, OwnedView};
use oudler::run::Entrant;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arrays::Positions;
use crate::deal::View;
use crate::family::Family;
use crate::host::Line;
use crate::{input, spec};

/// A function is handed this many views at a time, one after another, which spares most trips between threads.
const VIEWS_A_TRIP: usize = 64;

/// An entrant as `oudler._runs` hands it over.
#[derive(FromPyObject)]
pub(crate) struct Entry<'py> {
    name: Option<String>,
    /// A spec, a `Bot`, a list of the entry for each stage, a function of a view and a seed, or one of observations,
    /// masks and seeds.
    bot: Bound<'py, PyAny>,
    /// Set for the last of those.
    batch_size: Option<usize>,
}

impl Entry<'_> {
    /// The string that it is, if it is one and has no name.
    pub(crate) fn text(&self) -> Option<String> {
        self.bot.extract().ok().filter(|_| self.name.is_none())
    }

    pub(crate) fn entrant<G: Family>(&self, variant: G::Variant, line: &Line) -> PyResult<Entrant<G>> {
        if self.bot.is_instance_of::<PyList>() {
            let [bid, prepare, play] =
                self.bot.extract::<[Entry<'_>; 3]>()?.map(|stage| stage.entrant(variant, line));
            return Ok(Entrant::mix(self.name.as_deref().unwrap_or("mix"), [bid?, prepare?, play?]));
        } else if !self.bot.is_callable() {
            return Ok(self
                .name
                .as_deref()
                .into_iter()
                .fold(spec::entrant(variant, &self.bot)?, Entrant::named));
        }
        let (name, function) = (self.name.clone().unwrap_or_default(), self.bot.clone().unbind());
        let (callee, line) = (Arc::new(Callee { name, function, batch_size: self.batch_size }), line.clone());
        Ok(Entrant::new(&callee.name.clone(), move || Guest {
            callee: Arc::clone(&callee),
            line: line.clone(),
        }))
    }
}

struct Callee {
    name: String,
    function: Py<PyAny>,
    batch_size: Option<usize>,
}

impl Callee {
    fn answer<G: Family>(
        &self,
        py: Python<'_>,
        views: &[OwnedView<G>],
        seeds: Vec<u64>,
    ) -> PyResult<Vec<G::Action>> {
        let function = self.function.bind(py);
        let at = |view: engine::View<'_, G>, error: PyErr| {
            let screen = Bound::new(py, View::new(view)).map(|view| view.to_string()).unwrap_or_default();
            self.blamed(py, error, &format!(" here:\n{}", screen.trim_end()))
        };
        if self.batch_size.is_none() {
            let ask = |view: engine::View<'_, G>, seed| {
                let answer = function.call1((View::new(view), seed))?;
                input::legal(py, &view, input::action::<G>(view.setup(), &answer)?)
            };
            let asked = views.iter().map(OwnedView::view).zip(seeds);
            return asked.map(|(view, seed)| ask(view, seed).map_err(|error| at(view, error))).collect();
        }
        let layout = G::layout(views[0].view().setup());
        let (arrays, ()) = Positions::new(py, layout, (views.len(), false), |mut rows| {
            views.iter().for_each(|view| rows.push(&view.view(), None));
            Ok(())
        })?;
        let answer = function.call1((arrays.observation, arrays.mask, PyArray1::from_vec(py, seeds)));
        let indices = answer.and_then(|answer| input::indices(&answer, views.len()));
        let indices =
            indices.map_err(|error| self.blamed(py, error, &format!(" on a batch of {}.", views.len())))?;
        let checked = |(view, index): (engine::View<'_, G>, i64)| {
            let action = input::indexed(layout.actions(), index.into());
            action.and_then(|action| input::legal(py, &view, action)).map_err(|error| at(view, error))
        };
        views.iter().map(OwnedView::view).zip(indices).map(checked).collect()
    }

    fn blamed(&self, py: Python<'_>, error: PyErr, place: &str) -> PyErr {
        drop(error.add_note(
            py,
            format!("The run stopped, and this deal is not scored: bot `{}` failed{place}", self.name),
        ));
        error
    }
}

/// An agent whose thinking is done on Python's thread.
struct Guest {
    callee: Arc<Callee>,
    line: Line,
}

impl<G: Family> Agent<G> for Guest {
    fn act(&mut self, view: &engine::View<'_, G>, seed: u64) -> Result<G::Action, AgentError> {
        let mut actions = Vec::new();
        self.act_batch(&[*view], &[seed], &mut actions).map(|()| actions[0])
    }

    fn act_batch(
        &mut self,
        views: &[engine::View<'_, G>],
        seeds: &[u64],
        actions: &mut Vec<G::Action>,
    ) -> Result<(), AgentError> {
        let views: Vec<_> = views.iter().copied().map(OwnedView::from).collect();
        let (callee, seeds) = (Arc::clone(&self.callee), seeds.to_vec());
        actions.extend(
            self.line.call(move |py| callee.answer(py, &views, seeds)).ok_or("Python raised an exception")?,
        );
        Ok(())
    }

    fn batch_size(&self) -> usize {
        self.callee.batch_size.unwrap_or(VIEWS_A_TRIP)
    }
}
