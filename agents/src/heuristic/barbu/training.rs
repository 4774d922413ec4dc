//! The deals that Barbu's weights are fitted on.

use oudler_engine::barbu::{Action, Barbu, Contract, Phase, SEATS, Setup, Variant};
use oudler_engine::lanes::{Scalar, Suits};
use oudler_engine::{Dice, Game, Kernel, Scores, Seat, View};

use super::appraise::{Declaration, propose_declaration};
use super::declare::Declaring;
use super::picks;
use super::player::BarbuPlayer;
use super::weights::{APPRAISAL, FEATURES, ROLES, USUAL, WEIGHTS, columns};
use crate::heuristic::fitting::{Recorder, Regression, Task, improve, store, unquantized};
use crate::heuristic::policy::{Player, Rollout};
use crate::param::Params;
use crate::weights::WeightFile;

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

    /// Fits the appraisal to the scores of deals played by `player`, and returns for each role the
    /// mean and the standard deviation of its verdicts.
    fn appraise(&self, player: &impl Player<Barbu>, weights: &mut [[f32; 4]], deals: usize) -> [[f32; 4]; 2] {
        let (mut dice, mut recorder) = (Dice::new(1), Recorder::default());
        let declarations: Vec<Declaration> = Declaration::all(self.0, self.1).collect();
        let mut usual = [[0.0; 4]; 2];
        // The first pass tries any declaration; the later ones, like a real declarer, the best so far.
        for pass in 0..3 {
            let (mut regression, mut moments) = (Regression::new(weights.len()), [[0.0; 2]; ROLES]);
            for _ in 0..deals {
                let mut deal = self.fresh(&mut dice);
                let record = |recorder: &mut Recorder, seat: Seat, declaration| {
                    recorder.clear();
                    propose_declaration(
                        self.0,
                        Suits::splat(Scalar, deal.hand(seat).bits() as u64),
                        seat == Seat::new(0),
                        declaration,
                        recorder,
                    );
                    recorder.logit(0, weights)
                };
                let worths = declarations
                    .iter()
                    .map(|&declaration| (declaration, record(&mut recorder, Seat::new(0), declaration)));
                let best = worths.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(declarations[0], |best| best.0);
                let explores = pass == 0 || pass == 1 && dice.below(2) == 0;
                let declaration = if explores {
                    declarations[dice.below(declarations.len() as u32) as usize]
                } else {
                    best
                };
                let hands = Seat::all(SEATS).map(|seat| deal.hand(seat)).collect::<Vec<_>>();
                while deal.public().phase() != Phase::Play {
                    let choices = [Action::Contract(self.1), Action::Done]
                        .into_iter()
                        .find(|&action| deal.legal().contains(action));
                    deal.play_unchecked(choices.unwrap_or_else(|| declaration.action()));
                }
                let mut scores = [Scores::default()];
                player.play_out(Rollout::Policy, &mut [deal], &[0], &mut scores);
                for (seat, hand) in Seat::all(SEATS).zip(hands) {
                    recorder.clear();
                    propose_declaration(
                        self.0,
                        Suits::splat(Scalar, hand.bits() as u64),
                        seat == Seat::new(0),
                        declaration,
                        &mut recorder,
                    );
                    regression.add(&recorder, scores[0][seat] as f32);
                    let (worth, role) = (f64::from(recorder.logit(0, weights)), seat.index().min(1));
                    moments[role] = [moments[role][0] + worth, moments[role][1] + worth * worth];
                }
            }
            for (role, [sum, squares]) in moments.into_iter().enumerate() {
                let hands = (deals * [1, SEATS - 1][role]) as f64;
                usual[0][role] = (sum / hands) as f32;
                usual[1][role] = (squares / hands - (sum / hands).powi(2)).max(0.0).sqrt() as f32;
            }
            if pass < 2 {
                regression.solve(weights);
            }
        }
        usual
    }
}

impl Task<Barbu> for Deals {
    /// The doubles and the declaration are random, so that the weights meet every bet.
    fn deal(&self, dice: &mut Dice) -> Barbu {
        let mut deal = self.fresh(dice);
        while let Some(action) = deal.legal().choose(dice).filter(|_| deal.public().phase() != Phase::Play) {
            deal.play_unchecked(action);
        }
        deal
    }

    fn player(&self, file: &WeightFile) -> impl Player<Barbu> + use<> {
        BarbuPlayer::new(self.0, &Params::new(Declaring::params(self.0)), file, Kernel::best())
    }

    fn propose(&self, view: &View<'_, Barbu>, recorder: &mut Recorder) {
        picks::propose(view, true, recorder);
    }

    fn action(&self, view: &View<'_, Barbu>, code: u8) -> Action {
        picks::pick(view, code)
    }
}

/// The text of `weights/barbu.toml`, refitted for each contract of `variants` on `deals` more deals.
pub fn refit(variants: &[Variant], deals: usize) -> String {
    let mut file = WEIGHTS.built_in().as_ref().clone();
    for &variant in variants {
        for &contract in variant.contracts() {
            let (task, by_role) = (Deals(variant, contract), columns(variant, contract, ROLES));
            improve(&task, &mut file, &FEATURES, columns(variant, contract, 1), deals);
            let mut appraisal = unquantized(file.rows(&APPRAISAL), &by_role);
            let usual = task.appraise(&task.player(&file), &mut appraisal, deals / 4);
            store(file.rows_mut(&APPRAISAL), &by_role, &appraisal);
            store(file.rows_mut(&USUAL), &by_role, &usual);
        }
    }
    file.to_string()
}
