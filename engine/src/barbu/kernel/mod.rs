//! Barbu on lanes: one kernel for tricks and one for rows, each serving both games.

mod columns;
mod rows;
mod scribe;
mod tricks;

use super::{Action, Barbu, Contract, Phase, Policy, Variant};
use crate::lanes::{Isa, Job, LaneDice, MAX_LANES, Playout};
use crate::{Action as _, Game, Kernel, Scores};
use scribe::{IDLE, MOST_TURNS, Scribe};

impl<P: Policy> Playout<P> for Barbu {
    fn play_out(kernel: Kernel, policy: &mut P, deals: &[Self], seeds: &[u32], scores: &mut [Scores]) {
        assert!(
            deals.len() == seeds.len() && deals.len() == scores.len(),
            "one seed and one score for each deal"
        );
        let mut done = 0;
        for deals in deals.chunk_by(|a, b| a.public.is_like(&b.public)) {
            assert!(deals.iter().all(|deal| deal.public.phase >= Phase::Play), "the kernel only plays cards");
            if let (variant, Some(contract)) = (deals[0].public.variant(), deals[0].public.contract()) {
                let (seeds, scores) = (&seeds[done..][..deals.len()], &mut scores[done..][..deals.len()]);
                kernel.run(Batch { policy, variant, contract, deals, seeds, scores, records: &mut [] });
            }
            done += deals.len();
        }
    }
}

impl Barbu {
    /// Like [`Playout::play_out`] with seeds of 0, but it plays the cards into `deals` themselves.
    #[doc(hidden)]
    pub fn finish(kernel: Kernel, policy: &mut impl Policy, deals: &mut [&mut Self]) {
        let (mut copies, mut records) = (Vec::new(), [[IDLE as u8; MOST_TURNS]; MAX_LANES]);
        let runs = deals.chunk_by_mut(|a, b| a.public.is_like(&b.public));
        for deals in runs.flat_map(|deals| deals.chunks_mut(MAX_LANES)) {
            assert!(deals.iter().all(|deal| deal.public.phase >= Phase::Play), "the kernel only plays cards");
            let (variant, Some(contract)) = (deals[0].public.variant(), deals[0].public.contract()) else {
                continue;
            };
            copies.clear();
            copies.extend(deals.iter().map(|deal| **deal));
            let (seeds, scores) = (&[0; MAX_LANES], &mut [Scores::default(); MAX_LANES]);
            kernel.run(Batch {
                policy,
                variant,
                contract,
                deals: &copies,
                seeds,
                scores,
                records: &mut records,
            });
            for (deal, codes) in deals.iter_mut().zip(&records) {
                kernel.accelerate(
                    #[inline(always)]
                    || {
                        let mut actions = codes.iter().filter_map(|&code| Action::from_code(code));
                        while let Some(action) = deal.to_move().and_then(|_| actions.next()) {
                            deal.play_unchecked(action);
                        }
                    },
                );
            }
        }
    }
}

/// Deals of one contract and scoring.
struct Batch<'a, P> {
    policy: &'a mut P,
    variant: Variant,
    contract: Contract,
    deals: &'a [Barbu],
    seeds: &'a [u32],
    scores: &'a mut [Scores],
    /// If not empty, it gets the codes of each deal's actions.
    records: &'a mut [[u8; MOST_TURNS]],
}

impl<P: Policy> Job for Batch<'_, P> {
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let batches = self.deals.chunks(I::LANES).zip(self.seeds.chunks(I::LANES));
        let mut records = self.records.chunks_mut(I::LANES);
        for ((deals, seeds), scores) in batches.zip(self.scores.chunks_mut(I::LANES)) {
            let dice = LaneDice::new(isa, seeds);
            let scribe = Scribe { records: records.next().unwrap_or_default(), turn: 0 };
            let gained = if self.contract.has_rows() {
                rows::play_out(isa, self.policy, self.variant, self.contract, deals, dice, scribe)
            } else {
                tricks::play_out(isa, self.policy, self.variant, self.contract, deals, dice, scribe)
            };
            let gained =
                [gained[0].to_array(), gained[1].to_array(), gained[2].to_array(), gained[3].to_array()];
            for (lane, (deal, scores)) in deals.iter().zip(scores).enumerate() {
                let before = deal.public.raw_scores();
                let raw = Scores::from_fn(deal.seats(), |seat| before[seat] + gained[seat.index()][lane]);
                *scores = deal.public.doubles().settle(raw);
            }
        }
    }
}
