//! Runs and tunings, as text for `oudler.runs` to wrap.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use oudler::report::Results;
use oudler::run::Run;
use oudler::stats::Sprt;
use oudler::store::{Store, write_whole};
use oudler::tune::{Span, Tuning};
use oudler::{AnyGame, with_game};
use pyo3::exceptions::{PyBaseException, PyValueError};
use pyo3::prelude::*;

use crate::analysis::both_ways;
use crate::entrant::Entry;
use crate::error::{invalid, of_run, of_store, of_tuning, unusable};
use crate::family::Family;
use crate::host::Host;
use crate::{input, spec};

/// Results as JSON, text, text with every table, and HTML.
type Forms = [String; 4];

/// What some work came to, and the exception that cut it short. There is at least one of the two.
type Outcome<T> = (Option<T>, Option<Py<PyBaseException>>);

/// Which cards are dealt, and how they are played.
#[derive(FromPyObject)]
pub(crate) struct Dealing {
    game: String,
    seed: i128,
    rules: Option<String>,
    contract: Option<String>,
}

impl Dealing {
    fn game(&self) -> PyResult<AnyGame> {
        input::game(&self.game, self.rules.as_deref())
    }

    fn deals<G: Family>(&self, variant: G::Variant) -> PyResult<oudler::run::Deals<G>> {
        input::deals(variant, input::seed(self.seed)?, self.contract.as_deref())
    }
}

/// The settings of a long job that do not change its results.
#[derive(FromPyObject)]
pub(crate) struct Session<'py> {
    threads: Option<i128>,
    bot_timeout: Option<f64>,
    progress: Bound<'py, PyAny>,
}

impl Session<'_> {
    fn limits(&self) -> PyResult<(NonZeroUsize, Option<Duration>)> {
        if let Some(seconds) = self.bot_timeout.filter(|seconds| !(0.001..=1e7).contains(seconds)) {
            return Err(PyValueError::new_err(format!(
                "bot_timeout must be from 0.001 to 1e7 seconds, not {seconds}"
            )));
        }
        Ok((input::threads(self.threads)?, self.bot_timeout.map(Duration::from_secs_f64)))
    }

    fn apply<G: Family>(&self, run: Run<G>) -> PyResult<Run<G>> {
        let (threads, timeout) = self.limits()?;
        Ok(timeout.into_iter().fold(run.threads(threads), Run::bot_timeout))
    }

    fn play<G: Family>(&self, host: Host, run: &Run<G>, store: Option<Store>) -> PyResult<Outcome<Forms>> {
        let (results, raised) = host.run(&self.progress, run.deals(), |watch| match store {
            Some(store) => store.play(run, watch),
            None => run.play_watched(watch),
        });
        outcome(self.progress.py(), results.map_err(of_run).and_then(|results| forms(&results)), raised)
    }
}

fn outcome<T>(py: Python<'_>, result: PyResult<T>, raised: Option<PyErr>) -> PyResult<Outcome<T>> {
    match raised {
        Some(error) => Ok((result.ok(), Some(error.into_value(py)))),
        None => Ok((Some(result?), None)),
    }
}

fn forms(results: &Results) -> PyResult<Forms> {
    let (json, text) = both_ways(results)?;
    Ok([json, text, format!("{results:#}"), results.to_html()])
}

fn count(deals: i128) -> PyResult<u64> {
    input::within("deals", deals, 1..=1_000_000_000_000)
}

#[pyfunction]
pub(crate) fn play(
    dealing: Dealing,
    entries: Vec<Entry<'_>>,
    deals: i128,
    sprt: Option<[f64; 2]>,
    shard: Option<&str>,
    out: Option<PathBuf>,
    session: Session<'_>,
) -> PyResult<Outcome<Forms>> {
    let (host, sprt) = (Host::new(), sprt.map(|[e0, e1]| Sprt::new(e0, e1)).transpose().map_err(invalid)?);
    let shard = shard.map(str::parse).transpose().map_err(invalid)?;
    with_game!(dealing.game()?, |G, variant| {
        let entrants: PyResult<Vec<_>> =
            entries.iter().map(|entry| entry.entrant::<G>(variant, &host.line)).collect();
        let run = Run::new(dealing.deals(variant)?, count(deals)?, entrants?)
            .and_then(|run| shard.into_iter().try_fold(run, Run::shard))
            .and_then(|run| sprt.into_iter().try_fold(run, Run::sprt));
        let run = session.apply(run.map_err(invalid)?)?;
        let store = out.map(|dir| Store::create(dir, &run)).transpose().map_err(of_store)?;
        session.play(host, &run, store)
    })
}

