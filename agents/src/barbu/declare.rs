//! The choices before the play: the contract, its trump suit or rank, and the doubles.

use oudler_engine::barbu::{Action, Barbu, CardSet, Contract, Phase, Rank, Variant};
use oudler_engine::lanes::Scalar;
use oudler_engine::{Suit, View};

use super::advisor::column;
use super::appraise::{Plan, offer_plan};
use super::weights::{APPRAISAL, SPREAD};
use crate::Param;
use crate::ballot::{UNIT, Vote, Weights};
use crate::param::Params;

/// The declarer, and any other seat.
pub(super) const ROLES: usize = 2;

/// Hands are compared in *spreads*: how far the hand's appraisal lies from the usual one for that
/// contract and role, in standard deviations.
#[derive(Clone)]
pub(super) struct Declaring {
    variant: Variant,
    /// By contract.
    weights: Vec<Weights>,
    in_order: bool,
    patience: f32,
    doubles: Option<Thresholds>,
}

#[derive(Clone, Copy)]
struct Thresholds {
    declarer: f32,
    other: f32,
    owed: f32,
    redouble: f32,
    redouble_as_declarer: f32,
}

impl Declaring {
    pub(super) fn params(variant: Variant) -> Vec<Param> {
        if variant == Variant::Short {
            return Vec::new();
        }
        let spreads = |name, value, meaning| Param::real(name, value, (-5.0, 5.0), meaning);
        vec![
            Param::choice(
                "choice",
                &["hand", "order"],
                "pick the contract that suits the hand, or the next in a fixed order",
            ),
            spreads(
                "patience",
                1.5,
                "how much better than usual, in spreads, a later hand is expected to be for a contract",
            ),
            Param::choice(
                "doubling",
                &["hand", "forced"],
                "double on the hand's merits, or only when a double is owed",
            ),
            spreads("double", -0.6, "the least spreads above a usual hand to double another seat"),
            spreads("double-declarer", 1.1, "the same, to double the declarer"),
            spreads("double-owed", 2.0, "how far that falls when a double is owed for every deal left"),
            spreads("redouble", 0.4, "the least spreads to redouble"),
            spreads("redouble-declarer", -0.1, "the same, as the declarer"),
        ]
    }

    pub(super) fn new(variant: Variant, params: &Params) -> Self {
        let number = |name| params.optional(name).unwrap_or(0.0) as f32;
        let weights = Contract::ALL
            .iter()
            .map(|&contract| Weights::new(APPRAISAL, ROLES * column(variant, contract), ROLES));
        Self {
            variant,
            weights: weights.collect(),
            in_order: params.is("choice", "order"),
            patience: number("patience"),
            doubles: params.is("doubling", "hand").then(|| Thresholds {
                declarer: number("double-declarer"),
                other: number("double"),
                owed: number("double-owed"),
                redouble: number("redouble"),
                redouble_as_declarer: number("redouble-declarer"),
            }),
        }
    }

    pub(super) fn picks_by_hand(&self) -> bool {
        !self.in_order
    }

    /// The hand's expected points under `plan`.
    pub(super) fn appraise(&self, hand: CardSet, declares: bool, plan: Plan) -> f32 {
        let mut vote = Vote::new(Scalar, &self.weights[plan.contract as usize]);
        offer_plan(self.variant, hand, declares, plan, &mut vote);
        vote.merit()
    }

    /// The declarer's best way to play `contract`, and its worth.
    fn best_plan(&self, hand: CardSet, contract: Contract) -> (Plan, f32) {
        let plans = Plan::all(self.variant, contract).map(|plan| (plan, self.appraise(hand, true, plan)));
        plans.max_by(|a, b| a.1.total_cmp(&b.1)).expect("every contract has a plan")
    }

    /// The mean and the standard deviation of the appraisals in a contract.
    fn usual(&self, contract: Contract, declares: bool) -> (f32, f32) {
        let column = ROLES * column(self.variant, contract) + usize::from(!declares);
        (f32::from(SPREAD[0].1[column]) / UNIT, f32::from(SPREAD[1].1[column].max(1)) / UNIT)
    }

    /// What the declarer gives up by using `contract` now: its likely worth with a later hand.
    pub(super) fn worth_later(&self, contract: Contract) -> f32 {
        let (mean, spread) = self.usual(contract, true);
        mean + self.patience * spread
    }

    pub(super) fn advise(&self, view: &View<'_, Barbu>) -> Action {
        let Some(contract) = view.contract() else { return Action::Contract(self.pick_contract(view)) };
        match view.phase() {
            Phase::Trump | Phase::Rank => self.best_plan(view.hand(), contract).0.action(),
            _ => self.double(view, contract),
        }
    }

    fn pick_contract(&self, view: &View<'_, Barbu>) -> Contract {
        let gain = |contract| {
            if self.in_order {
                0.0
            } else {
                self.best_plan(view.hand(), contract).1 - self.worth_later(contract)
            }
        };
        let gains = view.setup().contracts().iter().rev().map(|contract| (contract, gain(contract)));
        gains.max_by(|a, b| a.1.total_cmp(&b.1)).expect("a declarer has a contract left").0
    }

    /// A double is a bet on outscoring one seat, so it goes by how good the hand is. An owed one is
    /// spent on the first hand that is good enough, and less will do as the deals run out.
    fn double(&self, view: &View<'_, Barbu>, contract: Contract) -> Action {
        let (setup, declarer) = (view.setup(), view.setup().first());
        let fallback =
            if view.legal().contains(Action::Done) { Action::Done } else { Action::Double(declarer) };
        let Some(least) = self.doubles else { return fallback };
        let choice = view.trump().map(|suit| suit as usize).or(view.rows().map(|rows| rows.start() as usize));
        let declares = view.seat() == declarer;
        let (mean, spread) = self.usual(contract, declares);
        let strength = (self.appraise(view.hand(), declares, Plan { contract, choice: choice.unwrap_or(0) })
            - mean)
            / spread;
        let pressure = f32::from(setup.owed()[view.seat().index()]) / setup.contracts().len() as f32;
        let worthwhile = |&action: &Action| match action {
            Action::Double(seat) if seat == declarer => strength >= least.declarer - least.owed * pressure,
            Action::Double(_) => strength >= least.other,
            Action::Redouble(_) => {
                strength >= if declares { least.redouble_as_declarer } else { least.redouble }
            }
            _ => false,
        };
        view.legal().iter().find(worthwhile).unwrap_or(fallback)
    }
}

impl Plan {
    /// The action that names its trump suit or starting rank.
    pub(super) fn action(self) -> Action {
        if self.contract.has_rows() {
            Action::Rank(Rank::ALL[self.choice])
        } else {
            Action::Trump(Suit::ALL[self.choice])
        }
    }
}
