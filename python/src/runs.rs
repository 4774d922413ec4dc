//! Runs, as text for `oudler._runs` to wrap.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use oudler::report::Results;
use oudler::run::{Deals, Entrant, Run};
use oudler::stats::Sprt;
use oudler::store::{Store, write_whole};
use oudler::with_game;
use pyo3::exceptions::{PyBaseException, PyValueError};
use pyo3::prelude::*;

use crate::analysis::both_ways;
use crate::entrant::Entry;
use crate::error::{invalid, of_run, of_store, unusable};
use crate::family::Family;
use crate::host::Host;
use crate::input;
use crate::options::Options;

/// What was found, in each form that Python offers.
type Forms = [String; 4];

/// What some work came to, and the exception that cut it short. There is at least one of the two.
pub(crate) type Outcome = (Option<Forms>, Option<Py<PyBaseException>>);

pub(crate) fn outcome(py: Python<'_>, result: PyResult<Forms>, raised: Option<PyErr>) -> PyResult<Outcome> {
    match raised {
        Some(error) => Ok((result.ok(), Some(error.into_value(py)))),
        None => Ok((Some(result?), None)),
    }
}

impl Options<'_> {
    pub(crate) fn dealing<G: Family>(&self, variant: G::Variant) -> PyResult<Deals<G>> {
        input::deals(
            variant,
            input::seed(self.get("seed")?)?,
            self.get::<Option<String>>("contract")?.as_deref(),
        )
    }

    pub(crate) fn deals(&self) -> PyResult<Option<u64>> {
        self.get::<Option<_>>("deals")?
            .map(|deals| input::within("deals", deals, 1..=1_000_000_000_000))
            .transpose()
    }

    pub(crate) fn bot_timeout(&self) -> PyResult<Option<Duration>> {
        match self.get::<Option<f64>>("bot_timeout")? {
            Some(seconds) if !(0.001..=1e7).contains(&seconds) => Err(PyValueError::new_err(format!(
                "bot_timeout must be from 0.001 to 1e7 seconds, not {seconds}"
            ))),
            seconds => Ok(seconds.map(Duration::from_secs_f64)),
        }
    }

    /// Plays `run` on this machine.
    fn play<G: Family>(
        &self,
        host: Host,
        run: Run<G>,
        store: impl FnOnce(&Run<G>) -> PyResult<Option<Store>>,
    ) -> PyResult<Outcome> {
        let (asked, progress) =
            (self.get::<Option<_>>("threads")?, self.get::<Bound<'_, PyAny>>("progress")?);
        let mut threads = input::threads(asked)?;
        // Where all wait for Python, more threads would only cut its batches smaller.
        let is_slow =
            |entrant: &Entrant<G>| entrant.built_in().map_or(!entrant.is_own(), |spec| spec.is_search());
        if asked.is_none()
            && run.entrants().iter().any(Entrant::is_own)
            && !run.entrants().iter().any(is_slow)
        {
            threads = threads.min(NonZeroUsize::MIN.saturating_add(1));
        }
        let run = self.bot_timeout()?.into_iter().fold(run.threads(threads), Run::bot_timeout);
        let store = store(&run)?;
        let (results, raised) = host.run(&progress, run.deals(), |watch| {
            let results = match store {
                Some(store) => store.play(&run, &mut *watch),
                None => run.play_watched(&mut *watch),
            };
            results.inspect(|results| _ = watch(results.deals))
        });
        outcome(self.py(), results.map_err(of_run).and_then(|results| forms(&results)), raised)
    }

    fn entrants<G: Family>(&self, variant: G::Variant, host: &Host) -> PyResult<Vec<Entrant<G>>> {
        self.get::<Vec<Entry<'_>>>("bots")?.iter().map(|entry| entry.entrant(variant, &host.line)).collect()
    }
}

/// As JSON, as text, as text with every table, and as HTML.
fn forms(results: &Results) -> PyResult<Forms> {
    let (json, text) = both_ways(results)?;
    Ok([json, text, format!("{results:#}"), results.to_html()])
}

#[pyfunction]
pub(crate) fn play(options: Options<'_>) -> PyResult<Outcome> {
    let (host, out) = (Host::new(), options.get::<Option<PathBuf>>("out")?);
    let sprt = options
        .get::<Option<[f64; 2]>>("sprt")?
        .map(|[e0, e1]| Sprt::new(e0, e1))
        .transpose()
        .map_err(invalid)?;
    let shard =
        options.get::<Option<String>>("shard")?.map(|shard| shard.parse()).transpose().map_err(invalid)?;
    let count = options.deals()?.unwrap_or(if sprt.is_some() { 1_000_000_000 } else { 1000 });
    with_game!(options.game()?, |G, variant| {
        let deals = options.dealing::<G>(variant)?;
        let run = Run::new(deals, count, options.entrants(variant, &host)?)
            .and_then(|run| shard.into_iter().try_fold(run, Run::shard))
            .and_then(|run| sprt.into_iter().try_fold(run, Run::sprt));
        let create =
            |run: &Run<G>| out.map(|folder| Store::create(folder, run)).transpose().map_err(of_store);
        options.play(host, run.map_err(invalid)?, create)
    })
}

#[pyfunction]
pub(crate) fn resume(options: Options<'_>) -> PyResult<Outcome> {
    let (host, store) = (Host::new(), Store::open(options.get::<PathBuf>("folder")?).map_err(of_store)?);
    with_game!(store.game(), |G, variant| {
        let variant = store.variant::<G>(variant).map_err(of_store)?;
        let run = store.run_with::<G>(variant, options.deals()?, &options.entrants(variant, &host)?);
        let run = run.map_err(of_store)?.allow_changed_bots(options.get("allow_changed")?);
        options.play(host, run, |_| Ok(Some(store)))
    })
}

#[pyfunction]
pub(crate) fn merge(py: Python<'_>, folders: Vec<PathBuf>, out: PathBuf) -> PyResult<Forms> {
    let merge = || Store::merge(&folders.iter().map(Store::open).collect::<Result<Vec<_>, _>>()?, out);
    forms(&py.detach(merge).map_err(of_store)?)
}

#[pyfunction]
pub(crate) fn report(py: Python<'_>, folder: PathBuf, page: Option<PathBuf>) -> PyResult<Forms> {
    let (results, html) = py.detach(|| Store::open(folder)?.report()).map_err(of_store)?;
    if let Some(path) = page {
        write_whole(&path, &html).map_err(|error| unusable(&path, &error))?;
    }
    forms(&results)
}
