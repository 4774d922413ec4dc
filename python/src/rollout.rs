//! Playing many deals to their ends.

use numpy::PyArray2;
use oudler::agents::{Simulator, Spec, play_turn};
use oudler::engine::{Kernel, Scores, Streams};
use oudler::with_game;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arrays::filled;
use crate::deal::Deal;
use crate::error::of_bot;
use crate::family::Family;
use crate::{input, spec};

/// The scores that each of `deals` comes to when `bot` finishes it in every seat, as an array with a row for each
/// deal and a column for each seat. The deals themselves do not change.
///
/// `bot` is any built-in bot, and "rule" by default, which plays many deals at once. `first` is an action to take in
/// each deal beforehand.
#[pyfunction]
#[pyo3(signature = (deals, bot=None, *, first=None, seed=1))]
pub(crate) fn rollout<'py>(
    py: Python<'py>,
    deals: Vec<PyRef<'py, Deal>>,
    bot: Option<Bound<'py, PyAny>>,
    first: Option<&Bound<'py, PyAny>>,
    seed: i128,
) -> PyResult<Bound<'py, PyArray2<i32>>> {
    let game =
        deals.first().ok_or_else(|| PyValueError::new_err("there are no deals to play out"))?.inner.game();
    let (bot, seed) = (bot.unwrap_or_else(|| PyString::new(py, "rule").into_any()), input::seed(seed)?);
    let scores = with_game!(game, |G, variant| {
        let copies = deals.iter().map(|deal| G::matching(&deal.inner, game)).collect::<PyResult<Vec<G>>>()?;
        drop(deals);
        finish(py, copies, &spec::spec(variant, &bot)?, first, seed)?
    });
    filled(py, [scores.len(), game.seats()], |out| {
        out.chunks_exact_mut(game.seats()).zip(&scores).for_each(|(row, scores)| row.copy_from_slice(scores));
    })
}

fn finish<G: Family>(
    py: Python<'_>,
    mut deals: Vec<G>,
    spec: &Spec<G>,
    first: Option<&Bound<'_, PyAny>>,
    seed: u64,
) -> PyResult<Vec<Scores>> {
    if let Some(action) = first.map(|first| input::action::<G>(deals[0].setup(), first)).transpose()? {
        deals.iter_mut().try_for_each(|deal| input::play(py, deal, action))?;
    }
    if spec.shares_card_policy(spec) {
        let (seeds, mut scores) = (vec![0; deals.len()], vec![Scores::default(); deals.len()]);
        py.detach(|| Simulator::new(spec, Kernel::best()).play_out(&mut deals, &seeds, &mut scores));
        return Ok(scores);
    }
    let (mut agent, stride) = (spec.build(Kernel::best()), if spec.is_search() { 1 } else { 4096 });
    for (start, deals) in (0..).step_by(stride).zip(deals.chunks_mut(stride)) {
        py.check_signals()?;
        let play = || {
            for (number, deal) in (start..).zip(deals) {
                let streams = Streams::new(seed, number);
                while deal.to_move().is_some() {
                    play_turn(deal, streams, &mut *agent).map_err(of_bot)?;
                }
            }
            PyResult::Ok(())
        };
        py.detach(play)?;
    }
    Ok(deals.iter().filter_map(G::scores).collect())
}
