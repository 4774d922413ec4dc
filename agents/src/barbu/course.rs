//! The deals that Barbu's weights are fitted on.

use oudler_engine::barbu::{Action, Barbu, Contract, Phase, SEATS, Setup, Variant};
use oudler_engine::{Dice, Game, Scores, Seat, View};

use super::advisor::{self, Advisor, column};
use super::appraise::{Plan, offer_plan};
use super::declare::ROLES;
use super::weights::{APPRAISAL, SPREAD, TERMS};
use crate::ballot::Weights;
use crate::search::Rollouts;
use crate::train::{self, Course, Recorder, Regression, Sheet};

/// Deals of one contract.
struct Deals(Variant, Contract);

impl Deals {
    fn fresh(&self, dice: &mut Dice) -> Barbu {
        let setup = match self.0 {
            Variant::Short => Setup::short(Seat::new(3), self.1),
            _ => Setup::classic(Seat::new(3), self.1.into(), [0; SEATS]),
        };
        Barbu::deal(setup.expect("the contract is one of the game's"), dice)
    }

    /// Fits the appraisal to the scores of deals played by `rollouts`, and returns for each role the
    /// mean and the standard deviation of its verdicts.
    fn appraise(&self, rollouts: &Rollouts<Barbu>, weights: &mut [[f32; 4]], deals: usize) -> [[f32; 4]; 2] {
        let (mut dice, mut recorder) = (Dice::new(1), Recorder::default());
        let plans: Vec<Plan> = Plan::all(self.0, self.1).collect();
        let mut spread = [[0.0; 4]; 2];
        // The first pass tries any plan; the later ones, like a real declarer, the best so far.
        for pass in 0..3 {
            let (mut regression, mut moments) = (Regression::new(weights.len()), [[0.0; 2]; ROLES]);
            for _ in 0..deals {
                let mut deal = self.fresh(&mut dice);
                let record = |recorder: &mut Recorder, seat: Seat, plan| {
                    recorder.clear();
                    offer_plan(self.0, deal.hand(seat), seat == Seat::new(0), plan, recorder);
                    recorder.merit(0, weights)
                };
                let merits = plans.iter().map(|&plan| (plan, record(&mut recorder, Seat::new(0), plan)));
                let best = merits.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(plans[0], |best| best.0);
                let explores = pass == 0 || pass == 1 && dice.below(2) == 0;
                let plan = if explores { plans[dice.below(plans.len() as u32) as usize] } else { best };
                let hands = Seat::all(SEATS).map(|seat| deal.hand(seat)).collect::<Vec<_>>();
                while deal.public().phase() != Phase::Play {
                    let choices = [Action::Contract(self.1), Action::Done]
                        .into_iter()
                        .find(|&action| deal.legal().contains(action));
                    deal.play_unchecked(choices.unwrap_or_else(|| plan.action()));
                }
                let mut scores = [Scores::default()];
                rollouts.play_out(&mut [deal], &[0], &mut scores);
                for (seat, hand) in Seat::all(SEATS).zip(hands) {
                    recorder.clear();
                    offer_plan(self.0, hand, seat == Seat::new(0), plan, &mut recorder);
                    regression.add(&recorder, scores[0][seat] as f32);
                    let (merit, role) = (f64::from(recorder.merit(0, weights)), seat.index().min(1));
                    moments[role] = [moments[role][0] + merit, moments[role][1] + merit * merit];
                }
            }
            for (role, [sum, squares]) in moments.into_iter().enumerate() {
                let hands = (deals * [1, SEATS - 1][role]) as f64;
                spread[0][role] = (sum / hands) as f32;
                spread[1][role] = (squares / hands - (sum / hands).powi(2)).max(0.0).sqrt() as f32;
            }
            if pass < 2 {
                regression.solve(weights);
            }
        }
        spread
    }
}

impl Course<Barbu> for Deals {
    /// The doubles and the plan are random, so that the weights meet every bet.
    fn deal(&self, dice: &mut Dice) -> Barbu {
        let mut deal = self.fresh(dice);
        while let Some(action) = deal.legal().choose(dice).filter(|_| deal.public().phase() != Phase::Play) {
            deal.play_unchecked(action);
        }
        deal
    }

    fn weights<'a>(&self, advisor: &'a mut Advisor) -> &'a mut Weights {
        &mut advisor.weights[self.1 as usize]
    }

    fn offers(&self, view: &View<'_, Barbu>, recorder: &mut Recorder) {
        advisor::offers(view, recorder);
    }

    fn action(&self, view: &View<'_, Barbu>, code: u8) -> Action {
        advisor::pick(view, code)
    }
}

/// The source of the tables of weights, refitted for each contract of `variants` on `deals` deals.
pub(crate) fn refit(variants: &[Variant], deals: usize) -> String {
    let (mut terms, mut appraisal, mut spread) =
        (Sheet::new(TERMS), Sheet::new(APPRAISAL), Sheet::new(SPREAD));
    for (&variant, &contract) in variants
        .iter()
        .flat_map(|variant| variant.contracts().iter().map(move |contract| (variant, contract)))
    {
        let (course, column) = (Deals(variant, contract), column(variant, contract));
        let rollouts = train::improve(&course, variant, terms.columns(column, 1), deals);
        let mut columns = appraisal.columns(ROLES * column, ROLES);
        let usual = course.appraise(&rollouts, &mut columns, deals / 4);
        spread.columns(ROLES * column, ROLES).copy_from_slice(&usual);
    }
    let by_role = "For each of those contracts in turn: the declarer, and any other seat.";
    train::source(&[
        terms.source(
            "TERMS",
            "One column for each contract of the short game, then for each of the classic game.",
        ),
        appraisal.source("APPRAISAL", by_role),
        spread.source("SPREAD", "What appraisals come to over all hands, in the same columns."),
    ])
}
