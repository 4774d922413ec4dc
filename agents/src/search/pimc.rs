//! `pimc`: determinized Monte Carlo; and `best`, which is `pimc` at its strongest settings.

use oudler_engine::{Dice, Kernel, View};

use super::race::{Race, Terms};
use super::{Candidates, Simulator};
use crate::bots::Bot;
use crate::param::Params;
use crate::{Agent, AgentError, Param, Playable};

pub(crate) fn bot<G: Playable>() -> Bot<G> {
    Bot {
        name: "pimc",
        about: "determinized Monte Carlo: plays each candidate out in the same sampled worlds",
        params: params::<G>,
        build: |variant, params, kernel| Box::new(Pimc::<G>::new(variant, params, kernel)),
    }
}

pub(crate) fn best<G: Playable>() -> Bot<G> {
    Bot {
        name: "best",
        about: "pimc at the strongest settings measured for under a millisecond a move",
        params: |variant| {
            let mut params = params::<G>(variant);
            G::best(variant).iter().for_each(|(name, value)| params.preset(name, value));
            params
        },
        ..bot()
    }
}

fn params<G: Playable>(variant: G::Variant) -> Params {
    let own = [
        Param::integer("worlds", 128, (1, 1_000_000), "worlds that each candidate is played out in"),
        Param::real(
            "drop",
            0.0,
            (0.0, 10.0),
            "drop a candidate this many standard errors behind, and share out its worlds; 0 never",
        ),
        Param::real(
            "focus",
            0.0,
            (0.0, 10.0),
            "extra worlds, as a multiple, for each further share that a taker stands to win",
        ),
        Param::real(
            "prior",
            0.5,
            (0.0, 100.0),
            "how much the policy's own liking counts beside the rollouts",
        ),
    ];
    let solve = Param::integer("solve", 0, (0, 8), "solve each world exactly once this few tricks are left");
    super::params::<G>(variant, own.into_iter().chain(G::SOLVES.then_some(solve)))
}

struct Pimc<G: Playable> {
    simulator: Simulator<G>,
    race: Race<G>,
    candidates: Candidates<G::Action>,
    rollouts: u64,
}

impl<G: Playable> Pimc<G> {
    fn new(variant: G::Variant, params: &Params, kernel: Kernel) -> Self {
        Self {
            simulator: Simulator::with_params(variant, params, kernel),
            race: Race::new(Terms {
                worlds: params.integer("worlds") as usize,
                focus: params.real("focus") as f32,
                drop: params.real("drop") as f32,
                prior: params.real("prior") as f32,
            }),
            candidates: Candidates::default(),
            rollouts: 0,
        }
    }
}

impl<G: Playable> Agent<G> for Pimc<G> {
    fn act(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, AgentError> {
        self.simulator.rollouts.shortlist(view, &mut self.candidates);
        self.candidates.favourite_first();
        if let [only] = *self.candidates {
            return Ok(only.action);
        }
        let (action, rollouts) =
            self.race.run(&mut self.simulator, view, &self.candidates, &mut Dice::new(seed));
        self.rollouts += rollouts as u64;
        Ok(action)
    }

    fn effort(&self) -> u64 {
        self.rollouts
    }
}
