//! Tarot on lanes. Hands are turned after each trick so that place 0 leads, which keeps every lane at
//! the same place in the trick. A deal that stopped in mid-trick replays that trick's cards first.

mod columns;
mod retrace;
mod table;

use columns::Columns;
use table::Table;

use super::{Phase, Policy, Tarot};
use crate::lanes::{Isa, Job, LaneDice, Playout};
use crate::{Game, Kernel, Scores};

impl<P: Policy> Playout<P> for Tarot {
    fn play_out(kernel: Kernel, policy: &mut P, deals: &[Self], seeds: &[u32], scores: &mut [Scores]) {
        assert!(
            deals.len() == seeds.len() && deals.len() == scores.len(),
            "one seed and one score for each deal"
        );
        let mut done = 0;
        for deals in deals.chunk_by(|a, b| a.public.variant() == b.public.variant()) {
            let (seeds, scores) = (&seeds[done..][..deals.len()], &mut scores[done..][..deals.len()]);
            match deals[0].seats() {
                3 => kernel.run(Batch::<P, 3> { policy, deals, seeds, scores }),
                4 => kernel.run(Batch::<P, 4> { policy, deals, seeds, scores }),
                _ => kernel.run(Batch::<P, 5> { policy, deals, seeds, scores }),
            }
            done += deals.len();
        }
    }
}

/// Deals of one variant, with `N` seats.
struct Batch<'a, P, const N: usize> {
    policy: &'a mut P,
    deals: &'a [Tarot],
    seeds: &'a [u32],
    scores: &'a mut [Scores],
}

impl<P: Policy, const N: usize> Job for Batch<'_, P, N> {
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let variant = self.deals[0].public.variant();
        // A lane past the last deal plays whatever it held before, and its result is dropped.
        let mut columns = Columns::<N>::new();
        let batches = self.deals.chunks(I::LANES).zip(self.seeds.chunks(I::LANES));
        for ((deals, seeds), scores) in batches.zip(self.scores.chunks_mut(I::LANES)) {
            let mut tricks = 0;
            for (lane, deal) in deals.iter().enumerate() {
                if deal.public.phase != Phase::Over {
                    assert!(deal.public.phase == Phase::Play, "the kernel only plays cards");
                    columns.fill(lane, deal);
                    tricks = tricks.max(deal.public.tricks_left());
                }
            }
            let (mut table, mut dice) = (Table::load(isa, &columns, variant), LaneDice::new(isa, seeds));
            for trick in 0..tricks {
                table.play_trick(self.policy, &mut dice, (trick == 0).then_some(&columns));
            }
            let values = table.value(&columns).to_array();
            for (lane, (deal, scores)) in deals.iter().zip(scores).enumerate() {
                *scores = match deal.public.phase {
                    Phase::Play => columns.scores(lane, values[lane]),
                    _ => deal.scores().unwrap_or_default(),
                };
            }
        }
    }
}
