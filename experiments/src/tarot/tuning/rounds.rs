//! Round after round of trials, each against the thresholds of the one before.

use std::ops::AddAssign;

use oudler_agents::tarot::bid::{Bidding, Count};
use oudler_agents::tarot::reference_count;
use oudler_engine::Kernel;
use oudler_engine::tarot::{Contract, Tarot};

use super::bidder::bidder;
use super::evidence::{Evidence, index};
use super::trial::{BidTrial, Tried};
use super::weights::Hands;
use super::{crossing, display};
use crate::tune::{Fit, Handover, Training, Tuning};
use crate::workers::Halt;

/// A round that changes the bid of under this share of hands has settled.
const SETTLED: f64 = 0.005;
/// Short rounds, up to this many, find the neighbourhood.
const SHORT_ROUNDS: u64 = 10;
/// Long rounds then pool their evidence, which also damps any swing between two replies.
const LONG_ROUNDS: u64 = 4;

pub(super) struct Fitter {
    pub(super) start: Bidding,
    pub(super) handover: Handover<Tarot>,
    /// If the count is being fitted, the least reference count of a hand that is worth fitting it to.
    pub(super) fit_from: Option<i32>,
    pub(super) kernel: Kernel,
}

impl Fitter {
    pub(super) fn run(
        &self,
        tuning: &Tuning<Tarot>,
        training: &mut Training<'_>,
        deals: u64,
        fit: &mut Fit<Tarot>,
    ) -> Result<(), Halt> {
        let mut rounds =
            Rounds { fitter: self, tuning, bidding: self.start, evidence: Evidence::default(), fit };
        let outcome = rounds.settle(training, deals);
        display::describe(&tuning.bot, &rounds.bidding, &rounds.evidence, rounds.fit);
        outcome
    }
}

/// What a round of trials found.
#[derive(Default)]
struct Findings {
    evidence: Evidence,
    hands: Hands,
}

impl AddAssign for Findings {
    fn add_assign(&mut self, other: Self) {
        self.evidence += other.evidence;
        self.hands += other.hands;
    }
}

/// The state of a fit between two rounds.
struct Rounds<'a> {
    fitter: &'a Fitter,
    tuning: &'a Tuning<Tarot>,
    bidding: Bidding,
    /// What the present thresholds rest on.
    evidence: Evidence,
    fit: &'a mut Fit<Tarot>,
}

impl Rounds<'_> {
    fn settle(&mut self, training: &mut Training<'_>, deals: u64) -> Result<(), Halt> {
        let short = (deals / (3 * SHORT_ROUNDS)).max(500).min(deals / 8);
        while short > 0 && training.played() + short <= deals / 3 {
            if self.round(training, short, self.bidding.count, false)? < SETTLED {
                break;
            }
        }
        let mut count = self.bidding.count;
        if self.fitter.fit_from.is_some() {
            match self.trial(training, deals / 3, count)?.hands.count() {
                Some(fitted) => count = fitted,
                None => self
                    .fit
                    .notes
                    .push("There were too few deals to fit a count, so it is unchanged.".to_owned()),
            }
        }
        let (long_rounds, mut moved) = (LONG_ROUNDS.min(deals - training.played()), 1.0);
        for round in 0..long_rounds {
            moved =
                self.round(training, (deals - training.played()) / (long_rounds - round), count, round > 0)?;
        }
        let rounds = self.fit.path.len() - 1;
        self.fit.notes.push(match moved < SETTLED {
            true => format!("The thresholds settled in round {rounds}."),
            false => format!("The thresholds were still moving in round {rounds}: they need more deals."),
        });
        Ok(())
    }

    fn trial(&self, training: &mut Training<'_>, deals: u64, count: Count) -> Result<Findings, Halt> {
        let (player, fit_from) = (&self.fitter.handover.player, self.fitter.fit_from);
        let field =
            &self.tuning.field.clone().unwrap_or_else(|| bidder(self.bidding, player, self.fitter.kernel));
        BidTrial { deals: self.tuning.training_deals(), field, player }.run(
            training,
            deals,
            |findings: &mut Findings, turns| {
                for &Tried { spot, hand, scores, .. } in turns {
                    findings.evidence.add(spot, count.of(hand), scores);
                    if spot.to_beat().is_none()
                        && fit_from.is_some_and(|least| reference_count(hand) >= least)
                    {
                        findings
                            .hands
                            .enter(hand, scores[index(Some(Contract::Garde))] - scores[index(None)]);
                    }
                }
            },
        )
    }

    /// Moves on to the best thresholds on `count`, and gives the share of bids that this changes.
    fn round(
        &mut self,
        training: &mut Training<'_>,
        deals: u64,
        count: Count,
        pooled: bool,
    ) -> Result<f64, Halt> {
        let fresh = self.trial(training, deals, count)?.evidence;
        if pooled {
            self.evidence += fresh
        } else {
            self.evidence = fresh
        }
        let thresholds = crossing::thresholds(&self.evidence, self.tuning.bot.variant());
        let moved = self.evidence.disagreement(&thresholds, &self.bidding.thresholds);
        (self.bidding.count, self.bidding.thresholds) = (count, thresholds);
        let mut bot = self.tuning.bot.clone();
        self.bidding.apply(&mut bot).expect("counts and thresholds keep within their parameters' ranges");
        self.fit.path.push((training.played(), bot));
        Ok(moved)
    }
}
