//! The finished deals of a stored run, one at a time.

use std::num::NonZeroU64;
use std::ops::Range;

use oudler_engine::{AnyDeal, BySeat, with_game};

use super::blocks::Block;
use super::folder::{Store, TABLES};
use super::replay::Codes;
use crate::error::StoreError;
use crate::schedule::{Counted, Place, Schedule};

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
        let schedule = self.schedule::<G>(variant)?;
        let (held, blocks, path) = (self.held(&schedule)?, self.blocks(&schedule)?, self.dir.join(TABLES));
        let replay = move |block: Result<Block, StoreError>| {
            let mut deals = Vec::new();
            let walked = block.and_then(|block| {
                let mut codes = Codes(&block.codes, &path);
                schedule.walk(block.slots.clone(), |place, deal| {
                    codes.finish(deal, place)?;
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
    fn held<G: Counted>(&self, schedule: &Schedule<G>) -> Result<Range<u64>, StoreError> {
        let (span, last) = (schedule.span(), self.last_results());
        let Range { start: first, mut end } = self.header.settings.samples(span);
        for step in self.steps(schedule) {
            end = end.min(step.end()? / step.schedule.lineup.width());
        }
        self.check_length(&last, (end - first) * span)?;
        if self.header.format == 1 && !last.is_null() {
            // Its blocks do not name their run, so only their scores can tell.
            self.results()?;
        }
        Ok(first * span..end * span)
    }

    /// The same, or else just deal number `only`, from 1, which must be one of them.
    pub(super) fn wanted<G: Counted>(
        &self,
        schedule: &Schedule<G>,
        only: Option<NonZeroU64>,
    ) -> Result<Range<u64>, StoreError> {
        let held = self.held(schedule)?;
        match only.map(NonZeroU64::get) {
            Some(deal) if !held.contains(&(deal - 1)) => {
                let range = format!("deals {} to {}", held.start + 1, held.end);
                Err(StoreError::NoDeal { deal, held: if held.is_empty() { "none".into() } else { range } })
            }
            only => Ok(only.map_or(held, |deal| deal - 1..deal)),
        }
    }

    /// Shows `visit` each of the `wanted` deals at each table.
    pub(super) fn visit<G: Counted<Variant: 'static>>(
        &self,
        schedule: &Schedule<G>,
        wanted: Range<u64>,
        mut visit: impl FnMut(Place<'_>, &G) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let (width, span, path) = (schedule.lineup.width(), schedule.span(), self.dir.join(TABLES));
        for block in self.blocks(schedule)? {
            let block = block?;
            if block.slots.start / width * span >= wanted.end {
                break;
            } else if block.slots.end.div_ceil(width) * span <= wanted.start {
                continue;
            }
            let mut codes = Codes(&block.codes, &path);
            schedule.walk(block.slots.clone(), |place, deal| {
                codes.finish(deal, place)?;
                if wanted.contains(&place.deal) { visit(place, deal) } else { Ok(()) }
            })?;
        }
        Ok(())
    }
}
