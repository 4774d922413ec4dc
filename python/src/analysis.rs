//! Analyses and reviews, as JSON and text for `oudler._analysis` to wrap.

use std::fmt::Display;

use oudler::agents::Playable;
use oudler::analysis::{Analyst, Assuming, Holding};
use oudler::engine::{Kernel, Seat};
use oudler::with_game;
use pyo3::prelude::*;
use serde::Serialize;

use crate::deal::{Deal, View, with_view};
use crate::error::invalid;
use crate::family::{Family, steps};
use crate::options::Options;
use crate::{input, spec};

impl Options<'_> {
    fn analyst<G: Family>(&self, variant: G::Variant) -> PyResult<Assuming<G>> {
        let mut analyst = Analyst::new(Kernel::best()).seed(input::seed(self.get("seed")?)?);
        if let Some(worlds) = self.get("worlds")? {
            analyst =
                analyst.worlds(input::within("worlds", worlds, 1..=Analyst::MOST_WORLDS as u64)? as usize);
        }
        let scoring = input::scoring(variant.into(), Some(&self.get("scoring")?))?;
        let analyst =
            analyst.scoring(scoring).lang(input::lang(self.get::<Option<String>>("lang")?.as_deref())?);
        Ok(analyst.assuming(spec::model(variant, &self.get("bot")?)?))
    }
}

/// Findings as JSON, and as the command prints them.
pub(crate) fn both_ways(findings: &(impl Display + Serialize)) -> PyResult<(String, String)> {
    Ok((serde_json::to_string(findings).map_err(invalid)?, findings.to_string()))
}

#[pyfunction]
pub(crate) fn analyze_view(position: &View, options: Options<'_>) -> PyResult<(String, String)> {
    with_view!(position, |G, view| {
        let analyst = options.analyst::<G>(G::variant_of(view.setup()))?;
        both_ways(&options.py().detach(|| analyst.position(view)).map_err(invalid)?)
    })
}

#[pyfunction]
pub(crate) fn analyze_hand(options: Options<'_>) -> PyResult<(String, String)> {
    let mut holding = Holding::new(&options.get::<String>("hand")?);
    (holding.after, holding.chien) = (options.get("after")?, options.get("chien")?);
    (holding.contract, holding.call) = (options.get("contract")?, options.get("call")?);
    let game = options.game()?;
    holding.seat =
        options.get::<Option<_>>("seat")?.map(|seat| input::seat(seat, game)).transpose()?.map(Seat::index);
    with_game!(game, |G, variant| {
        let analyst = options.analyst::<G>(variant)?;
        both_ways(&options.py().detach(|| analyst.hand(&holding)).map_err(invalid)?)
    })
}

#[pyfunction]
pub(crate) fn review(deal: &Bound<'_, Deal>, options: Options<'_>) -> PyResult<(String, String)> {
    let deal = deal.try_borrow()?.inner;
    let seat = options.get::<Option<_>>("seat")?.map(|seat| input::seat(seat, deal.game())).transpose()?;
    with_game!(deal.game(), |G, variant| {
        let (analyst, end) = (options.analyst::<G>(variant)?, G::matching(&deal, deal.game())?);
        let positions: Vec<_> = steps(&end).map(|(before, _)| before).chain([end]).collect();
        both_ways(&options.py().detach(|| analyst.review(&positions, seat)).map_err(invalid)?)
    })
}
