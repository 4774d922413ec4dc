//! One thread's agents, and the quickest way for them to play.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use oudler_agents::{Agent, AgentError, Mix, Pace, Simulator, play_turn, play_turns};
use oudler_engine::lanes::MAX_LANES;
use oudler_engine::{BySeat, Kernel, Scores, Stage, Streams, View};

use super::memo::{Memo, Memoized};
use super::meter::{Spent, Timed, processor_time, wall_time};
use super::programs::Programs;
use super::{Entrant, Machine, Meter};
use crate::error::RunError;
use crate::schedule::{Counted, Place, Schedule};

/// The most deals that are kept going side by side, which bounds their memory.
const MOST_SIDE_BY_SIDE: usize = 1024;

/// Why some deals were left unplayed.
#[derive(Debug)]
pub(crate) enum Halt {
    Interrupted,
    Failed(RunError),
}

pub(crate) struct Players<G: Counted> {
    names: Vec<String>,
    pub(crate) agents: Vec<Box<dyn Agent<G>>>,
    /// Each one's thinking time and its moves, but for those on lanes.
    meters: Vec<(Spent, u64)>,
    pub(super) programs: Programs,
    /// How many views each agent would like at a time.
    pub(super) batch_sizes: Vec<usize>,
    kernel: Kernel,
    stop: Arc<AtomicBool>,
    /// The first card policy that the kernel can play on its lanes, and whether each entrant plays by it.
    lanes: Option<(Simulator<G>, Vec<bool>)>,
}

impl<G: Counted> Players<G> {
    /// Makes an agent of each of `entrants`, which gives up once `stop` is set.
    pub(crate) fn new(entrants: &[Entrant<G>], machine: Machine, stop: &Arc<AtomicBool>) -> Self {
        Self::with_memo(entrants, machine, stop, None)
    }

    /// The same for a run. Given a `memo`, the agents are timed, and the built-in searches share their decisions there.
    pub(super) fn with_memo(
        entrants: &[Entrant<G>],
        Machine { kernel, bot_timeout, .. }: Machine,
        stop: &Arc<AtomicBool>,
        memo: Option<&Arc<Memo>>,
    ) -> Self {
        let programs = Programs::new(bot_timeout, Arc::clone(stop));
        let meters: Vec<_> = entrants.iter().map(|_| (Spent::default(), 0)).collect();
        let member = |bot: usize, member: &Entrant<G>| -> Box<dyn Agent<G>> {
            let spent = meters[bot].0.clone();
            if let Some(program) = member.program() {
                return Box::new(programs.agent(bot, program, spent));
            }
            let agent = member
                .agent_until(kernel, bot_timeout, Arc::clone(stop))
                .expect("only a program can fail to start");
            let Some(memo) = memo.filter(|_| !entrants[bot].is_quick()) else { return agent };
            // An agent of the caller's may think on other threads, and the wall clock is the quicker to read.
            let clock = if member.pace() > Some(Pace::Quick) { processor_time } else { wall_time };
            let timed = Box::new(Timed { agent, clock, spent: spent.clone() });
            match member.spec().filter(|_| member.pace() == Some(Pace::Search)) {
                Some(spec) => Box::new(Memoized::new(timed, &spec, memo, spent)),
                None => timed,
            }
        };
        let agent = |(bot, entrant): (usize, &Entrant<G>)| match entrant.stages() {
            Some(stages) => Box::new(Mix(stages.map(|stage| member(bot, &stage)))),
            None => member(bot, entrant),
        };
        let agents: Vec<_> = entrants.iter().enumerate().map(agent).collect();
        let specs = entrants.iter().map(Entrant::built_in);
        let lanes = specs.clone().flatten().find(|spec| spec.shares_card_policy(spec)).map(|first| {
            let shares = specs.map(|spec| spec.is_some_and(|spec| spec.shares_card_policy(first)));
            (Simulator::new(first, kernel), shares.collect())
        });
        Self {
            names: entrants.iter().map(|entrant| entrant.name().to_owned()).collect(),
            batch_sizes: agents.iter().map(|agent| agent.batch_size().clamp(1, MOST_SIDE_BY_SIDE)).collect(),
            agents,
            meters,
            programs,
            kernel,
            stop: Arc::clone(stop),
            lanes,
        }
    }

    /// What each entrant has spent since the last call.
    pub(crate) fn take_meters(&mut self) -> Vec<Meter> {
        let meter = |(spent, moves): &mut (Spent, u64)| Meter {
            nanoseconds: spent.take(),
            moves: std::mem::take(moves),
        };
        self.meters.iter_mut().map(meter).collect()
    }

    /// How many slots it takes to fill the batches of every agent.
    pub(super) fn width(&self) -> u64 {
        self.batch_sizes.iter().filter(|&&size| size > 1).sum::<usize>().clamp(1, MOST_SIDE_BY_SIDE) as u64
    }

