//! A bot that bids by a count, and leaves the rest to another.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use oudler_agents::tarot::bid::Bidding;
use oudler_agents::{Agent, AgentError, Spec};
use oudler_engine::tarot::{Action, Phase, Tarot};
use oudler_engine::{Kernel, View};

use crate::workers::Entrant;

pub(super) fn bidder(bidding: Bidding, player: &Spec<Tarot>, kernel: Kernel) -> Entrant<Tarot> {
    let player = player.clone();
    Entrant::new("tuned", move || Bidder { bidding, player: player.build(kernel) })
}

struct Bidder {
    bidding: Bidding,
    player: Box<dyn Agent<Tarot>>,
}

impl Agent<Tarot> for Bidder {
    fn act(&mut self, view: &View<'_, Tarot>, seed: u64) -> Result<Action, AgentError> {
        if view.phase() == Phase::Bid { Ok(self.bidding.bid(view)) } else { self.player.act(view, seed) }
    }

    fn stop_on(&mut self, flag: Arc<AtomicBool>) {
        self.player.stop_on(flag);
    }
}
