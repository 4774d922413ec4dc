//! Playing stored actions again, to rebuild the tally.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use oudler_engine::{Action, Game};
use rayon::prelude::*;

use super::blocks::{Block, Blocks};
use super::folder::{Store, TABLES};
use crate::error::StoreError;
use crate::schedule::{Chunk, Counted, Place, Schedule, Tally};

impl Store {
    pub(super) fn blocks<G: Counted>(&self, schedule: &Schedule<G>) -> Result<Blocks, StoreError> {
        Blocks::open(
            &self.dir.join(TABLES),
            self.header.tag(),
            Tally::new(schedule, &self.header.settings).left(),
        )
    }

    /// The next of `codes`, which must be legal in `deal`.
    #[inline]
    pub(super) fn action<G: Game>(
        &self,
        deal: &G,
        place: Place<'_>,
        codes: &mut &[u8],
    ) -> Result<G::Action, StoreError> {
        let action = codes.split_off_first().and_then(|&code| G::Action::from_code(code));
        action.filter(|&action| deal.legal().contains(action)).ok_or_else(|| {
            StoreError::damaged(&self.dir.join(TABLES), format!("deal {} does not replay", place.deal + 1))
        })
    }

    /// Plays `deal` to its end from the front of `codes`.
    #[inline]
    pub(super) fn finish<G: Game>(
        &self,
        deal: &mut G,
        place: Place<'_>,
        codes: &mut &[u8],
    ) -> Result<(), StoreError> {
        while deal.to_move().is_some() {
            deal.play_unchecked(self.action(deal, place, codes)?);
        }
        Ok(())
    }

    /// Adds every stored table to `tally` and gives the length of the whole blocks, unless `watch` breaks.
    pub(super) fn recount<G: Counted>(
        &self,
        schedule: &Schedule<G>,
        tally: &mut Tally,
        threads: NonZeroUsize,
        watch: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Option<u64>, StoreError> {
        let (mut blocks, threads) = (self.blocks(schedule)?, threads.get().min(16));
        loop {
            let batch: Vec<_> = blocks.by_ref().take(2 * threads).collect();
            if batch.is_empty() {
                return Ok(Some(blocks.length));
            }
            // With one thread or one block, or if the system gives no more threads, this one does the work.
            let (count, wanted) =
                (|block: Result<Block, _>| self.count(schedule, &block?), threads.min(batch.len()));
            let counted: Vec<_> =
                match (wanted > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(wanted).build()) {
                    Some(Ok(pool)) => pool.install(|| batch.into_par_iter().map(count).collect()),
                    _ => batch.into_iter().map(count).collect(),
                };
            for chunks in counted {
                chunks?.into_iter().for_each(|chunk| tally.add(chunk));
            }
            if watch(tally.samples() * schedule.span()).is_break() {
                return Ok(None);
            }
        }
    }

    fn count<G: Counted>(&self, schedule: &Schedule<G>, block: &Block) -> Result<Vec<Chunk>, StoreError> {
        let (mut codes, mut counter) = (&block.codes[..], schedule.counter(block.slots.clone(), false));
        schedule.walk(block.slots.clone(), |place, deal| {
            let dealt = *deal;
            self.finish(deal, place, &mut codes).map(|()| counter.add(place, &dealt, deal))
        })?;
        Ok(counter.chunks)
    }
}