#[pyfunction]
pub(crate) fn resume(
    folder: PathBuf,
    entries: Vec<Entry<'_>>,
    deals: Option<i128>,
    allow_changed: bool,
    session: Session<'_>,
) -> PyResult<Outcome<Forms>> {
    let (host, store, deals) =
        (Host::new(), Store::open(folder).map_err(of_store)?, deals.map(count).transpose()?);
    with_game!(store.game(), |G, variant| {
        let own: PyResult<Vec<_>> =
            entries.iter().map(|entry| entry.entrant::<G>(variant, &host.line)).collect();
        let run = store.run_with(variant, deals, &own?).map_err(of_store)?.allow_changed_bots(allow_changed);
        session.play(host, &session.apply(run)?, Some(store))
    })
}

#[pyfunction]
pub(crate) fn report(py: Python<'_>, folder: PathBuf, page: Option<PathBuf>) -> PyResult<Forms> {
    let (results, html) = py.detach(|| Store::open(folder)?.report()).map_err(of_store)?;
    page.into_iter()
        .try_for_each(|path| write_whole(&path, &html).map_err(|error| unusable(&path, &error)))?;
    forms(&results)
}

/// What is to be tuned.
#[derive(FromPyObject)]
pub(crate) struct Request<'py> {
    bot: Bound<'py, PyAny>,
    deals: Option<i128>,
    params: Vec<(String, [f64; 2])>,
    fit_count: bool,
    against: Option<Entry<'py>>,
    play: Option<Bound<'py, PyAny>>,
}

/// It gives the tuning as JSON, as text, as a bot file and as a page.
#[pyfunction]
pub(crate) fn tune(
    dealing: Dealing,
    request: Request<'_>,
    out: Option<PathBuf>,
    session: Session<'_>,
) -> PyResult<Outcome<Forms>> {
    let (host, (threads, timeout)) = (Host::new(), session.limits()?);
    with_game!(dealing.game()?, |G, variant| {
        let mut tuning = Tuning::<G>::new(dealing.deals(variant)?, spec::spec(variant, &request.bot)?);
        tuning = timeout
            .into_iter()
            .fold(tuning.fit_count(request.fit_count).threads(threads), Tuning::bot_timeout);
        tuning = request.deals.map(count).transpose()?.into_iter().fold(tuning, Tuning::budget);
        for (name, [low, high]) in &request.params {
            tuning = tuning.param(Span::new(name, *low, *high).map_err(invalid)?);
        }
        let field = request.against.as_ref().map(|entry| entry.entrant(variant, &host.line)).transpose()?;
        tuning = field.into_iter().fold(tuning, Tuning::against);
        let player = request.play.as_ref().map(|bot| spec::spec(variant, bot)).transpose()?;
        tuning = player.into_iter().fold(tuning, Tuning::played_by);

        let total = tuning.deals().map_err(of_tuning)?;
        // No time is spent on what could not be kept.
        out.iter().try_for_each(|folder| {
            std::fs::create_dir_all(folder).map_err(|error| unusable(folder, &error))
        })?;
        let (tuned, raised) = host.run(&session.progress, total, |watch| tuning.run_watched(watch));
        let tuned = match tuned {
            Ok(tuned) => tuned,
            Err(error) => return outcome(session.progress.py(), Err(of_tuning(error)), raised),
        };
        let unsaved = out.and_then(|folder| tuned.save(&folder).err().map(|error| unusable(&folder, &error)));
        let forms = both_ways(&tuned).map(|(json, text)| [json, text, tuned.bot_file(), tuned.page()]);
        outcome(session.progress.py(), forms, raised.or(unsaved))
    })
}
