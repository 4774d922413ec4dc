//! The finished deals of a stored run, one at a time.

use std::ops::Range;

use oudler_engine::{AnyDeal, BySeat, with_game};

use super::Store;
use super::blocks::Block;
use crate::error::StoreError;
use crate::schedule::{Counted, Schedule};

/// One deal of a stored run, as one table played it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct StoredDeal {
    /// The finished deal.
    pub deal: AnyDeal,
    /// The bot in each seat, by its place in [`Store::names`].
    pub bots: BySeat<usize>,
}

type Stream = Box<dyn Iterator<Item = Result<StoredDeal, StoreError>> + Send + Sync>;

impl Store {
    /// The names of its bots, in the order that they were entered.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.header.settings.bots.iter().map(|bot| bot.name.as_str())
    }

    /// Every deal that the results count, in the order of an [export](Store::export) and in flat memory.
    pub fn deals(
        &self,
    ) -> Result<impl Iterator<Item = Result<StoredDeal, StoreError>> + Send + Sync + use<>, StoreError> {
        let store = self.reopen()?;
        with_game!(store.game, |G, variant| store.stream::<G>(variant))
    }

    fn stream<G: Counted + Into<AnyDeal>>(self, variant: G::Variant) -> Result<Stream, StoreError>
    where
        G::Variant: 'static,
    {
        let schedule = self.header.settings.schedule::<G>(variant)?;
        let (held, blocks) = (self.held(&schedule)?, self.blocks(&schedule)?);
        let replay = move |block: Result<Block, StoreError>| {
            let mut deals = Vec::new();
            let walked = block.and_then(|block| {
                let mut codes = &block.codes[..];
                schedule.walk(block.slots.clone(), |place, deal| {
                    self.finish(deal, place, &mut codes)?;
                    let stored = StoredDeal { deal: (*deal).into(), bots: place.seating.bots };
                    deals.extend(held.contains(&place.deal).then_some(stored));
                    Ok(())
                })
            });
            deals.into_iter().map(Ok).chain(walked.err().map(Err))
        };
        Ok(Box::new(blocks.flat_map(replay)))
    }

    /// The numbers of the deals that are held at every table. It finds damage before any is handed out.
    pub(super) fn held<G: Counted>(&self, schedule: &Schedule<G>) -> Result<Range<u64>, StoreError> {
        let (width, span, last) = (schedule.lineup.width(), schedule.span(), self.last_results());
        let first = self.header.settings.samples(span).start;
        let end =
            self.blocks(schedule)?.try_fold(first, |_, block| block.map(|block| block.slots.end / width))?;
        self.check_length(&last, (end - first) * span)?;
        if self.header.format == 1 && !last.is_null() {
            // Its blocks do not name their run, so only their scores can tell.
            self.report()?;
        }
        Ok(first * span..end * span)
    }
}
