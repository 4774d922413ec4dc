//! Drawing worlds and playing them out, for the tuner, the analyst and the benchmark.

use oudler_engine::{Dice, Kernel, Sampler, Scores, View};

use super::playable::Playable;
use super::recipe::{evaluator, rollout};
use super::spec::Spec;
use crate::evaluator::BATCH;
use crate::heuristic::{LinearPolicy, Rollout};
use crate::param::Params;

/// Imagines deals and plays them out the way a bot's own search does.
///
/// ```
/// use oudler_agents::{Simulator, Spec};
/// use oudler_engine::tarot::{Setup, Tarot, Variant};
/// use oudler_engine::{Dice, Game, Kernel, Scores, Seat};
///
/// let deal = Tarot::deal(Setup::new(Variant::FOUR, Seat::new(0))?, &mut Dice::new(1));
/// let mut simulator = Simulator::new(&Spec::<Tarot>::parse(Variant::FOUR, "rule")?, Kernel::best());
/// let mut worlds = simulator.worlds(&deal.view().unwrap(), 100, 7);
/// for world in &mut worlds {
///     world.play("garde".parse()?)?;
/// }
/// let mut scores = [Scores::default(); 100];
/// simulator.play_out(&mut worlds, &[0; 100], &mut scores);
/// assert!(scores.iter().all(|scores| scores[Seat::new(1)] != 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Simulator<G: Playable> {
    variant: G::Variant,
    params: Params,
    kernel: Kernel,
    policy: LinearPolicy<G>,
    rollout: Rollout,
    sampler: Sampler,
}

impl<G: Playable> Simulator<G> {
    /// A simulator with the settings of `spec`, and the defaults for any that it lacks.
    pub fn new(spec: &Spec<G>, kernel: Kernel) -> Self {
        let (variant, params) = (spec.variant(), spec.search_values());
        let (policy, rollout) = (G::roster(&variant).recipe().policy(&params, kernel), rollout(&params));
        Self { variant, params, kernel, policy, rollout, sampler: Sampler::default() }
    }

    /// `count` deals that agree with `view`, drawn as often as the bot believes in them.
    pub fn worlds(&mut self, view: &View<'_, G>, count: usize, seed: u64) -> Vec<G> {
        let (worlds, mut dice) = (self.sampler.worlds(view), Dice::new(seed));
        let mut belief = evaluator(G::roster(&self.variant).recipe(), &self.params, self.kernel).belief;
        let mut drawn = Vec::with_capacity(count);
        belief.begin(&worlds, &mut dice, count).expect("a built-in belief never fails");
        for done in (0..count).step_by(BATCH) {
            belief
                .draw(&worlds, &mut dice, BATCH.min(count - done), &mut drawn)
                .expect("a built-in belief never fails");
        }
        drawn
    }

    /// Whether two actions play cards that are equal in all but name.
    #[doc(hidden)]
    pub fn are_equal(&self, view: &View<'_, G>, actions: [G::Action; 2]) -> bool {
        self.policy.0.are_equal(view, actions)
    }

    /// Finishes each of `deals`, from any phase, as `rule` would in every seat, and writes its scores.
    /// With `rollout=random` the cards are played at random, by the deal's seed. The deals themselves
    /// are left wherever the kernel took over.
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn play_out(&self, deals: &mut [G], seeds: &[u32], scores: &mut [Scores]) {
        self.policy.0.play_out(self.rollout, deals, seeds, scores);
    }

    /// Plays each of `deals` to its end, action by action, as `rule` would in every seat. Tarot's cards
    /// are chosen on lanes, so many deals at once take half the time that an agent would.
    pub fn finish(&self, deals: &mut [G]) {
        self.policy.0.finish(deals);
    }
}
