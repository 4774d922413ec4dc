//! Drawing worlds and playing them out, for the tuner, the analyst and the benchmark.

use oudler_engine::{Dice, Kernel, Sampler, Scores, Seat, Streams, View};

use super::playable::Playable;
use super::recipe::{evaluator, rollout};
use super::spec::Spec;
use crate::evaluator::BATCH;
use crate::heuristic::{LinearPolicy, Rollout};
use crate::param::Params;
use crate::turn::play_turns;

/// With no more cards than this in hand, a network plays a deal out to judge it.
const ENDING: usize = 5;

/// Imagines deals and plays them out the way a bot's own search does. Its *model*, by which every seat plays, is
/// `rule`, or the network of a bot whose value is a network's.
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

    /// Finishes each of `deals`, from any phase, as the model would in every seat, and writes its scores.
    /// With `rollout=random` the cards are played at random, by the deal's seed. The deals themselves
    /// are left wherever the kernel took over.
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn play_out(&self, deals: &mut [G], seeds: &[u32], scores: &mut [Scores]) {
        if !self.is_learned() {
            return self.policy.0.play_out(self.rollout, deals, seeds, scores);
        }
        assert!(
            deals.len() == seeds.len() && deals.len() == scores.len(),
            "a seed and a score for each deal"
        );
        self.finish(deals);
        scores.iter_mut().zip(deals).for_each(|(scores, deal)| *scores = deal.scores().unwrap_or_default());
    }

    /// What `seat` can expect from each of `deals`, and the chance that it gains there if it is the taker. A network
    /// judges them by its value, many times sooner than it could play them out, until the end is near. Each is left past its auction.
    #[doc(hidden)]
    pub fn prospects(&self, seat: Seat, deals: &mut [G], seeds: &[u32]) -> Vec<(i32, f32)> {
        if self.is_learned() && deals.iter().any(|deal| deal.hand(seat).len() > ENDING) {
            let prospects = G::roster(&self.variant).recipe().prospects(&self.params, self.kernel, deals);
            return prospects.into_iter().map(|(scores, made)| (scores[seat].round() as i32, made)).collect();
        }
        let mut scores = vec![Scores::default(); deals.len()];
        self.play_out(deals, seeds, &mut scores);
        scores.into_iter().map(|scores| (scores[seat], f32::from(scores[seat] > 0))).collect()
    }

    /// Plays each of `deals` to its end, action by action, as the model would in every seat. `rule`
    /// chooses its cards on lanes, so many deals at once take a fraction of the time that an agent would.
    pub fn finish(&self, deals: &mut [G]) {
        if !self.is_learned() {
            return self.policy.0.finish(deals);
        }
        let mut net = G::roster(&self.variant).recipe().net(&self.params, self.kernel);
        // A network takes no seed.
        let mut turns: Vec<_> = deals.iter_mut().map(|deal| (deal, Streams::new(0, 0))).collect();
        while turns.iter().any(|(deal, _)| deal.to_move().is_some()) {
            play_turns(&mut turns, &mut *net).expect("a network never fails");
        }
    }

    fn is_learned(&self) -> bool {
        self.params.is("value", "net")
    }
}
