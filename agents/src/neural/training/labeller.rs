//! The labels of self-play's positions.
//!
//! A choice is labelled by looking ahead from each candidate in the true deal, and in a few more that the belief draws.
//! The value learns from the quiet deals that this reaches, with a longer look ahead as its label. The belief learns
//! where the cards really were.

use std::sync::Arc;

use oudler_engine::lanes::indices;
use oudler_engine::{Dice, Kernel, Sampler, Seat, View};

use super::settings::Settings;
use crate::evaluator::Belief;
use crate::neural::belief::{NetBelief, seen};
use crate::neural::encoding::{Beliefs, Encoded, Origin};
use crate::neural::file::Network;
use crate::neural::inputs::{Batch, Inputs, MOST_PARTS, Part};
use crate::neural::lookahead::Lookahead;
use crate::neural::placement::Placement;
use crate::neural::policy::highest;

/// The share of turns at which the belief is not told whether the table is pure, and has a faith of one half.
const UNSURE: f64 = 0.4;
/// The candidates to label are drawn with this many times the noise of a seat that explores.
const CURIOSITY: f32 = 3.0;
/// The share of the unseen cards that the belief is shown is drawn between these, and none is shown below 0.
const REVEALED: [f64; 2] = [-0.7, 0.9];

/// Labelled positions for one part.
#[derive(Clone, Debug, Default)]
pub struct Samples {
    /// The positions. The value's come in pairs that differ by one action.
    pub inputs: Inputs,
    /// For each candidate, what the part should answer. The belief has 1 for the true holder of an open card, 0 for each
    /// other that the rules allow, and otherwise −1.
    pub targets: Vec<f32>,
    /// For each position, the points that ride on it.
    pub stakes: Vec<f32>,
}

/// A choice whose candidates' leaves wait to be judged.
struct Pending {
    part: &'static Part,
    seat: Seat,
    scale: f32,
    /// The points that the whole deal moves by, whoever's choice it is.
    stake: f32,
    bonuses: Vec<f32>,
}

/// `gains` with Gumbel noise, so that the highest is drawn by their softmax at a temperature of `noise`.
pub(super) fn perturbed(gains: &[f32], noise: f32, dice: &mut Dice) -> Vec<f32> {
    gains.iter().map(|gain| gain - noise * (-(dice.unit() as f32).ln()).ln()).collect()
}

pub(super) struct Labeller<G: Encoded> {
    pub(super) settings: Settings,
    lookahead: Lookahead<G>,
    belief: NetBelief,
    sampler: Sampler,
    pub(super) dice: Dice,
    /// Before the play and in it: the choices to label, and their leaves by choice, world and candidate.
    pending: [Vec<Pending>; 2],
    leaves: [Vec<G>; 2],
    batch: Batch,
    /// By part, the targets and the stakes.
    labels: [(Vec<f32>, Vec<f32>); MOST_PARTS],
}

impl<G: Encoded> Labeller<G> {
    pub(super) fn new(network: &Arc<Network>, kernel: Kernel, settings: Settings, seed: u64) -> Self {
        Self {
            settings,
            lookahead: Lookahead::new(Arc::clone(network), kernel, 1),
            belief: NetBelief::new(Arc::clone(network), kernel, 1, 1.0),
            sampler: Sampler::default(),
            dice: Dice::new(seed),
            pending: Default::default(),
            leaves: Default::default(),
            batch: Batch::default(),
            labels: Default::default(),
        }
    }

    pub(super) fn set_network(&mut self, network: &Arc<Network>) {
        self.lookahead.policy.runner.network = Arc::clone(network);
        self.belief.runner.network = Arc::clone(network);
    }

    /// Each part's samples since the last time.
    pub(super) fn take(&mut self) -> Vec<Samples> {
        let parts = std::mem::take(&mut self.batch).into_iter().zip(std::mem::take(&mut self.labels));
        parts
            .take(G::PARTS.len())
            .map(|(inputs, (targets, stakes))| Samples { inputs, targets, stakes })
            .collect()
    }

    /// May make samples of a turn, given the policy's answer. At a table that `is_pure` the policy has made every choice.
    pub(super) fn visit(
        &mut self,
        deal: &G,
        origin: Origin,
        is_pure: bool,
        view: &View<'_, G>,
        (actions, gains): (&[G::Action], &[f32]),
    ) {
        let (settings, stage) = (self.settings, usize::from(view.is_card_play()));
        self.belief.faith = if self.dice.unit() < UNSURE { 0.5 } else { f32::from(is_pure) };
        if self.dice.unit() < settings.believed[stage] * G::emphasis(view, origin) {
            self.show_the_belief(deal);
        }
        if actions.len() == 1 || self.dice.unit() >= settings.labelled[stage] {
            return;
        }
        let mut lots = perturbed(gains, CURIOSITY * settings.noise[stage] as f32, &mut self.dice);
        lots[highest(gains)] = f32::INFINITY;
        let mut ranked: Vec<_> = lots.into_iter().zip(actions).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let actions: Vec<_> =
            ranked.iter().take(settings.candidates[stage]).map(|&(_, &action)| action).collect();

        let mut drawn = vec![*deal];
        if settings.worlds[stage] > 1 {
            let (worlds, more) = (self.sampler.worlds(view), settings.worlds[stage] - 1);
            self.belief.begin(&worlds, &mut self.dice, more).expect("a built-in belief never fails");
            self.belief
                .draw(&worlds, &mut self.dice, more, &mut drawn)
                .expect("a built-in belief never fails");
        }
        for (mut leaf, &action) in
            drawn.iter().flat_map(|&world| actions.iter().map(move |action| (world, action)))
        {
            leaf.play_unchecked(action);
            self.leaves[stage].push(leaf);
        }
        self.pending[stage].push(Pending {
            part: G::encode_choice(view, &actions, &mut self.batch),
            seat: view.seat(),
            scale: view.reward_scale(),
            stake: view.reward_scale() / view.shares() as f32,
            bonuses: actions.iter().map(|&action| G::bonus(view, action)).collect(),
        });
    }

