//! One thread's agents, and the quickest way for them to play some sittings.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use oudler_agents::{Agent, Simulator};
use oudler_engine::Kernel;
use oudler_engine::lanes::MAX_LANES;

use super::plan::Place;
use super::table::{Halt, play_table_until};
use super::{Counted, Entrant, Plan};

pub(crate) struct Players<G: Counted> {
    agents: Vec<Box<dyn Agent<G>>>,
    kernel: Kernel,
    /// `rule` has no settings for its cards, so where every entrant is `rule` they can all be played
    /// together on the kernel's lanes.
    lanes: Option<Simulator<G>>,
}

/// Deals that wait for a full set of lanes. They are reported in order, so those already over wait too.
struct Waiting<'a, G> {
    tables: Vec<(Place<'a>, G, Option<G>)>,
    in_play: Vec<G>,
}

impl<G: Counted> Players<G> {
    /// `agents` has one agent for each of `entrants`.
    pub(crate) fn new(entrants: &[Entrant<G>], agents: Vec<Box<dyn Agent<G>>>, kernel: Kernel) -> Self {
        let rules: Option<Vec<_>> =
            entrants.iter().map(|bot| bot.built_in().filter(|spec| spec.name() == "rule")).collect();
        Self { agents, kernel, lanes: rules.and_then(|rules| Some(Simulator::new(rules.first()?, kernel))) }
    }

    /// Plays these sittings, and shows `done` each deal in order, as it began and as it ended. An error
    /// comes with the number of its deal.
    pub(crate) fn play<'a>(
        &mut self,
        plan: &'a Plan<G>,
        sittings: Range<u64>,
        stop: &AtomicBool,
        mut done: impl FnMut(Place<'a>, &G, &G),
    ) -> Result<(), (u64, Halt)> {
        let Self { agents, kernel, lanes } = self;
        let lanes = lanes.as_ref().filter(|_| plan.span() == 1);
        let mut waiting = Waiting { tables: Vec::new(), in_play: Vec::new() };
        plan.walk(sittings, |place, deal| {
            let dealt = *deal;
            let watch =
                |_| if stop.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
            play_table_until(
                deal,
                place.streams,
                *kernel,
                agents,
                place.table.seating,
                watch,
                lanes.is_some(),
            )
            .map_err(|halt| (place.deal, halt))?;
            let over = deal.to_move().is_none();
            match lanes.filter(|_| !(over && waiting.tables.is_empty())) {
                None => done(place, &dealt, deal),
                Some(lanes) => {
                    waiting.tables.push((place, dealt, over.then_some(*deal)));
                    waiting.in_play.extend((!over).then_some(*deal));
                    if waiting.in_play.len() == MAX_LANES {
                        waiting.finish(lanes, &mut done);
                    }
                }
            }
            Ok(())
        })?;
        lanes.into_iter().for_each(|lanes| waiting.finish(lanes, &mut done));
        Ok(())
    }
}

impl<'a, G: Counted> Waiting<'a, G> {
    fn finish(&mut self, lanes: &Simulator<G>, done: &mut impl FnMut(Place<'a>, &G, &G)) {
        lanes.finish(&mut self.in_play);
        let mut finished = self.in_play.iter();
        for (place, dealt, over) in &self.tables {
            done(
                *place,
                dealt,
                over.as_ref().or_else(|| finished.next()).expect("a deal is over or in play"),
            );
        }
        self.tables.clear();
        self.in_play.clear();
    }
}
