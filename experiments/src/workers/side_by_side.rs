//! Playing tables out of their order: side by side for agents that would rather be asked in batches, and pair by pair
//! for programs that take turns to run.

use std::ops::Range;

use oudler_engine::{Series, View};

use super::{Halt, Players};
use crate::schedule::{Counted, Place, Schedule};

/// One slot in progress.
struct Slot<'a, G> {
    place: Place<'a>,
    series: Series<G>,
    /// The current deal as it began.
    dealt: G,
    /// Each finished deal, as it began and as it ended.
    finished: Vec<(Place<'a>, G, G)>,
    /// The entrant whose batch it waits for, unless it is over.
    waits_for: Option<usize>,
}

impl<G: Counted> Players<G> {
    /// Plays these slots, and shows `done` each deal in order, as it began and as it ended.
    pub(crate) fn play<'a>(
        &mut self,
        schedule: &'a Schedule<G>,
        slots: Range<u64>,
        done: &mut dyn FnMut(Place<'a>, &G, &G),
    ) -> Result<(), Halt> {
        if !self.programs.are_crowded() {
            return self.play_together(schedule, slots, done);
        }
        let (width, tables, mut finished) =
            (schedule.lineup.width(), schedule.lineup.tables_of_a_pair(), Vec::new());
        for table in (0..width).step_by(tables as usize) {
            for first in (slots.start / width..slots.end.div_ceil(width)).map(|sample| sample * width + table)
            {
                let own = first.max(slots.start)..(first + tables).min(slots.end);
                if !own.is_empty() {
                    self.play_together(schedule, own, &mut |place, dealt, deal| {
                        finished.push((place, *dealt, *deal))
                    })?;
                }
            }
        }
        finished.sort_by_key(|(place, ..)| place.sample);
        finished.iter().for_each(|(place, dealt, deal)| done(*place, dealt, deal));
        Ok(())
    }

    fn play_together<'a>(
        &mut self,
        schedule: &'a Schedule<G>,
        slots: Range<u64>,
        done: &mut dyn FnMut(Place<'a>, &G, &G),
    ) -> Result<(), Halt> {
        let width = self.width();
        if width == 1 {
            return self.play_in_turn(schedule, slots, done);
        }
        for start in slots.clone().step_by(width as usize) {
            let mut open = Vec::new();
            schedule.open(start..slots.end.min(start + width), |place, &series| {
                let mut slot =
                    Slot { place, series, dealt: *series.deal(), finished: Vec::new(), waits_for: None };
                self.advance(&mut slot).map(|()| open.push(slot))
            })?;
            while open.iter().any(|slot| slot.waits_for.is_some()) {
                (0..self.batch_sizes.len()).try_for_each(|bot| self.answer(bot, &mut open))?;
            }
            open.iter()
                .flat_map(|slot| &slot.finished)
                .for_each(|(place, dealt, deal)| done(*place, dealt, deal));
        }
        Ok(())
    }

    /// Asks entrant `bot` about every slot that waits for it.
    fn answer(&mut self, bot: usize, open: &mut [Slot<'_, G>]) -> Result<(), Halt> {
        let mut waiting: Vec<_> = open.iter_mut().filter(|slot| slot.waits_for == Some(bot)).collect();
        for batch in waiting.chunks_mut(self.batch_sizes[bot]) {
            let first = batch[0].place.deal;
            let mut deals: Vec<_> =
                batch.iter_mut().map(|slot| (slot.series.deal_mut(), slot.place.streams)).collect();
            self.play_batch(bot, &mut deals, first)?;
            batch.iter_mut().try_for_each(|slot| self.advance(slot))?;
        }
        Ok(())
    }

    /// Plays on until an agent that takes batches has a choice, or the slot is over.
    fn advance(&mut self, slot: &mut Slot<'_, G>) -> Result<(), Halt> {
        let bots = slot.place.seating.bots;
        let batched = bots.map(|bot| self.batch_sizes[bot] > 1);
        let must_wait = |view: &View<'_, G>| batched[view.seat()] && view.legal().forced().is_none();
        loop {
            self.play_until(slot.series.deal_mut(), (slot.place.streams, slot.place.deal), bots, must_wait)?;
            slot.waits_for = slot.series.deal().to_move().map(|seat| bots[seat]);
            if slot.waits_for.is_some() {
                return Ok(());
            }
            slot.finished.push((slot.place, slot.dealt, *slot.series.deal()));
            if !slot.series.advance() {
                return Ok(());
            }
            (slot.place, slot.dealt) = (slot.place.at(&slot.series), *slot.series.deal());
        }
    }
}
