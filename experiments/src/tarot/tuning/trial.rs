//! Trying every bid of every hand, on the same cards and seeds.

use std::ops::AddAssign;

use oudler_agents::Spec;
use oudler_agents::tarot::bid::Spot;
use oudler_engine::tarot::{Action, CardSet, Phase, Tarot};
use oudler_engine::{BySeat, Game, Scores, Seat, Streams};

use super::evidence::{BIDS, index};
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
}

/// A seat's turn to speak, and what came of each bid that it could make. One that it could not scores 0.
pub(super) struct Tried {
    pub(super) spot: Spot,
    pub(super) hand: CardSet,
    pub(super) scores: [i32; BIDS],
    /// Whether the seat was then the taker.
    pub(super) took: [bool; BIDS],
}

/// The same before the cards are played, with by bid the auction that follows from it.
struct Turn {
    deal: u64,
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
    /// Each one's random streams.
    streams: Vec<Streams>,
    scores: Vec<Scores>,
}

impl BidTrial<'_> {
    /// The sum of what `enter` makes of the turns of each of the next `deals`.
    pub(super) fn run<T: Default + AddAssign + Send>(
        &self,
        training: &mut Training<'_>,
        deals: u64,
        enter: impl Fn(&mut T, &[Tried]) + Sync,
    ) -> Result<T, Halt> {
        training.play(&[self.player.clone().into(), self.field.clone()], deals, |players, numbers| {
            let (mut batch, mut findings, mut tried) = (Batch::default(), T::default(), Vec::new());
            for first in numbers.clone().step_by(BATCH as usize) {
                (first..numbers.end.min(first + BATCH))
                    .try_for_each(|number| batch.bid(&self.deals, number, players))?;
                batch.play(players, first)?;
                for turns in batch.turns.chunk_by(|a, b| a.deal == b.deal) {
                    tried.clear();
                    tried.extend(turns.iter().map(|turn| batch.tried(turn)));
                    enter(&mut findings, &tried);
                }
                batch.turns.clear();
                batch.deals.clear();
                batch.streams.clear();
            }
            Ok(findings)
        })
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
            self.streams.push(streams);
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
                self.turns.push(Turn { deal: number, seat, spot, hand: line.hand(seat), auctions });
            }
            line.play_unchecked(said);
        }
        Ok(())
    }

    /// Plays the deals, of which the first is number `first`, for their scores.
    fn play(&mut self, players: &mut Players<Tarot>, first: u64) -> Result<(), Halt> {
        self.scores.resize(self.deals.len(), Scores::default());
        if let Some(simulator) = players.lanes(&[PLAYER]) {
            // The linear policy takes no seed.
            simulator.play_out(&mut self.deals, &vec![0; self.scores.len()], &mut self.scores);
            return Ok(());
        }
        let mut turns: Vec<_> = self.deals.iter_mut().zip(self.streams.iter().copied()).collect();
        while turns.iter().any(|(deal, _)| deal.to_move().is_some()) {
            players.play_batch(PLAYER, &mut turns, first)?;
        }
        self.scores
            .iter_mut()
            .zip(&self.deals)
            .for_each(|(scores, deal)| *scores = deal.scores().unwrap_or_default());
        Ok(())
    }

    fn tried(&self, &Turn { seat, spot, hand, auctions, .. }: &Turn) -> Tried {
        let takes =
            |auction: usize| self.deals[auction].public().bid().is_some_and(|(taker, _)| taker == seat);
        let scores = auctions.map(|auction| auction.map_or(0, |auction| self.scores[auction][seat]));
        Tried { spot, hand, scores, took: auctions.map(|auction| auction.is_some_and(takes)) }
    }
}
