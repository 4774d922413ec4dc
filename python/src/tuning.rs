//! Tunings, as text for `oudler._runs` to wrap.

use std::path::PathBuf;

use oudler::engine::tarot::Tarot;
use oudler::tune::{Span, Tuning};
use oudler::{AnyGame, with_game};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::analysis::both_ways;
use crate::entrant::Entry;
use crate::error::{invalid, of_tuning, unusable};
use crate::family::Family;
use crate::host::Host;
use crate::options::Options;
use crate::runs::{Outcome, outcome};
use crate::{input, spec};

/// It gives the tuning as JSON, as text, as a bot file and as a page.
#[pyfunction]
pub(crate) fn tune(options: Options<'_>) -> PyResult<Outcome> {
    let (host, out) = (Host::new(), options.get::<Option<PathBuf>>("out")?);
    with_game!(options.game()?, |G, variant| {
        let tuning = set_up::<G>(&options, variant, &host)?;
        let total = tuning.deals().map_err(of_tuning)?;
        // No time is spent on what could not be kept.
        if let Some(folder) = &out {
            std::fs::create_dir_all(folder).map_err(|error| unusable(folder, &error))?;
        }
        let (tuned, raised) = host.run(&options.get("progress")?, total, |watch| {
            tuning.run_watched(&mut *watch).inspect(|tuned| _ = tuned.is_complete().then(|| watch(total)))
        });
        let tuned = match tuned {
            Ok(tuned) => tuned,
            Err(error) => return outcome(options.py(), Err(of_tuning(error)), raised),
        };
        let unsaved = out.and_then(|folder| tuned.save(&folder).err().map(|error| unusable(&folder, &error)));
        let forms = both_ways(&tuned).map(|(json, text)| [json, text, tuned.bot_file(), tuned.page()]);
        outcome(options.py(), forms, raised.or(unsaved).or(options.save_figures(|| tuned.plots()).err()))
    })
}

#[pyfunction]
pub(crate) fn bidding(options: Options<'_>) -> PyResult<(String, String)> {
    let (host, game) = (Host::new(), options.game()?);
    let AnyGame::Tarot(variant) = game else {
        return Err(PyValueError::new_err(format!("{game} has no auction")));
    };
    let tuning = set_up::<Tarot>(&options, variant, &host)?;
    let total = tuning.card_deals().map_err(of_tuning)?;
    match host.run(&options.get("progress")?, total, |watch| tuning.card_watched(watch)) {
        (_, Some(raised)) => Err(raised),
        (card, None) => both_ways(&card.map_err(of_tuning)?.expect("only an exception interrupts it")),
    }
}

fn set_up<G: Family>(options: &Options<'_>, variant: G::Variant, host: &Host) -> PyResult<Tuning<G>> {
    let mut tuning = Tuning::new(options.dealing(variant)?, spec::spec(variant, &options.get("bot")?)?)
        .fit_count(options.get::<Option<_>>("fit_count")?.unwrap_or(false))
        .threads(input::threads(options.get("threads")?)?);
    tuning = options.bot_timeout()?.into_iter().fold(tuning, Tuning::bot_timeout);
    tuning = options.deals()?.into_iter().fold(tuning, Tuning::budget);
    for (name, [low, high]) in options.get::<Option<Vec<(String, [f64; 2])>>>("params")?.unwrap_or_default() {
        tuning = tuning.param(Span::new(&name, low, high).map_err(invalid)?);
    }
    if let Some(field) = options.get::<Option<Entry<'_>>>("against")? {
        tuning = tuning.against(field.entrant(variant, &host.line)?);
    }
    if let Some(player) = options.get::<Option<Bound<'_, PyAny>>>("play")? {
        tuning = tuning.played_by(spec::spec(variant, &player)?);
    }
    Ok(tuning)
}
