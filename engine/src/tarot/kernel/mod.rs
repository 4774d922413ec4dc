//! Tarot on lanes. Hands are turned after each trick so that place 0 leads, which keeps every lane at
//! the same place in the trick. A deal that stopped in mid-trick replays that trick's cards first.

mod columns;
mod deals;
mod retrace;

use super::{Action, Card, Phase, Policy, Tarot};
use crate::lanes::{Isa, Job, LaneDice, MAX_LANES, Playout};
use crate::{Game, Kernel, Scores};
use columns::{Columns, MOST_CARDS};
use deals::LaneDeals;

impl<P: Policy> Playout<P> for Tarot {
    fn play_out(kernel: Kernel, policy: &mut P, deals: &[Self], seeds: &[u32], scores: &mut [Scores]) {
        assert!(
            deals.len() == seeds.len() && deals.len() == scores.len(),
            "one seed and one score for each deal"
        );
        let mut done = 0;
        for deals in deals.chunk_by(are_alike) {
            let (seeds, scores) = (&seeds[done..][..deals.len()], &mut scores[done..][..deals.len()]);
            run(kernel, Batch { policy, deals, seeds, scores, cards: &mut [] });
            done += deals.len();
        }
    }
}

impl Tarot {
    /// Like [`Playout::play_out`], but it plays the cards into `deals` themselves, which end up finished.
    pub fn finish(kernel: Kernel, policy: &mut impl Policy, deals: &mut [Self], seeds: &[u32]) {
        assert!(deals.len() == seeds.len(), "one seed for each deal");
        let (mut cards, mut seeds) = ([[0; MOST_CARDS]; MAX_LANES], seeds);
        let runs = deals.chunk_by_mut(are_alike);
        for deals in runs.flat_map(|deals| deals.chunks_mut(MAX_LANES)) {
            let (these, scores) = (&seeds[..deals.len()], &mut [Scores::default(); MAX_LANES][..deals.len()]);
            run(kernel, Batch { policy, deals, seeds: these, scores, cards: &mut cards });
            seeds = &seeds[deals.len()..];
            for (deal, cards) in
                deals.iter_mut().zip(&cards).filter(|(deal, _)| deal.public.phase != Phase::Over)
            {
                kernel.accelerate(
                    #[inline(always)]
                    || deal.play_rest(&cards[..deal.public.tricks_left() * deal.seats()]),
                );
            }
        }
    }

    /// Plays those that it has yet to of the `cards` from the start of the current trick.
    #[inline(always)]
    fn play_rest(&mut self, cards: &[u8]) {
        let (mut done, last_trick) = (self.public.trick().cards().len(), cards.len() - self.seats());
        while done < cards.len() {
            if done < last_trick && self.public.trick().cards().is_empty() {
                self.public.play_tricks(&cards[done..last_trick]);
                self.hands.iter_mut().for_each(|hand| *hand -= self.public.played());
                done = last_trick;
            }
            self.play_unchecked(Action::Play(Card(cards[done])));
            done += 1;
        }
    }
}

#[inline(always)]
fn are_alike(a: &Tarot, b: &Tarot) -> bool {
    a.public.variant() == b.public.variant() && a.public.points() == b.public.points()
}

/// Deals of one variant and scoring.
struct Batch<'a, P> {
    policy: &'a mut P,
    deals: &'a [Tarot],
    seeds: &'a [u32],
    scores: &'a mut [Scores],
    /// If not empty, it gets each deal's cards from the start of the current trick.
    cards: &'a mut [[u8; MOST_CARDS]],
}

/// A batch at a table of `N`.
struct Seated<'a, P, const N: usize>(Batch<'a, P>);

fn run<P: Policy>(kernel: Kernel, batch: Batch<'_, P>) {
    match batch.deals[0].seats() {
        3 => kernel.run(Seated::<P, 3>(batch)),
        4 => kernel.run(Seated::<P, 4>(batch)),
        _ => kernel.run(Seated::<P, 5>(batch)),
    }
}

impl<P: Policy, const N: usize> Job for Seated<'_, P, N> {
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Batch { policy, deals, seeds, scores, cards } = self.0;
        let (variant, mut records) = (deals[0].public.variant(), cards.chunks_mut(I::LANES));
        // A lane past the last deal plays whatever it held before, and its result is dropped.
        let mut columns = Columns::<N>::new();
        let batches = deals.chunks(I::LANES).zip(seeds.chunks(I::LANES));
        for ((deals, seeds), scores) in batches.zip(scores.chunks_mut(I::LANES)) {
            let (mut tricks, records) = (0, records.next().unwrap_or_default());
            for (lane, deal) in deals.iter().enumerate() {
                if deal.public.phase != Phase::Over {
                    assert!(deal.public.phase == Phase::Play, "the kernel only plays cards");
                    columns.fill(lane, deal);
                    tricks = tricks.max(deal.public.tricks_left());
                }
            }
            let (mut lanes, mut dice) = (LaneDeals::load(isa, &columns, variant), LaneDice::new(isa, seeds));
            for trick in 0..tricks {
                let played = lanes.play_trick(policy, &mut dice, (trick == 0).then_some(&columns));
                if !records.is_empty() {
                    for (place, indices) in played.iter().enumerate() {
                        for (record, index) in records.iter_mut().zip(indices.to_array()) {
                            record[trick * N + place] = index as u8;
                        }
                    }
                }
            }
            let values = lanes.value(&columns, deals[0].public.points()).to_array();
            for (lane, (deal, scores)) in deals.iter().zip(scores).enumerate() {
                *scores = match deal.public.phase {
                    Phase::Play => columns.scores(lane, deal, values[lane]),
                    _ => deal.scores().unwrap_or_default(),
                };
            }
        }
    }
}
