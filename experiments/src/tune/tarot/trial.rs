//! Trying every bid of every hand, on the same cards and dice.

use std::ops::{AddAssign, Range};

use oudler_agents::tarot::bid::{Count, Spot};
use oudler_agents::tarot::reference_count;
use oudler_agents::{Simulator, Spec};
use oudler_engine::tarot::{Action, CardSet, Contract, Phase, Tarot};
use oudler_engine::{BySeat, Game, Scores, Seat, Streams};

use super::evidence::{BIDS, Evidence, index};
use super::weights::Hands;
use crate::run::{Deals, Entrant};
use crate::tune::crew::{Crew, Players, Site, Stop};

/// The deals whose auctions go to the kernel together.
const BATCH: u64 = 32;
const FIELD: usize = 0;
const PLAYER: usize = 1;

pub(super) struct Trial<'a> {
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
    /// Each one's dice, and its deal's number.
    origins: Vec<(Streams, u64)>,
    scores: Vec<Scores>,
}

impl Trial<'_> {
    pub(super) fn run(&self, crew: &mut Crew<'_>, deals: u64) -> Result<Findings, Stop> {
        let (player, on_lanes) = (Entrant::from(self.player.clone()), self.player.name() == "rule");
        crew.play(deals, if on_lanes { BATCH } else { 1 }, |site| {
            let mut players = Players::new(site, &[self.field, &player])?;
            let (simulator, mut batch) =
                (on_lanes.then(|| Simulator::new(self.player, site.kernel)), Batch::default());
            Ok(move |site: &Site, mut numbers: Range<u64>, findings: &mut Findings| {
                numbers.try_for_each(|number| batch.bid(&self.deals, number, &mut players))?;
                batch.play(site, simulator.as_ref(), &mut players)?;
                self.enter(&mut batch, findings);
                Ok(())
            })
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
    fn bid(
        &mut self,
        deals: &Deals<Tarot>,
        number: u64,
        players: &mut Players<'_, Tarot>,
    ) -> Result<(), Stop> {
        let (mut line, streams) = deals.open(number);
        let mut finish = |mut deal: Tarot| {
            while deal.public().phase() == Phase::Bid {
                players.step((&mut deal, streams, number), FIELD)?;
            }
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
    fn play(
        &mut self,
        site: &Site,
        lanes: Option<&Simulator<Tarot>>,
        players: &mut Players<'_, Tarot>,
    ) -> Result<(), Stop> {
        self.scores.resize(self.deals.len(), Scores::default());
        if let Some(simulator) = lanes {
            // `rule` throws no dice.
            simulator.play_out(&mut self.deals, &vec![0; self.scores.len()], &mut self.scores);
        } else {
            for ((deal, &(streams, number)), scores) in
                self.deals.iter_mut().zip(&self.origins).zip(&mut self.scores)
            {
                let seating = BySeat::filled(deal.seats(), PLAYER);
                *scores = players.finish(site, (deal, streams, number), seating)?;
            }
        }
        self.deals.clear();
        self.origins.clear();
        Ok(())
    }
}
