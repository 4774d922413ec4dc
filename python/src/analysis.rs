//! Analyses and reviews, as JSON and text for `oudler.analysis` to wrap.

use std::fmt::Display;

use oudler::agents::Playable;
use oudler::analysis::{Analyst, Assuming, Holding};
use oudler::engine::Kernel;
use oudler::with_game;
use pyo3::prelude::*;
use serde::Serialize;

use crate::deal::{Deal, View, with_view};
use crate::error::invalid;
use crate::family::Family;
use crate::{input, spec};

/// The model of the seats, the worlds and the seed.
#[derive(FromPyObject)]
pub(crate) struct Settings<'py> {
    bot: Bound<'py, PyAny>,
    worlds: i128,
    seed: i128,
}

impl Settings<'_> {
    fn analyst<G: Family>(&self, variant: G::Variant) -> PyResult<Assuming<G>> {
        let worlds = input::within("worlds", self.worlds, 1..=Analyst::MOST_WORLDS as u64)?;
        let analyst = Analyst::new(Kernel::best()).seed(input::seed(self.seed)?).worlds(worlds as usize);
        Ok(analyst.assuming(spec::model(variant, &self.bot)?))
    }
}

/// Findings as JSON, and as the command prints them.
pub(crate) fn both_ways(findings: &(impl Display + Serialize)) -> PyResult<(String, String)> {
    Ok((serde_json::to_string(findings).map_err(invalid)?, findings.to_string()))
}

#[pyfunction]
pub(crate) fn analyze_view(
    py: Python<'_>,
    view: &View,
    settings: Settings<'_>,
) -> PyResult<(String, String)> {
    with_view!(view, |G, view| {
        let analyst = settings.analyst::<G>(G::variant_of(view.setup()))?;
        both_ways(&py.detach(|| analyst.position(view)))
    })
}

#[pyfunction]
pub(crate) fn analyze_hand(
    py: Python<'_>,
    game: &str,
    rules: Option<&str>,
    hand: &str,
    around: [Option<String>; 4],
    settings: Settings<'_>,
) -> PyResult<(String, String)> {
    let mut holding = Holding::new(hand);
    [holding.after, holding.chien, holding.contract, holding.call] = around;
    with_game!(input::game(game, rules)?, |G, variant| {
        let analyst = settings.analyst::<G>(variant)?;
        both_ways(&py.detach(|| analyst.hand(&holding)).map_err(invalid)?)
    })
}

#[pyfunction]
pub(crate) fn review(
    py: Python<'_>,
    deal: &Bound<'_, Deal>,
    seat: Option<i128>,
    settings: Settings<'_>,
) -> PyResult<(String, String)> {
    let deal = deal.try_borrow()?.inner;
    let seat = seat.map(|seat| input::seat(seat, deal.game())).transpose()?;
    with_game!(deal.game(), |G, variant| {
        let (analyst, end) = (settings.analyst::<G>(variant)?, G::matching(&deal, deal.game())?);
        let positions: Vec<_> = crate::family::steps(&end).map(|(before, _)| before).chain([end]).collect();
        both_ways(&py.detach(|| analyst.review(&positions, seat)))
    })
}
