//! Tarot's bidding thresholds: try every bid, move the thresholds to where the curves cross, and
//! repeat against the new thresholds.

mod crossing;
mod evidence;
mod rounds;
mod told;
mod trial;
mod weights;

use oudler_agents::tarot::bid::{Bidding, Count};
use oudler_agents::{Agent, AgentError, Spec};
use oudler_engine::tarot::{Action, Contract, Phase, Tarot};
use oudler_engine::{Game, Kernel, View};

use super::crew::{Crew, Stop};
use super::fit::Handover;
use super::{Fit, Method, TuneError, Tuning, Usual};
use crate::run::Entrant;

struct Fitter {
    start: Bidding,
    handover: Handover<Tarot>,
    /// See [`trial::Trial::fit_from`].
    fit_from: Option<i32>,
    kernel: Kernel,
}

impl Usual for Tarot {
    fn usual(tuning: &Tuning<Self>) -> Result<Box<dyn Method<Self>>, TuneError> {
        let start = Bidding::of(&tuning.bot).ok_or_else(|| tuning.nothing_usual())?;
        if tuning.deals.contract().is_some() {
            return Err(TuneError::Request(
                "an imposed contract leaves no bidding to tune: name a parameter".to_owned(),
            ));
        }
        let reference = Spec::parse(tuning.bot.variant(), "rule:bidding=reference")?;
        // A count need only be right for the hands that might bid.
        let doubtful = Bidding::of(&reference).map(|bidding| bidding.thresholds.base(Contract::Petite) - 4);
        let mut rule = Spec::parse(tuning.bot.variant(), "rule")?;
        for param in rule.clone().params().iter().filter_map(|param| tuning.bot.param(param.name()).ok()) {
            rule.set(param.name(), param)?;
        }
        let (player, fit_from) =
            (tuning.player.clone().unwrap_or(rule), doubtful.filter(|_| tuning.fit_count));
        let handover = Handover { player, is_due: |deal: &Self| deal.public().phase() != Phase::Bid };
        Ok(Box::new(Fitter { start, handover, fit_from, kernel: tuning.kernel }))
    }
}

impl Method<Tarot> for Fitter {
    fn name(&self) -> &'static str {
        "thresholds"
    }

    fn budget(&self) -> u64 {
        1_000_000
    }

    fn names(&self) -> Vec<&'static str> {
        let thresholds = self.start.thresholds.settings(self.handover.player.variant()).map(|(name, _)| name);
        let weights = Count::FEATURES.map(|(name, _)| name);
        thresholds.chain(weights.into_iter().filter(|_| self.fit_from.is_some())).collect()
    }

    fn fit(
        &self,
        tuning: &Tuning<Tarot>,
        crew: &mut Crew<'_>,
        deals: u64,
        fit: &mut Fit<Tarot>,
    ) -> Result<(), Stop> {
        rounds::fit(self, tuning, crew, deals, fit)
    }

    fn handover(&self) -> Option<&Handover<Tarot>> {
        Some(&self.handover)
    }

    fn entrant(&self, bot: &Spec<Tarot>) -> Entrant<Tarot> {
        self.bidder(Bidding::of(bot).unwrap_or(self.start))
    }
}

impl Fitter {
    fn bidder(&self, bidding: Bidding) -> Entrant<Tarot> {
        let (player, kernel) = (self.handover.player.clone(), self.kernel);
        Entrant::new("tuned", move || Bidder { bidding, player: player.build(kernel) })
    }
}

/// Bids by a count, and leaves the rest to `player`.
struct Bidder {
    bidding: Bidding,
    player: Box<dyn Agent<Tarot>>,
}

impl Agent<Tarot> for Bidder {
    fn act(&mut self, view: &View<'_, Tarot>, seed: u64) -> Result<Action, AgentError> {
        if view.phase() == Phase::Bid { Ok(self.bidding.bid(view)) } else { self.player.act(view, seed) }
    }
}
