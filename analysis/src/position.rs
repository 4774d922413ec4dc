//! Playing plans out on common worlds. The unseen cards are dealt in many ways, and every plan meets the
//! same of these worlds and the same seeds, with the model playing on in every seat.

use std::sync::atomic::{AtomicBool, Ordering};

use oudler_agents::Simulator;
use oudler_engine::{Dice, Seat, Streams, View};
use oudler_records::faces::card_face;

use crate::sample::{Sample, effective};
use crate::trial::{Trial, best_first};
use crate::{Analysed, Analyst, Assuming, Whereabouts};

/// How many worlds are held at a time: a whole number of chains.
const BATCH: usize = 1024;
/// The most plans that are rated in full.
const FINALISTS: usize = 20;
/// The fewest worlds on which a plan is dropped.
const FEWEST: usize = 32;

/// A set of worlds. What is picked on one is measured on another, or its luck would count as merit.
#[derive(Clone, Copy)]
enum Round {
    Measure,
    Pick(u64),
    Baseline,
}

/// A view, and the means to try things in it.
pub(crate) struct Position<'a, G: Analysed> {
    analyst: &'a Analyst,
    stop: &'a AtomicBool,
    view: View<'a, G>,
    simulator: Simulator<G>,
}

impl<'a, G: Analysed> Position<'a, G> {
    pub(crate) fn new(Assuming { analyst, bot, stop }: &'a Assuming<G>, view: View<'a, G>) -> Self {
        Self { analyst, stop, view, simulator: Simulator::new(bot, analyst.kernel) }
    }

    /// Each legal action as a plan of its own.
    pub(crate) fn actions(&self) -> Vec<Vec<G::Action>> {
        self.view.legal().iter().map(|action| vec![action]).collect()
    }

    /// The one of `plans` that does best, on other worlds than those that measure it.
    pub(crate) fn favourite(&mut self, plans: Vec<Vec<G::Action>>) -> Vec<G::Action> {
        let finalists = self.finalists(plans);
        self.narrow(finalists, 1, Round::Pick(0), self.analyst.worlds).remove(0)
    }

    /// Too many plans are thinned out by thirds, on three times the worlds each time.
    pub(crate) fn finalists(&mut self, mut plans: Vec<Vec<G::Action>>) -> Vec<Vec<G::Action>> {
        let mut round = 0;
        while plans.len() > FINALISTS {
            round += 1;
            let (keep, worlds) =
                (FINALISTS.max(plans.len() / 3), self.analyst.worlds * FINALISTS / plans.len());
            plans = self.narrow(plans, keep, Round::Pick(round), worlds.max(FEWEST));
        }
        plans
    }

    /// The model may go on worse from a card than from its equal, so each is worth what the best of them is.
    pub(crate) fn measure(&mut self, plans: &[Vec<G::Action>]) -> Vec<Trial> {
        let is_twin =
            |twin: &Vec<_>| !plans.contains(twin) && plans.iter().any(|plan| self.are_equal(plan, twin));
        let tried: Vec<_> = plans.iter().cloned().chain(self.actions().into_iter().filter(is_twin)).collect();
        let trials = self.run(&tried, Round::Measure, self.analyst.worlds);
        let best = |plan: &Vec<_>| {
            let equals = tried.iter().zip(&trials).filter(|(twin, _)| self.are_equal(plan, twin));
            let best = equals.map(|(_, trial)| trial).max_by(|a, b| a.mean().total_cmp(&b.mean()));
            best.expect("a plan equals itself").clone().named::<G>(plan, self.analyst.lang)
        };
        plans.iter().map(best).collect()
    }

    fn are_equal(&self, a: &[G::Action], b: &[G::Action]) -> bool {
        a == b || matches!((a, b), (&[a], &[b]) if self.simulator.are_equal(&self.view, [a, b]))
    }

    /// What the seat scores by `plan` with any hand at all. The view must be of a deal's start.
    pub(crate) fn usual(&mut self, plan: &[G::Action]) -> f64 {
        let (setup, mut trial) = (self.view.setup(), Trial::default());
        for (count, mut dice) in self.batches(Round::Baseline, self.analyst.worlds) {
            let deals: Vec<_> = (0..count).map(|_| G::deal(setup, &mut dice)).collect();
            self.play(plan, &deals, dice, &mut trial);
        }
        trial.mean()
    }