    /// Plays deal `number` with entrant `bots[seat]` in each seat, to its end or `until` a view is reached.
    #[inline]
    pub(crate) fn play_until(
        &mut self,
        deal: &mut G,
        (streams, number): (Streams, u64),
        bots: BySeat<usize>,
        until: impl Fn(&View<'_, G>) -> bool,
    ) -> Result<(), Halt> {
        self.kernel.accelerate(
            #[inline(always)]
            || {
                while let Some(seat) =
                    deal.to_move().filter(|_| !deal.view().is_some_and(|view| until(&view)))
                {
                    if self.stop.load(Relaxed) {
                        return Err(Halt::Interrupted);
                    }
                    self.meters[bots[seat]].1 += 1;
                    let played = play_turn(deal, streams, &mut *self.agents[bots[seat]]);
                    played.map_err(|error| failure(&self.names[bots[seat]], number, error))?;
                }
                Ok(())
            },
        )
    }

    /// Plays that deal to its end, and gives its scores.
    pub(crate) fn finish(
        &mut self,
        deal: &mut G,
        origin: (Streams, u64),
        bots: BySeat<usize>,
    ) -> Result<Scores, Halt> {
        self.play_until(deal, origin, bots, |_| false)?;
        Ok(deal.scores().expect("the deal was played to its end"))
    }

    /// Has entrant `bot` take one turn in each of `deals`, of which the first is number `first`.
    pub(crate) fn play_batch(
        &mut self,
        bot: usize,
        deals: &mut [(&mut G, Streams)],
        first: u64,
    ) -> Result<(), Halt> {
        if self.stop.load(Relaxed) {
            return Err(Halt::Interrupted);
        }
        self.meters[bot].1 += deals.len() as u64;
        play_turns(deals, &mut *self.agents[bot]).map_err(|error| failure(&self.names[bot], first, error))
    }

    /// The simulator that plays the cards as all of these entrants would, if there is one.
    pub(crate) fn lanes(&self, bots: &[usize]) -> Option<&Simulator<G>> {
        let (simulator, plays_by_it) = self.lanes.as_ref()?;
        bots.iter().all(|&bot| plays_by_it[bot]).then_some(simulator)
    }

    /// Plays these slots one after another, except that their cards go to the lanes together where they can. It shows `done`
    /// each deal in order, as it began and as it ended.
    pub(crate) fn play_in_turn<'a>(
        &mut self,
        schedule: &'a Schedule<G>,
        slots: Range<u64>,
        done: &mut dyn FnMut(Place<'a>, &G, &G),
    ) -> Result<(), Halt> {
        // Lanes take deals of one contract, and a whole game of Barbu has each.
        let most = MAX_LANES * schedule.span() as usize;
        let mut waiting = Waiting { tables: Vec::new(), in_play: Vec::with_capacity(most), over: Vec::new() };
        schedule.walk(slots, |place, deal| {
            let (dealt, seating) = (*deal, place.seating);
            let on_lanes = self.lanes(&[seating.bot, seating.field]).is_some();
            self.play_until(deal, (place.streams, place.deal), seating.bots, |view| {
                on_lanes && view.stage() != Stage::Bid
            })?;
            let is_over = deal.to_move().is_none();
            if is_over && waiting.tables.is_empty() {
                done(place, &dealt, deal);
                return Ok(());
            }
            waiting.tables.push((place, dealt, is_over));
            if is_over { &mut waiting.over } else { &mut waiting.in_play }.push(*deal);
            if waiting.in_play.len() == most {
                waiting.finish(self, done);
            }
            Ok(())
        })?;
        waiting.finish(self, done);
        Ok(())
    }
}

#[cold]
fn failure(name: &str, deal: u64, source: AgentError) -> Halt {
    Halt::Failed(RunError::Bot { name: name.to_owned(), deal: deal + 1, source })
}

/// Deals that wait for a full set of lanes. They are reported in order, so those already over wait too.
struct Waiting<'a, G> {
    /// Each one's place, how it began, and whether it is over.
    tables: Vec<(Place<'a>, G, bool)>,
    in_play: Vec<G>,
    over: Vec<G>,
}

impl<'a, G: Counted> Waiting<'a, G> {
    fn finish(&mut self, players: &Players<G>, done: &mut dyn FnMut(Place<'a>, &G, &G)) {
        players.lanes.iter().for_each(|(simulator, _)| simulator.finish(&mut self.in_play));
        let mut ends = [self.in_play.iter(), self.over.iter()];
        for (place, dealt, is_over) in &self.tables {
            done(*place, dealt, ends[usize::from(*is_over)].next().expect("a deal is over or in play"));
        }
        self.tables.clear();
        self.in_play.clear();
        self.over.clear();
    }
}
