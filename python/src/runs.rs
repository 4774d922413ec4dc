//! Runs, as text for `oudler._runs` to wrap.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use oudler::report::{Plot, Results, save_plots};
use oudler::run::{Axis, DealSource, Deals, Entrant, Run};
use oudler::stats::Sprt;
use oudler::store::{Store, StoreError, write_whole};
use oudler::with_game;
use pyo3::exceptions::{PyBaseException, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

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
            Some(&self.get("scoring")?),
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

    /// Writes `plots` to the folder `figures`, if one is given.
    pub(crate) fn save_figures(&self, plots: impl FnOnce() -> Vec<Plot>) -> PyResult<()> {
        let Some(folder) = self.get::<Option<PathBuf>>("figures")? else { return Ok(()) };
        save_plots(&plots(), &folder).map_err(|error| unusable(&folder, &error))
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
        let saved = |results: Results| self.save_figures(|| results.plots()).and_then(|()| forms(&results));
        outcome(self.py(), results.map_err(of_run).and_then(saved), raised)
    }

    fn entries(&self, key: &str) -> PyResult<Vec<Entry<'_>>> {
        Ok(self.get::<Option<_>>(key)?.unwrap_or_default())
    }

    fn entrants<G: Family>(&self, key: &str, variant: G::Variant, host: &Host) -> PyResult<Vec<Entrant<G>>> {
        self.entries(key)?.iter().map(|entry| entry.entrant(variant, &host.line)).collect()
    }

    /// The tournament, the self-play or the sweep that is asked for, of the `usual` number of deals by default.
    fn run<G: Family>(&self, variant: G::Variant, usual: u64, host: &Host) -> PyResult<Run<G>> {
        let deals = self.dealing::<G>(variant)?;
        let deals = match self.get::<Option<PyBackedBytes>>("deals_from")? {
            Some(records) => DealSource::read(deals, &records[..]).map_err(invalid)?,
            None => deals.into(),
        };
        let (count, bots) =
            (self.deals()?.or(deals.count()).unwrap_or(usual), self.entrants("bots", variant, host)?);
        if let Some(axes) = self.get::<Option<Vec<(String, Values)>>>("params")? {
            let axis = |(name, values): (String, Values)| match values {
                Values::Text(text) => format!("{name}={text}").parse(),
                Values::List(values) => Ok(Axis::new(&name, values)),
            };
            let axes = axes.into_iter().map(axis).collect::<Result<Vec<_>, _>>().map_err(invalid)?;
            let rival = self.entrants("against", variant, host)?.remove(0);
            return Run::sweep(deals, count, &bots[0], &axes, rival).map_err(invalid);
        }
        let run = Run::from_source(deals, count, bots).map_err(invalid)?;
        let run = if self.get::<Option<_>>("adjust")? == Some(true) {
            run.adjusted().map_err(invalid)?
        } else {
            run
        };
        let rival = |entry: &Entry<'_>| match entry.text().and_then(|name| run.entrant(&name)) {
            Some(entered) => Ok(entered.clone()),
            None => entry.entrant(variant, &host.line),
        };
        let rivals = self.entries("against")?.iter().map(rival).collect::<PyResult<Vec<_>>>()?;
        let anchor = self.get::<Option<String>>("anchor")?;
        run.against(rivals)
            .and_then(|run| anchor.as_deref().into_iter().try_fold(run, Run::anchor))
            .map_err(invalid)
    }
}

/// The values of a sweep's parameter: as the command line spells them, or one by one.
#[derive(FromPyObject)]
enum Values {
    Text(String),
    List(Vec<String>),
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
    with_game!(options.game()?, |G, variant| {
        let run = options.run::<G>(variant, if sprt.is_some() { 1_000_000_000 } else { 1000 }, &host)?;
        let run = shard
            .into_iter()
            .try_fold(run, Run::shard)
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
        let run = store.run_with::<G>(variant, options.deals()?, &options.entrants("bots", variant, &host)?);
        let run = run.map_err(of_store)?.allow_changed_bots(options.get("allow_changed")?);
        let run = run.joined_by(options.entrants("add", variant, &host)?).map_err(invalid)?;
        options.play(host, run, |_| Ok(Some(store)))
    })
}

#[pyfunction]
pub(crate) fn undo_add(py: Python<'_>, folder: PathBuf) -> PyResult<Forms> {
    forms(&py.detach(|| Store::open(folder)?.undo_add()).map_err(of_store)?)
}

#[pyfunction]
pub(crate) fn merge(py: Python<'_>, folders: Vec<PathBuf>, out: PathBuf) -> PyResult<Forms> {
    let merge = || Store::merge(&folders.iter().map(Store::open).collect::<Result<Vec<_>, _>>()?, out);
    forms(&py.detach(merge).map_err(of_store)?)
}

#[pyfunction]
pub(crate) fn report(options: Options<'_>) -> PyResult<Forms> {
    let (store, anchor) =
        (Store::open(options.get::<PathBuf>("folder")?), options.get::<Option<String>>("anchor")?);
    let store =
        anchor.as_deref().into_iter().try_fold(store.map_err(of_store)?, Store::anchored).map_err(invalid)?;
    let store = if options.get("adjust")? { store.adjusted().map_err(invalid)? } else { store };
    let results = options.py().detach(|| store.results()).map_err(of_store)?;
    if let Some(path) = options.get::<Option<PathBuf>>("page")? {
        write_whole(&path, results.page()).map_err(|error| unusable(&path, &error))?;
    }
    options.save_figures(|| results.plots())?;
    forms(&results)
}

#[pyfunction]
pub(crate) fn compare(options: Options<'_>) -> PyResult<(String, String)> {
    let (folder, bots) = (options.get::<PathBuf>("folder")?, options.get::<Option<[String; 2]>>("bots")?);
    let number =
        |name, range| options.get::<Option<_>>(name)?.map(|it| input::within(name, it, range)).transpose();
    let (deal, seat) = (number("deal", 1..=u64::MAX)?.and_then(NonZeroU64::new), number("seat", 0..=4)?);
    let bots = bots.as_ref().map(|bots| bots.each_ref().map(String::as_str));
    match options.py().detach(|| Store::open(folder)?.compare(bots, deal, seat.map(|seat| seat as usize))) {
        Err(error @ StoreError::Request(_)) => Err(invalid(error)),
        found => both_ways(&found.map_err(of_store)?),
    }
}
