//! Barbu on lanes: one kernel for tricks and one for rows, each serving both games.

mod columns;
mod rows;
mod tricks;

use super::{Barbu, Contract, Phase, Policy, Variant};
use crate::lanes::{Isa, Job, LaneDice, Playout};
use crate::{Game, Kernel, Scores};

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
                kernel.run(Batch { policy, variant, contract, deals, seeds, scores });
            }
            done += deals.len();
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
}

impl<P: Policy> Job for Batch<'_, P> {
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let batches = self.deals.chunks(I::LANES).zip(self.seeds.chunks(I::LANES));
        for ((deals, seeds), scores) in batches.zip(self.scores.chunks_mut(I::LANES)) {
            let dice = LaneDice::new(isa, seeds);
            let gained = if self.contract.has_rows() {
                rows::play_out(isa, self.policy, self.variant, self.contract, deals, dice)
            } else {
                tricks::play_out(isa, self.policy, self.variant, self.contract, deals, dice)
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