    /// Labels the choices that are pending at a stage, and returns how many there were.
    pub(super) fn judge(&mut self, stage: usize) -> usize {
        let settings = self.settings;
        let (pending, mut leaves) =
            (std::mem::take(&mut self.pending[stage]), std::mem::take(&mut self.leaves[stage]));
        self.lookahead.settle(&mut leaves, false);
        let (worlds, mut start, mut pairs) = (settings.worlds[stage], 0, Vec::new());
        for choice in &pending {
            let pair = [leaves[start], leaves[start + 1]];
            if pair.iter().all(|leaf| leaf.to_move().is_some()) && self.dice.unit() < settings.valued[stage] {
                pairs.push((pair, choice.stake));
            }
            start += worlds * choice.bonuses.len();
        }

        let forecasts = self.lookahead.forecast(&mut leaves, settings.depth[stage]);
        let mut scores = leaves.iter().zip(forecasts).map(|(leaf, forecast)| leaf.expected_scores(forecast));
        for choice in &pending {
            let (mut gains, (targets, stakes)) =
                (choice.bonuses.clone(), &mut self.labels[choice.part.index]);
            for _ in 0..worlds {
                gains
                    .iter_mut()
                    .zip(&mut scores)
                    .for_each(|(gain, scores)| *gain += scores[choice.seat] / worlds as f32);
            }
            targets.extend(gains.iter().map(|gain| (gain - gains[0]) / choice.scale));
            stakes.push(choice.scale);
        }
        self.show_the_value(&pairs, settings.horizon);
        pending.len()
    }

    fn show_the_value(&mut self, pairs: &[([G; 2], f32)], horizon: usize) {
        let mut later: Vec<_> = pairs.iter().flat_map(|(pair, _)| *pair).collect();
        self.lookahead.settle(&mut later, true);
        for (([first, second], stake), forecasts) in
            pairs.iter().zip(self.lookahead.forecast(&mut later, horizon).chunks(2))
        {
            let parts = [first, second].map(|deal| deal.encode_deal(&mut self.batch));
            let mut labels = vec![(parts[0], first, forecasts[0]), (parts[1], second, forecasts[1])];
            // Two contracts may be judged by different parts, and then each deal is paired with itself.
            if parts[0] != parts[1] {
                labels.extend_from_within(..);
                [first, second].into_iter().for_each(|deal| _ = deal.encode_deal(&mut self.batch));
            }
            for (part, deal, forecast) in labels {
                self.labels[part.index].0.extend(deal.answers(&forecast));
                self.labels[part.index].1.push(*stake);
            }
        }
    }

    /// Shows it any seat's view, as often as not with some of the unseen cards placed where they are.
    fn show_the_belief(&mut self, deal: &G) {
        let seat = Seat::new(self.dice.below(deal.seats() as u32) as usize);
        let Some(view) = deal.view_of(seat) else { return };
        let evidence = G::evidence(&view);
        let Some(mut placement) = Placement::new(&self.sampler.worlds(&view), &evidence) else { return };
        let hands = evidence.piles.map(|pile| {
            pile.filter(|&pile| pile < deal.seats()).map_or(0, |pile| deal.hand(Seat::new(pile)).bits())
        });
        // A card that is in no hand lies face down, with the last holder.
        let holder =
            |card: u8| hands.iter().position(|hand| hand >> card & 1 == 1).unwrap_or(hands.len() - 1);
        let revealed = REVEALED[0] + (REVEALED[1] - REVEALED[0]) * self.dice.unit();
        for card in indices(placement.open).filter(|_| self.dice.unit() < revealed) {
            placement.place(card, holder(card));
        }
        placement.encode::<G>(&evidence, seen(&view), self.belief.faith, &mut self.batch);
        let (targets, stakes) = &mut self.labels[G::BELIEF.part.index];
        stakes.push(1.0);
        for &(first, bits) in G::BELIEF.suits {
            let start = targets.len();
            targets.resize(start + G::BELIEF.part.outputs, -1.0);
            for rank in indices(placement.open >> first & u128::from(bits)) {
                let card = first as u8 + rank;
                for possible in indices(placement.holders(card) as u128).map(usize::from) {
                    targets[start + possible * Beliefs::RANKS + usize::from(rank)] =
                        f32::from(possible == holder(card));
                }
            }
        }
    }
}