    /// Where the key cards lie, and the effective number of worlds behind that.
    pub(crate) fn whereabouts(&mut self) -> (Vec<Whereabouts>, usize) {
        let (seats, total) = (G::game_of(self.view.setup()).seats(), self.analyst.worlds);
        let cards = G::key_cards(&self.view) & self.view.unseen();
        let mut samples: Vec<_> =
            cards.iter().rev().map(|card| (card, vec![Sample::default(); seats + 1])).collect();
        for (count, mut dice) in self.batches(Round::Measure, total) {
            for world in self.simulator.worlds(&self.view, count, dice.next_u64()) {
                for (card, held) in &mut samples {
                    let holder = Seat::all(seats).position(|seat| world.hand(seat).contains(*card));
                    for (place, held) in held.iter_mut().enumerate() {
                        held.add(i64::from(place == holder.unwrap_or(seats)));
                    }
                }
            }
        }
        let place = |(card, held): &(G::Card, Vec<Sample>)| Whereabouts {
            card: card.to_string(),
            face: card_face::<G>(*card, self.analyst.lang),
            seats: held[..seats].iter().map(Sample::mean).collect(),
            aside: held[seats].mean(),
        };
        (
            samples.iter().map(place).collect(),
            effective(total, samples.into_iter().flat_map(|(_, held)| held)),
        )
    }

    fn narrow(
        &mut self,
        plans: Vec<Vec<G::Action>>,
        keep: usize,
        round: Round,
        worlds: usize,
    ) -> Vec<Vec<G::Action>> {
        let mut tried: Vec<_> = self.run(&plans, round, worlds).into_iter().zip(plans).collect();
        best_first(&mut tried, |(trial, _)| trial);
        tried.into_iter().take(keep).map(|(_, plan)| plan).collect()
    }

    fn run(&mut self, plans: &[Vec<G::Action>], round: Round, worlds: usize) -> Vec<Trial> {
        let start = |plan: &Vec<G::Action>| {
            let usual = G::is_rationed(&self.view).then(|| self.usual(&plan[..1]));
            Trial { usual, swing: self.view.reward_scale().into(), ..Trial::default() }
                .named::<G>(plan, self.analyst.lang)
        };
        let mut trials: Vec<_> = plans.iter().map(start).collect();
        for (count, mut dice) in self.batches(round, if plans.is_empty() { 0 } else { worlds }) {
            let deals = self.simulator.worlds(&self.view, count, dice.next_u64());
            plans
                .iter()
                .zip(&mut trials)
                .for_each(|(plan, trial)| self.play(plan, &deals, dice.clone(), trial));
        }
        trials
    }

    fn play(&self, plan: &[G::Action], deals: &[G], mut dice: Dice, trial: &mut Trial) {
        let (seat, mut deals) = (self.view.seat(), deals.to_vec());
        deals.iter_mut().for_each(|deal| plan.iter().for_each(|&action| deal.play_unchecked(action)));
        trial.bids = deals.iter().any(|deal| deal.is_taker(seat));
        let seeds: Vec<_> = deals.iter().map(|_| dice.next_u32()).collect();
        let prospects = self.simulator.prospects(seat, &mut deals, &seeds);
        for (deal, (score, made)) in deals.iter().zip(prospects) {
            trial.scores.push(score);
            if deal.is_taker(seat) {
                trial.taken += 1;
                trial.made += f64::from(made);
            }
        }
    }

    /// The size and the random stream of each batch of a round.
    fn batches(&self, round: Round, worlds: usize) -> impl Iterator<Item = (usize, Dice)> + use<'a, G> {
        let stream = match round {
            Round::Measure => 0,
            Round::Baseline => 1,
            Round::Pick(number) => 2 + number,
        };
        let mut dice = Streams::new(self.analyst.seed, stream).cards();
        let stop = self.stop;
        let starts = (0..worlds).step_by(BATCH).take_while(move |_| !stop.load(Ordering::Relaxed));
        starts.map(move |done| (BATCH.min(worlds - done), Dice::new(dice.next_u64())))
    }
}
