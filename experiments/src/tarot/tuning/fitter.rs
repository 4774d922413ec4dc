//! The fit of thresholds as a method of tuning.

use oudler_agents::Spec;
use oudler_agents::tarot::bid::{Bidding, Count};
use oudler_engine::tarot::{Contract, Phase, Tarot};

use super::bidder::bidder;
use super::rounds::Fitter;
use crate::tune::{DefaultMethod, Fit, Handover, Method, Training, TuneError, Tuning};
use crate::workers::{Entrant, Halt};

impl DefaultMethod for Tarot {
    fn default_method(tuning: &Tuning<Self>) -> Result<Box<dyn Method<Self>>, TuneError> {
        Ok(Box::new(Fitter::new(tuning)?))
    }
}

impl Fitter {
    pub(super) fn new(tuning: &Tuning<Tarot>) -> Result<Self, TuneError> {
        let start = Bidding::of(&tuning.bot).ok_or_else(|| tuning.nothing_to_tune())?;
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
        let handover = Handover { player, is_due: |view| view.phase() != Phase::Bid };
        Ok(Self { start, handover, fit_from, kernel: tuning.machine.kernel })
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

    fn value(&self, bot: &Spec<Tarot>, name: &str) -> Option<f64> {
        let is_points = Count::FEATURES.iter().any(|&(feature, _)| feature == name);
        let ignored = is_points && Bidding::of(bot)?.count == Count::Reference;
        bot.param(name).ok()?.number().filter(|_| !ignored)
    }

    fn fit(
        &self,
        tuning: &Tuning<Tarot>,
        training: &mut Training<'_>,
        deals: u64,
        fit: &mut Fit<Tarot>,
    ) -> Result<(), Halt> {
        self.run(tuning, training, deals, fit)
    }

    fn handover(&self) -> Option<&Handover<Tarot>> {
        Some(&self.handover)
    }

    fn entrant(&self, bot: &Spec<Tarot>) -> Entrant<Tarot> {
        bidder(Bidding::of(bot).unwrap_or(self.start), &self.handover.player, self.kernel)
    }
}
