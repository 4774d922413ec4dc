//! The bidding table, the count and the curves, for a reader.

use std::collections::BTreeMap;

use oudler_agents::Spec;
use oudler_agents::tarot::bid::{Bidding, Count, Spot, Thresholds};
use oudler_engine::tarot::{Contract, Tarot};

use super::crossing::plausible;
use super::evidence::{BIDS, Evidence, Sums, index};
use crate::sheet::{Figure, Row, Sheet};
use crate::stats::Estimate;
use crate::tune::{Chart, Curve, Fit, Point};

/// A count with fewer hands is left off a curve, where it would only be noise.
const LEAST_HANDS: i64 = 20;
pub(super) const REFERENCE: &str =
    "The count is the reference one, with voids and singletons added toward garde sans and contre.";

pub(super) fn describe(bot: &Spec<Tarot>, bidding: &Bidding, evidence: &Evidence, fit: &mut Fit<Tarot>) {
    let (spots, table) = (|| Spot::all(bot.variant()), &bidding.thresholds);
    let row = |spot: Spot| {
        let cell = |contract| match threshold(table, spot, contract) {
            Some(count) => Figure::Level(match plausible(evidence, table, spot, contract) {
                Some((low, high)) => Estimate::within(count.into(), low.into(), high.into()),
                None => Estimate::point(count.into()),
            }),
            None if spot.allows(contract) => Figure::text("never"),
            None => Figure::Plain(f64::NAN),
        };
        let row = Row::default().with("spot", Figure::text(spot));
        Contract::ALL.iter().fold(row, |row, &contract| row.with(contract.name(), cell(contract)))
    };
    let (scale, title) = match bidding.count {
        Count::Reference => ("reference count", "The least reference count for each bid, with 95% intervals"),
        _ => ("fitted count", "The least fitted count for each bid, with 95% intervals"),
    };
    fit.sheets.push(Sheet::new("thresholds", title, spots().map(row)));
    match count_sheet(bidding.count) {
        Some(sheet) => fit.sheets.push(sheet),
        None => fit.notes.push(REFERENCE.to_owned()),
    }
    if bidding.count != Count::Reference && Bidding::of(bot).is_some_and(|old| old.count == Count::Reference)
    {
        fit.notes
            .push("The untuned bot had the reference count, so its thresholds are on that scale.".to_owned());
    }
    let names = || table.settings(bot.variant()).map(|(name, _)| name);
    fit.plot_path(
        "Thresholds, left out while they are never",
        names().take(Contract::ALL.len()),
        Thresholds::NEVER.into(),
    );
    fit.plot_path("Their adjustments", names().skip(Contract::ALL.len()), f64::INFINITY);
    if evidence.0.is_empty() {
        return;
    }

    for contract in Contract::ALL.iter().filter(|&&contract| table.base(contract) == Thresholds::NEVER) {
        fit.notes
            .push(format!("On these deals {contract} was never clearly the best bid, so it is never bid."));
    }
    let is = |name, word| bot.param(name).is_ok_and(|param| param.word() == Some(word));
    if is("phases", "all") && is("bids", "search") {
        fit.notes
            .push(format!("`{}` bids by simulation. It follows this table with bids=count.", bot.name()));
    }
    let mut add = |title: String, spot, toward, within: &dyn Fn(Spot) -> bool| {
        let curves = curves(evidence, table, spot, toward, within);
        if !curves.is_empty() {
            fit.charts.push(Chart { title, x: scale, y: "mean score", curves });
        }
    };
    let opens = |spot: Spot| spot.to_beat().is_none();
    add("With no bid to beat, in any place".to_owned(), Spot::FIRST, Contract::Garde, &opens);
    if bidding.count == Count::Reference {
        add("The same, counting voids and singletons".to_owned(), Spot::FIRST, Contract::GardeSans, &opens);
    }
    spots().for_each(|spot| {
        add(format!("Bidding {spot}").replace(" to speak", ""), spot, Contract::Garde, &|other| other == spot)
    });
}

/// The points of a fitted count.
pub(super) fn count_sheet(count: Count) -> Option<Sheet> {
    let Count::Weighted(weights) = count else { return None };
    let rows = Count::FEATURES.iter().zip(weights).filter(|&(_, weight)| weight > 0);
    let row = |(&(_, meaning), weight): (&(_, &str), i32)| {
        Row::default().with("count", Figure::Count(weight.into())).with("for", Figure::text(meaning))
    };
    Some(Sheet::new("count", "The fitted count", rows.map(row)))
}

/// The least count that bids `contract` in `spot`, if any does.
pub(super) fn threshold(table: &Thresholds, spot: Spot, contract: Contract) -> Option<i32> {
    let base = table.base(contract);
    (base < Thresholds::NEVER && spot.allows(contract)).then(|| (base + table.shift(spot)).max(0))
}

/// The score of each bid that `spot` allows, over the count `toward` a contract, in the spots `within`.
fn curves(
    evidence: &Evidence,
    table: &Thresholds,
    spot: Spot,
    toward: Contract,
    within: &dyn Fn(Spot) -> bool,
) -> Vec<Curve> {
    let mut by_count = BTreeMap::<_, Sums<BIDS>>::new();
    for (&(_, strength), &sums) in evidence.0.iter().filter(|((spot, _), _)| within(*spot)) {
        *by_count.entry(strength.toward(toward)).or_default() += sums;
    }
    by_count.retain(|_, sums| sums.count >= LEAST_HANDS);
    let curve = |bid: Option<Contract>| {
        let point = |(&x, sums): (&i32, &Sums<BIDS>)| Point {
            x: x.into(),
            samples: sums.count,
            y: sums.estimate(index(bid)),
        };
        let threshold = bid.and_then(|contract| threshold(table, spot, contract));
        Curve {
            name: bid.map_or("pass", Contract::name),
            threshold,
            points: by_count.iter().map(point).collect(),
        }
    };
    let bids = Contract::ALL.iter().copied().filter(|&contract| spot.allows(contract)).map(Some);
    [None].into_iter().chain(bids).map(curve).filter(|curve| !curve.points.is_empty()).collect()
}
