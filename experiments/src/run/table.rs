//! Playing one deal at one table.

use std::ops::ControlFlow;

use oudler_agents::{Agent, AgentError};
use oudler_engine::{BySeat, Game, Kernel, Streams};

/// Why a deal was left unfinished.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The agent with this index failed.
    Fault(usize, AgentError),
    /// The watcher asked for it.
    Abandoned,
}

/// Finishes `deal` with `agents[seating[seat]]` in each seat, showing each action to `watch`.
#[inline]
pub(crate) fn play_table<G: Game>(
    deal: &mut G,
    streams: Streams,
    kernel: Kernel,
    agents: &mut [Box<dyn Agent<G>>],
    seating: BySeat<usize>,
    watch: impl FnMut(G::Action) -> ControlFlow<()>,
) -> Result<(), Halt> {
    play_table_until(deal, streams, kernel, agents, seating, watch, false)
}

/// The same, but if `first_card` is set it stops short of the play of the cards.
#[inline]
pub(super) fn play_table_until<G: Game>(
    deal: &mut G,
    streams: Streams,
    kernel: Kernel,
    agents: &mut [Box<dyn Agent<G>>],
    seating: BySeat<usize>,
    mut watch: impl FnMut(G::Action) -> ControlFlow<()>,
    first_card: bool,
) -> Result<(), Halt> {
    kernel.accelerate(
        #[inline(always)]
        || {
            while let Some(view) = deal.view() {
                if first_card && view.phase_name() == "play" {
                    break;
                }
                let action = match view.legal().forced() {
                    Some(action) => action,
                    None => {
                        let (bot, seed) = (seating[view.seat()], streams.decision(view.seat(), deal.ply()));
                        match agents[bot].act(&view, seed) {
                            Ok(action) if view.legal().contains(action) => action,
                            answer => return Err(Halt::Fault(bot, fault(deal, answer))),
                        }
                    }
                };
                if watch(action).is_break() {
                    return Err(Halt::Abandoned);
                }
                deal.play_unchecked(action);
            }
            Ok(())
        },
    )
}

#[cold]
fn fault<G: Game>(deal: &G, answer: Result<G::Action, AgentError>) -> AgentError {
    answer.map_or_else(std::convert::identity, |action| {
        let objection = { *deal }.play(action).err().map(|illegal| illegal.to_string());
        format!("it chose the illegal action `{action}`: {}", objection.unwrap_or_default()).into()
    })
}
