//! Playing stored actions again: to rebuild the tally, and to see that the bots have not changed.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use oudler_agents::play_turn;
use oudler_engine::{Action, Game, Kernel};
use rayon::prelude::*;

use super::blocks::{Block, Blocks};
use super::folder::{Store, TABLES};
use crate::error::StoreError;
use crate::schedule::{Chunk, Counted, Place, Schedule, Tally};
use crate::workers::Entrant;

/// How long each built-in bot is given to show that it still decides as it did.
pub(super) const AUDIT_TIME: Duration = Duration::from_secs(1);
/// The most stored decisions that a built-in bot is asked again.
const AUDITED: u32 = 100_000;

impl Store {
    pub(super) fn blocks<G: Counted>(&self, schedule: &Schedule<G>) -> Result<Blocks, StoreError> {
        Blocks::open(&self.dir.join(TABLES), Tally::new(schedule, &self.header.settings).left())
    }

    /// The next of `codes`, which must be legal in `deal`.
    #[inline]
    fn action<G: Game>(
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
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Option<u64>, StoreError> {
        let mut blocks = self.blocks(schedule)?;
        loop {
            let batch: Vec<_> = blocks.by_ref().take(2 * rayon::current_num_threads().min(16)).collect();
            if batch.is_empty() {
                return Ok(Some(blocks.length));
            }
            let counted: Vec<_> = batch.into_par_iter().map(|block| self.count(schedule, &block?)).collect();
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

    /// Checks that each built-in bot would still choose as it did at the first stored tables, giving
    /// each about `time`.
    pub(super) fn audit<G: Counted>(
        &self,
        schedule: &Schedule<G>,
        kernel: Kernel,
        time: Duration,
    ) -> Result<(), StoreError> {
        for (bot, stored) in self.header.settings.bots.iter().enumerate() {
            let Some(spec) = &stored.spec else { continue };
            let entrant = Entrant::<G>::parse(schedule.deals.variant(), spec)?;
            let Some(mut agent) = entrant.built_in().map(|spec| spec.build(kernel)) else { continue };
            let (start, mut asked) = (Instant::now(), 0);
            let mut check = |place: Place<'_>, deal: &mut G, codes: &mut &[u8]| {
                while let Some(view) = deal.view() {
                    let then = self.action(deal, place, codes)?;
                    if place.seating.bots[view.seat()] == bot && view.legal().forced().is_none() {
                        if asked >= AUDITED || asked > 0 && start.elapsed() >= time {
                            return Err(None);
                        }
                        asked += 1;
                        let now = play_turn(&mut { *deal }, place.streams, &mut *agent).ok();
                        if now != Some(then) {
                            return Err(Some(StoreError::Changed {
                                dir: self.dir.as_path().into(),
                                name: stored.name.clone(),
                                deal: place.deal + 1,
                                then: then.to_string(),
                                now: now.map_or("nothing".to_owned(), |now| now.to_string()),
                                version: self.header.version.clone(),
                            }));
                        }
                    }
                    deal.play_unchecked(then);
                }
                Ok(())
            };
            // An error without a cause only ends the walk.
            let walked = self.blocks(schedule)?.try_for_each(|block| {
                let block = block?;
                let mut codes = &block.codes[..];
                schedule.walk(block.slots.clone(), |place, deal| check(place, deal, &mut codes))
            });
            if let Err(Some(error)) = walked {
                return Err(error);
            }
        }
        Ok(())
    }
}
