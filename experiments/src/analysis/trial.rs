//! Playing plans out on common worlds.

use oudler_agents::{Simulator, Spec};
use oudler_engine::{Dice, Scores, Seat, Streams, View};

use super::{Analysed, Analyst, Rating, Whereabouts};
use crate::stats::{Estimate, Moments};

/// How many worlds are held at a time.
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

/// How one plan fared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trial {
    pub(crate) label: String,
    /// The seat's score in each world.
    scores: Vec<i32>,
    /// The worlds in which the seat was the taker, and those of them in which it gained.
    taken: usize,
    made: usize,
    /// What any hand scores on average with this plan, where that is the yardstick.
    pub(crate) usual: Option<f64>,
}

impl Trial {
    pub(crate) fn mean(&self) -> f64 {
        self.scores.iter().map(|&score| f64::from(score)).sum::<f64>() / self.scores.len() as f64
    }

    pub(super) fn merit(&self) -> f64 {
        self.mean() - self.usual.unwrap_or_default()
    }

    /// How far this falls short of `other`, world by world.
    pub(super) fn behind(&self, other: &Self) -> Estimate {
        let handicap =
            ((other.usual.unwrap_or_default() - self.usual.unwrap_or_default()) * 100.0).round() as i64;
        hundredths(
            self.scores.iter().zip(&other.scores).map(|(own, other)| 100 * i64::from(other - own) - handicap),
        )
    }
}

fn hundredths(samples: impl Iterator<Item = i64>) -> Estimate {
    let mut moments = Moments::default();
    samples.for_each(|sample| moments.add(sample));
    moments.estimate(100.0)
}

fn best_first<T>(items: &mut [T], trial: impl Fn(&T) -> &Trial) {
    items.sort_by(|a, b| trial(b).merit().total_cmp(&trial(a).merit()));
}

/// The trials, best first. Only `rivals`, among which the seat has a choice, have a loss to the best.
pub(crate) fn ratings(mut trials: Vec<Trial>, rivals: bool) -> Vec<Rating> {
    best_first(&mut trials, |trial| trial);
    let rating = |trial: &Trial| Rating {
        action: trial.label.clone(),
        score: hundredths(trial.scores.iter().map(|&score| 100 * i64::from(score))),
        usual: trial.usual,
        loss: rivals.then(|| trial.behind(&trials[0])),
        taken: (trial.taken > 0).then(|| trial.taken as f64 / trial.scores.len() as f64),
        made: (trial.taken > 0).then(|| trial.made as f64 / trial.taken as f64),
    };
    trials.iter().map(rating).collect()
}

/// A view, and the means to try things in it.
pub(crate) struct Bench<'a, G: Analysed> {
    analyst: &'a Analyst,
    view: View<'a, G>,
    simulator: Simulator<G>,
}

impl<'a, G: Analysed> Bench<'a, G> {
    pub(crate) fn new(analyst: &'a Analyst, view: View<'a, G>) -> Self {
        Self {
            analyst,
            view,
            simulator: Simulator::new(&Self::bot(G::variant_of(G::setup_of(&view))), analyst.kernel),
        }
    }

    fn bot(variant: G::Variant) -> Spec<G> {
        Spec::parse(variant, "best").expect("`best` plays every game")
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
    pub(super) fn finalists(&mut self, mut plans: Vec<Vec<G::Action>>) -> Vec<Vec<G::Action>> {
        let mut round = 0;
        while plans.len() > FINALISTS {
            round += 1;
            let (keep, worlds) =
                (FINALISTS.max(plans.len() / 3), self.analyst.worlds * FINALISTS / plans.len());
            plans = self.narrow(plans, keep, Round::Pick(round), worlds.max(FEWEST));
        }
        plans
    }

    pub(crate) fn measure(&mut self, plans: &[Vec<G::Action>]) -> Vec<Trial> {
        self.run(plans, Round::Measure, self.analyst.worlds)
    }

    /// What the seat scores by `plan` with any hand at all. The view must be of a deal's start.
    pub(crate) fn usual(&mut self, plan: &[G::Action]) -> f64 {
        let (setup, mut trial) = (G::setup_of(&self.view), Trial::default());
        for (count, mut dice) in self.batches(Round::Baseline, self.analyst.worlds) {
            let deals: Vec<_> = (0..count).map(|_| G::deal(setup, &mut dice)).collect();
            self.play(plan, &deals, dice, &mut trial);
        }
        trial.mean()
    }

    pub(super) fn whereabouts(&mut self) -> Vec<Whereabouts> {
        let (seats, total) = (G::game_of(G::setup_of(&self.view)).seats(), self.analyst.worlds);
        let cards = G::key_cards(&self.view) & self.view.unseen();
        let mut counts: Vec<_> = cards.iter().rev().map(|card| (card, vec![0; seats + 1])).collect();
        for (count, mut dice) in self.batches(Round::Measure, total) {
            for world in self.simulator.worlds(&self.view, count, dice.next_u64()) {
                for (card, held) in &mut counts {
                    held[Seat::all(seats)
                        .position(|seat| world.hand(seat).contains(*card))
                        .unwrap_or(seats)] += 1;
                }
            }
        }
        let share = |&count: &usize| count as f64 / total as f64;
        let place = |(card, held): (G::Card, Vec<usize>)| Whereabouts {
            card: card.to_string(),
            seats: held[..seats].iter().map(share).collect(),
            aside: share(&held[seats]),
        };
        counts.into_iter().map(place).collect()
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
        let start = |plan: &Vec<G::Action>| Trial {
            label: plan.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
            usual: G::is_rationed(&self.view).then(|| self.usual(&plan[..1])),
            ..Trial::default()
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
        let seeds: Vec<_> = deals.iter().map(|_| dice.next_u32()).collect();
        let mut scores = vec![Scores::default(); deals.len()];
        self.simulator.play_out(&mut deals, &seeds, &mut scores);
        for (deal, scores) in deals.iter().zip(scores) {
            trial.scores.push(scores[seat]);
            trial.taken += usize::from(deal.is_taker(seat));
            trial.made += usize::from(deal.is_taker(seat) && scores[seat] > 0);
        }
    }

    /// The size and the dice of each batch of a round.
    fn batches(&self, round: Round, worlds: usize) -> impl Iterator<Item = (usize, Dice)> + use<G> {
        let stream = match round {
            Round::Measure => 0,
            Round::Baseline => 1,
            Round::Pick(number) => 2 + number,
        };
        let mut dice = Streams::new(self.analyst.seed, stream).cards();
        (0..worlds).step_by(BATCH).map(move |done| (BATCH.min(worlds - done), Dice::new(dice.next_u64())))
    }
}
