//! The choices before the play: the contract, its trump suit or rank, and the doubles.

use oudler_engine::View;
use oudler_engine::barbu::{Action, Barbu, CardSet, Contract, Phase, Variant};
use oudler_engine::lanes::{Isa, Scalar, Suits};

use super::appraise::{Declaration, propose_declaration};
use super::weights::{APPRAISAL, ROLES, USUAL, columns};
use crate::heuristic::features::{Argmax, UNIT, Weights};
use crate::param::{Param, Params};
use crate::weights::WeightFile;

/// Hands are compared by how far their appraisal lies from the usual one for that contract and role, in
/// standard deviations.
pub(crate) struct Declaring {
    variant: Variant,
    /// By contract.
    weights: Vec<Weights>,
    /// The rows of [`USUAL`].
    usual: Vec<Vec<i16>>,
    in_order: bool,
    patience: f32,
    doubles: Option<Thresholds>,
    searches_bets: bool,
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
    pub(crate) fn params(variant: Variant) -> Vec<Param> {
        if variant == Variant::Short {
            return Vec::new();
        }
        let deviations = |name, value, meaning| Param::real(name, value, (-5.0, 5.0), meaning);
        vec![
            Param::choice(
                "choice",
                &["hand", "order"],
                "pick the contract that suits the hand, or the next in a fixed order",
            ),
            deviations(
                "patience",
                1.5,
                "how much better than usual, in standard deviations, a later hand is expected to be for a contract",
            ),
            Param::choice(
                "doubling",
                &["hand", "forced"],
                "double on the hand's merits, or only when a double is owed",
            ),
            deviations(
                "double",
                -0.6,
                "how far above a usual hand, in standard deviations, it must be to double another seat",
            ),
            deviations("double-declarer", 1.1, "the same, to double the declarer"),
            deviations("double-owed", 2.0, "how far that falls when a double is owed for every deal left"),
            deviations("redouble", 0.4, "the same as `double`, to redouble"),
            deviations("redouble-declarer", -0.1, "the same, as the declarer"),
        ]
    }

    pub(crate) fn search_params(variant: Variant) -> Vec<Param> {
        let meaning = "with phases=all, double and redouble by simulation or by the thresholds";
        let bets = Param::choice("bets", &["search", "thresholds"], meaning).formerly("thresholds");
        (variant == Variant::Classic).then_some(bets).into_iter().collect()
    }

