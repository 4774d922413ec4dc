//! The posterior under a policy of one's own.

use oudler_engine::{Dice, Game, Kernel, Worlds};

use super::chains::{Chains, Mixing};
use super::replay::Replay;
use crate::agent::AgentError;
use crate::evaluator::{Belief, Policy};

/// The belief that every other seat acts by the policy `P`: it takes each action as often as the softmax of the
/// logits says, and now and then slips and takes any legal one.
///
/// Each world comes from a Markov chain of its own. Every step asks the policy about all the past turns of two seats,
/// so this is far slower than the belief of the built-in bots, which does the same on lanes. A chain finds the hands
/// behind a rare bid only if its logit rises by degrees toward them.
///
/// ```
/// use oudler_agents::Spec;
/// use oudler_agents::belief::Posterior;
/// use oudler_engine::Kernel;
/// use oudler_engine::barbu::{Barbu, Variant};
///
/// let evaluator = || Spec::<Barbu>::parse(Variant::Short, "pimc").map(|spec| spec.evaluator(Kernel::best()));
/// let mut believing = evaluator()?;
/// believing.belief = Box::new(Posterior::new(evaluator()?.policy).steps(20));
/// # Ok::<(), oudler_agents::SpecError>(())
/// ```
pub struct Posterior<G: Game, P>(Chains<Replay<G, P>>);

impl<G: Game, P: Policy<G>> Posterior<G, P> {
    /// The posterior under `policy`, with 100 steps for each world and a slip in one card of 20.
    pub fn new(policy: P) -> Self {
        let mixing =
            Mixing { warm_up: 0, burn_in: 100, thinning: 0, swaps: 1, length: 1, faith: 1.0, pilot: false };
        Self(Chains::new(Replay::new(policy, 0.05), mixing, Kernel::best()))
    }

    /// Takes this many steps for each world. With few, the worlds stay closer to uniform ones than they should.
    #[must_use]
    pub fn steps(mut self, steps: usize) -> Self {
        self.0.mixing.burn_in = steps;
        self
    }

    /// Expects a seat to play any legal card with this chance, which is kept from a millionth to 1.
    #[must_use]
    pub fn slip(mut self, chance: f64) -> Self {
        self.0.likelihood.slip = if chance > 1e-6 { chance.min(1.0) as f32 } else { 1e-6 };
        self
    }
}

impl<G: Game, P: Policy<G>> Belief<G> for Posterior<G, P> {
    fn begin(&mut self, worlds: &Worlds<'_, G>, dice: &mut Dice, total: usize) -> Result<(), AgentError> {
        self.0.begin(worlds, dice, total)
    }

    fn draw(
        &mut self,
        worlds: &Worlds<'_, G>,
        dice: &mut Dice,
        count: usize,
        drawn: &mut Vec<G>,
    ) -> Result<(), AgentError> {
        self.0.draw(worlds, dice, count, drawn)
    }
}
