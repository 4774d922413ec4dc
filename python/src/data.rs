//! Stored deals, and their decisions as arrays.

use std::fs::File;
use std::path::PathBuf;

use numpy::PyArray1;
use oudler::engine::observation::Layout;
use oudler::engine::{BySeat, Scores, Seat};
use oudler::record::Records;
use oudler::store::Store;
use oudler::{AnyDeal, with_game};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arrays::{Positions, filled};
use crate::deal::Deal;
use crate::error::{invalid, of_store, unusable};
use crate::family::{Family, steps};
use crate::input;

/// A deal, with a bit for each seat whose decisions are wanted.
type Seated = (AnyDeal, u8);

/// The deals of a stored run or of a file of records, each with a bit for each seat that `bot` had.
#[pyclass(module = "oudler._core")]
pub(crate) struct Source(Box<dyn Iterator<Item = PyResult<Seated>> + Send + Sync>);

#[pymethods]
impl Source {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, bot: Option<&str>) -> PyResult<Self> {
        if !path.is_dir() {
            if bot.is_some() {
                return Err(PyValueError::new_err("only a stored run says which bot had which seat"));
            }
            let records = Records::new(File::open(&path).map_err(|error| unusable(&path, &error))?);
            let read = records.map(move |record| {
                let deal = record.and_then(|record| record.any_deal());
                Ok((
                    deal.map_err(|error| PyValueError::new_err(format!("{}: {error}", path.display())))?,
                    u8::MAX,
                ))
            });
            return Ok(Self(Box::new(read)));
        }
        let store = Store::open(&path).map_err(of_store)?;
        let find = |name| {
            let unknown = || invalid(oudler::engine::Unknown::new("bot of the run", name, store.names()));
            store.names().position(|known| known == name).ok_or_else(unknown)
        };
        let wanted = bot.map(find).transpose()?;
        let seats = move |bots: BySeat<usize>| {
            (0..)
                .zip(bots.iter())
                .map(|(seat, &bot)| u8::from(wanted.is_none_or(|wanted| wanted == bot)) << seat)
                .sum()
        };
        let deals = py.detach(|| store.deals()).map_err(of_store)?;
        Ok(Self(Box::new(
            deals.map(move |stored| stored.map(|stored| (stored.deal, seats(stored.bots))).map_err(of_store)),
        )))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> PyResult<Option<(Deal, u8)>> {
        Ok(self.0.next().transpose()?.map(|(deal, seats)| (Deal::lone(deal), seats)))
    }
}

/// The columns of `oudler.Batch` for these finished deals, of which the first is number `first`.
#[pyfunction]
pub(crate) fn tabulate<'py>(
    py: Python<'py>,
    game: &str,
    deals: Vec<(PyRef<'py, Deal>, u8)>,
    first: i64,
    skip_forced: bool,
    hidden: bool,
) -> PyResult<Bound<'py, PyTuple>> {
    let deals: Vec<Seated> = deals.into_iter().map(|(deal, seats)| (deal.inner, seats)).collect();
    let game = input::game(game, None)?;
    with_game!(game, |G, variant| {
        let mut decisions = Vec::new();
        for (number, (deal, seats)) in (first..).zip(&deals) {
            let fault = |fault: &str| Err(PyValueError::new_err(format!("deal {} {fault}", number + 1)));
            if deal.game().name() != game.name() {
                return fault(&format!("is of {}, and the first was of {game}", deal.game()));
            }
            let Some(scores) = deal.scores() else { return fault("is not over, so it has no scores") };
            let deal = G::matching(deal, deal.game())?;
            let decision = |(before, seat, action)| Decision { before, seat, action, scores, number };
            decisions.extend(decisions_of(&deal, *seats, skip_forced).map(decision));
        }
        columns(py, G::layout_of(variant), game.seats(), &decisions, hidden)
    })
}

struct Decision<G: Family> {
    before: G,
    seat: Seat,
    action: G::Action,
    scores: Scores,
    number: i64,
}

fn decisions_of<G: Family>(
    deal: &G,
    seats: u8,
    skip_forced: bool,
) -> impl Iterator<Item = (G, Seat, G::Action)> {
    steps(deal).filter_map(move |(before, action)| {
        let seat = before.to_move().filter(|seat| seats >> seat.index() & 1 == 1)?;
        (!skip_forced || before.legal().forced().is_none()).then_some((before, seat, action))
    })
}

fn columns<'py, G: Family>(
    py: Python<'py>,
    layout: &'static Layout<G>,
    seats: usize,
    decisions: &[Decision<G>],
    hidden: bool,
) -> PyResult<Bound<'py, PyTuple>> {
    let (arrays, ()) = Positions::new(py, layout, (decisions.len(), hidden), |mut rows| {
        let views = decisions.iter().filter_map(|row| Some((row.before.view()?, &row.before)));
        py.detach(|| views.for_each(|(view, deal)| rows.push(&view, Some(deal))));
        Ok(())
    })?;
    let column = |cell: &dyn Fn(&Decision<G>) -> i64| PyArray1::from_iter(py, decisions.iter().map(cell));
    let scores = filled(py, [decisions.len(), seats], |out: &mut [f32]| {
        out.iter_mut()
            .zip(decisions.iter().flat_map(|row| row.scores.iter()))
            .for_each(|(out, &score)| *out = score as f32);
    })?;
    (
        arrays.observation,
        arrays.mask,
        column(&|row| layout.index(row.action).expect("a legal action has an index") as i64),
        column(&|row| row.seat.index() as i64),
        PyArray1::from_iter(py, decisions.iter().map(|row| row.scores[row.seat] as f32)),
        scores,
        column(&|row| row.number),
        arrays.hidden,
    )
        .into_pyobject(py)
}