    pub(super) fn new(variant: Variant, params: &Params, file: &WeightFile) -> Self {
        let number = |name| params.optional(name).unwrap_or(0.0) as f32;
        let weights = Contract::ALL
            .iter()
            .map(|&contract| Weights::new(file.rows(&APPRAISAL), columns(variant, contract, ROLES)));
        Self {
            variant,
            weights: weights.collect(),
            usual: file.rows(&USUAL).to_vec(),
            in_order: params.is("choice", "order"),
            patience: number("patience"),
            searches_bets: params.is("bets", "search"),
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

    pub(super) fn searches_bets(&self) -> bool {
        self.searches_bets && self.doubles.is_some()
    }

    /// The points that a choice is worth in later deals. A contract is used up, and an owed double saves the seat from
    /// having to give it with a worse hand.
    pub(super) fn later_gain(&self, view: &View<'_, Barbu>, action: Action) -> f32 {
        if let Action::Contract(contract) = action {
            return -self.worth_later(contract) * view.inflation(contract);
        }
        let owed =
            self.doubles.zip(view.contract()).filter(|_| action == Action::Double(view.setup().first()));
        owed.map_or(0.0, |(least, contract)| {
            least.owed * pressure(view) * self.usual(contract, false).1 * view.inflation(contract)
        })
    }

    /// The hand's expected points under `declaration`.
    #[inline(always)]
    fn appraise(&self, hand: CardSet, declares: bool, declaration: Declaration) -> f32 {
        self.appraisal(Suits::splat(Scalar, hand.bits() as u64), declares, declaration).logit()
    }

    /// The same on lanes.
    #[inline(always)]
    pub(super) fn appraisal<I: Isa>(
        &self,
        hand: Suits<I>,
        declares: bool,
        declaration: Declaration,
    ) -> Argmax<'_, I> {
        let mut argmax = Argmax::new(hand.count().isa(), &self.weights[declaration.contract as usize]);
        propose_declaration(self.variant, hand, declares, declaration, &mut argmax);
        argmax
    }

    /// The declarer's best way to play `contract`, and its worth.
    #[inline(always)]
    fn best_declaration(&self, hand: CardSet, contract: Contract) -> (Declaration, f32) {
        let mut best = (Declaration { contract, choice: 0 }, f32::MIN);
        for declaration in Declaration::all(self.variant, contract) {
            let worth = self.appraise(hand, true, declaration);
            best = if worth >= best.1 { (declaration, worth) } else { best };
        }
        best
    }

    /// The mean and the standard deviation of the appraisals in a contract.
    pub(super) fn usual(&self, contract: Contract, declares: bool) -> (f32, f32) {
        let column = columns(self.variant, contract, ROLES).start + usize::from(!declares);
        (f32::from(self.usual[0][column]) / UNIT, f32::from(self.usual[1][column].max(1)) / UNIT)
    }

    /// What the declarer gives up by using `contract` now: its likely worth with a later hand.
    pub(super) fn worth_later(&self, contract: Contract) -> f32 {
        let (mean, deviation) = self.usual(contract, true);
        mean + self.patience * deviation
    }

    #[inline(always)]
    pub(super) fn choose(&self, view: &View<'_, Barbu>) -> Action {
        let Some(declaration) = Declaration::of(view) else {
            return Action::Contract(self.pick_contract(view));
        };
        match view.phase() {
            Phase::Trump | Phase::Rank => self.best_declaration(view.hand(), declaration.contract).0.action(),
            _ => self.double(view, declaration),
        }
    }

    #[inline(always)]
    fn pick_contract(&self, view: &View<'_, Barbu>) -> Contract {
        let mut best = (view.setup().contracts().lowest().expect("a declarer has a contract left"), f32::MIN);
        for contract in view.setup().contracts().iter().filter(|_| !self.in_order) {
            let gain = self.best_declaration(view.hand(), contract).1 - self.worth_later(contract);
            best = if gain > best.1 { (contract, gain) } else { best };
        }
        best.0
    }

    /// A double is a bet on outscoring one seat, so it goes by how good the hand is. An owed one is
    /// spent on the first hand that is good enough, and less will do as the deals run out.
    #[inline(always)]
    fn double(&self, view: &View<'_, Barbu>, declaration: Declaration) -> Action {
        let declares = view.seat() == view.setup().first();
        let (mean, deviation) = self.usual(declaration.contract, declares);
        let strength = (self.appraise(view.hand(), declares, declaration) - mean) / deviation;
        let worthwhile = |&action: &Action| self.bar(view, action).is_some_and(|bar| strength >= bar);
        view.legal().iter().find(worthwhile).unwrap_or_else(|| fallback(view))
    }

    /// How many standard deviations above a usual hand it takes to make the bet `action`, if any will do.
    pub(super) fn bar(&self, view: &View<'_, Barbu>, action: Action) -> Option<f32> {
        let (least, setup) = (self.doubles?, view.setup());
        match action {
            Action::Double(seat) if seat == setup.first() => {
                Some(least.declarer - least.owed * pressure(view))
            }
            Action::Double(_) => Some(least.other),
            Action::Redouble(_) if view.seat() == setup.first() => Some(least.redouble_as_declarer),
            Action::Redouble(_) => Some(least.redouble),
            _ => None,
        }
    }
}

/// The doubles that the seat owes the declarer, for each deal that is left.
fn pressure(view: &View<'_, Barbu>) -> f32 {
    f32::from(view.setup().owed()[view.seat().index()]) / view.setup().contracts().len() as f32
}

/// What a seat says when no bet is worth making.
pub(super) fn fallback(view: &View<'_, Barbu>) -> Action {
    if view.legal().contains(Action::Done) { Action::Done } else { Action::Double(view.setup().first()) }
}
