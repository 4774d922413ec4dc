//! Playing stored actions again, to count them.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use oudler_engine::{Action, Game, Kernel};
use rayon::prelude::*;

use super::blocks::Block;
use crate::error::StoreError;
use crate::schedule::{Chunk, Counted, Place, Schedule};

/// Stored actions that are yet to be replayed, and the file that they are from.
pub(super) struct Codes<'a>(pub(super) &'a [u8], pub(super) &'a Path);

impl Codes<'_> {
    /// The next action, which must be legal in `deal`.
    #[inline(always)]
    pub(super) fn action<G: Game>(&mut self, deal: &G, place: Place<'_>) -> Result<G::Action, StoreError> {
        match self.0.split_off_first().and_then(|&code| G::Action::from_code(code)) {
            Some(action) if deal.legal().contains(action) => Ok(action),
            _ => Err(StoreError::damaged(self.1, format!("deal {} does not replay", place.deal + 1))),
        }
    }

    /// Plays `deal` to its end.
    #[inline]
    pub(super) fn finish<G: Game>(&mut self, deal: &mut G, place: Place<'_>) -> Result<(), StoreError> {
        Kernel::best().accelerate(
            #[inline(always)]
            || {
                while deal.to_move().is_some() {
                    deal.play_unchecked(self.action(deal, place)?);
                }
                Ok(())
            },
        )
    }
}

/// Counts `blocks` from the file `path`, and hands their chunks to `gather` in order until it breaks.
pub(super) fn recount<G: Counted>(
    schedule: &Schedule<G>,
    (blocks, path): (&mut dyn Iterator<Item = Result<Block, StoreError>>, &Path),
    threads: NonZeroUsize,
    gather: &mut dyn FnMut(Vec<Chunk>) -> Result<ControlFlow<()>, StoreError>,
) -> Result<ControlFlow<()>, StoreError> {
    let threads = threads.get().min(16);
    let count = |block: Result<Block, StoreError>| {
        let block = block?;
        let (mut codes, mut counter) =
            (Codes(&block.codes, path), schedule.counter(block.slots.clone(), false));
        schedule.walk(block.slots.clone(), |place, deal| {
            let dealt = *deal;
            codes.finish(deal, place).map(|()| counter.add(place, &dealt, deal))
        })?;
        Ok::<_, StoreError>(counter.chunks)
    };
    loop {
        let batch: Vec<_> = blocks.take(2 * threads).collect();
        if batch.is_empty() {
            return Ok(ControlFlow::Continue(()));
        }
        // With one thread or one block, or if the system gives no more threads, this one does the work.
        let wanted = threads.min(batch.len());
        let counted: Vec<_> =
            match (wanted > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(wanted).build()) {
                Some(Ok(pool)) => pool.install(|| batch.into_par_iter().map(count).collect()),
                _ => batch.into_iter().map(count).collect(),
            };
        for chunks in counted {
            if gather(chunks?)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
    }
}
