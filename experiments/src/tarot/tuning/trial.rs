//! Trying every bid of every hand, on the same cards and seeds.

use std::ops::AddAssign;

use oudler_agents::Spec;
use oudler_agents::tarot::bid::{Count, Spot};
use oudler_agents::tarot::reference_count;
use oudler_engine::tarot::{Action, CardSet, Contract, Phase, Tarot};
use oudler_engine::{BySeat, Game, Scores, Seat, Streams};

use super::evidence::{BIDS, Evidence, index};
use super::weights::Hands;
use crate::schedule::Deals;
use crate::tune::Training;
use crate::workers::{Entrant, Halt, Players};

/// The deals whose auctions go to the kernel together.
const BATCH: u64 = 32;
/// The player comes first among the entrants, so that the lanes play by its policy if they can.
const PLAYER: usize = 0;
const FIELD: usize = 1;

pub(super) struct BidTrial<'a> {
    pub(super) deals: Deals<Tarot>,
    /// Bids for every seat but the one on trial.
    pub(super) field: &'a Entrant<Tarot>,
    /// Does all that follows the auction, in every seat.
    pub(super) player: &'a Spec<Tarot>,
    pub(super) count: Count,
    /// If the count is being fitted, the least reference count of a hand that is worth fitting it to.
    pub(super) fit_from: Option<i32>,
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) evidence: Evidence,
    pub(super) hands: Hands,
}

impl AddAssign for Findings {
    fn add_assign(&mut self, other: Self) {
        self.evidence += other.evidence;
        self.hands += other.hands;
    }
}

/// A seat's turn to speak, and by bid the auction that follows from it.
struct Turn {
    seat: Seat,
    spot: Spot,
    hand: CardSet,
    auctions: [Option<usize>; BIDS],
}

/// Finished auctions, waiting for their cards to be played.
#[derive(Default)]
struct Batch {
    turns: Vec<Turn>,
    deals: Vec<Tarot>,
    /// Each one's random streams, and its deal's number.
    origins: Vec<(Streams, u64)>,
    scores: Vec<Scores>,
}

impl BidTrial<'_> {
    pub(super) fn run(&self, training: &mut Training<'_>, deals: u64) -> Result<Findings, Halt> {
        training.play(&[self.player.clone().into(), self.field.clone()], deals, |players, numbers| {
            let (mut batch, mut findings) = (Batch::default(), Findings::default());
            for first in numbers.clone().step_by(BATCH as usize) {
                (first..numbers.end.min(first + BATCH))
                    .try_for_each(|number| batch.bid(&self.deals, number, players))?;
                batch.play(players)?;
                self.enter(&mut batch, &mut findings);
            }
            Ok(findings)
        })
    }

    fn enter(&self, batch: &mut Batch, findings: &mut Findings) {
        for Turn { seat, spot, hand, auctions } in batch.turns.drain(..) {
            let scores = auctions.map(|auction| auction.map_or(0, |auction| batch.scores[auction][seat]));
            findings.evidence.add(spot, self.count.of(hand), scores);
            if spot.to_beat().is_none() && self.fit_from.is_some_and(|least| reference_count(hand) >= least) {
                findings.hands.enter(hand, scores[index(Some(Contract::Garde))] - scores[index(None)]);
            }
        }
    }
}

impl Batch {
    /// Adds the field's own auction of deal `number`, and each that departs from it by one bid.
    fn bid(&mut self, deals: &Deals<Tarot>, number: u64, players: &mut Players<Tarot>) -> Result<(), Halt> {
        let series = deals.series(number);
        let (mut line, streams) = (*series.deal(), series.streams());
        let mut finish = |mut deal: Tarot| {
            let bots = BySeat::filled(deal.seats(), FIELD);
            players.play_until(&mut deal, (streams, number), bots, |view| view.phase() != Phase::Bid)?;
            self.deals.push(deal);
            self.origins.push((streams, number));
            Ok((self.deals.len() - 1, deal))
        };
        let (actual, auction) = finish(line)?;
        for (seat, said) in auction.history() {
            if let Some(spot) = line.view().as_ref().and_then(Spot::of) {
                let mut auctions = [None; BIDS];
                for action in line.legal().iter() {
                    let (mut other, bid) =
                        (line, if let Action::Bid(contract) = action { Some(contract) } else { None });
                    other.play_unchecked(action);
                    auctions[index(bid)] = Some(if action == said { actual } else { finish(other)?.0 });
                }
                self.turns.push(Turn { seat, spot, hand: line.hand(seat), auctions });
            }
            line.play_unchecked(said);
        }
        Ok(())
    }

    /// Turns the deals into their scores.
    fn play(&mut self, players: &mut Players<Tarot>) -> Result<(), Halt> {
        self.scores.resize(self.deals.len(), Scores::default());
        if let Some(simulator) = players.lanes(&[PLAYER]) {
            // The linear policy takes no seed.
            simulator.play_out(&mut self.deals, &vec![0; self.scores.len()], &mut self.scores);
        } else {
            for ((deal, &origin), scores) in self.deals.iter_mut().zip(&self.origins).zip(&mut self.scores) {
                let seating = BySeat::filled(deal.seats(), PLAYER);
                *scores = players.finish(deal, origin, seating)?;
            }
        }
        self.deals.clear();
        self.origins.clear();
        Ok(())
    }
}
