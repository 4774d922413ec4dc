//! Drawing worlds and playing them out: what both searches, the tuner and the analyst stand on.

use oudler_engine::{Dice, Kernel, Sampler, Scores, View};

use super::{BATCH, Candidates};
use crate::param::Params;
use crate::{Playable, Spec};

/// How the kernel plays the cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rollout {
    Policy,
    Random,
}

/// Finishes deals.
#[derive(Clone)]
pub struct Rollouts<G: Playable> {
    pub(crate) advisor: G::Advisor,
    pub(crate) kernel: Kernel,
    rollout: Rollout,
    every_phase: bool,
}

impl<G: Playable> Rollouts<G> {
    pub(crate) fn new(variant: G::Variant, params: &Params, kernel: Kernel) -> Self {
        let rollout = if params.is("rollout", "random") { Rollout::Random } else { Rollout::Policy };
        Self {
            advisor: G::advisor(variant, params),
            kernel,
            rollout,
            every_phase: params.is("phases", "all"),
        }
    }

    /// Lists the actions to compare: only `rule`'s own, in a phase that is not searched.
    pub(crate) fn shortlist(&self, view: &View<'_, G>, list: &mut Candidates<G::Action>) {
        list.clear();
        if self.every_phase || G::is_card_play(view) {
            G::shortlist(&self.advisor, self.kernel, view, list);
        }
        if list.is_empty() {
            list.push(G::advise(&self.advisor, self.kernel, view), 0.0);
        }
    }

    /// Has `rule` move in each of `deals` until it is over, or `far_enough`.
    #[inline(always)]
    fn advance(&self, deals: &mut [G], far_enough: impl Fn(&G) -> bool) {
        for deal in deals {
            while !far_enough(deal) {
                let Some(view) = deal.view() else { break };
                let action =
                    view.legal().forced().unwrap_or_else(|| G::advise(&self.advisor, self.kernel, &view));
                deal.play_unchecked(action);
            }
        }
    }

    pub(crate) fn play_out(&self, deals: &mut [G], seeds: &[u32], scores: &mut [Scores]) {
        self.kernel.accelerate(
            #[inline(always)]
            || self.advance(deals, G::is_ready),
        );
        G::roll_out(&self.advisor, self.kernel, self.rollout, deals, seeds, scores);
    }
}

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
    pub(super) rollouts: Rollouts<G>,
    pub(super) sampler: Sampler,
    pub(super) scratch: G::Scratch,
}

impl<G: Playable> Simulator<G> {
    /// A simulator with the settings of `spec`, and the defaults for any that it lacks.
    pub fn new(spec: &Spec<G>, kernel: Kernel) -> Self {
        let mut params = spec.values().clone();
        params.0.extend(super::params::<G>(spec.variant(), None).0);
        Self::with_params(spec.variant(), &params, kernel)
    }

    pub(super) fn with_params(variant: G::Variant, params: &Params, kernel: Kernel) -> Self {
        Self {
            rollouts: Rollouts::new(variant, params, kernel),
            sampler: Sampler::default(),
            scratch: G::Scratch::default(),
        }
    }

    /// `count` deals that agree with `view`, drawn as often as the bot believes in them.
    pub fn worlds(&mut self, view: &View<'_, G>, count: usize, seed: u64) -> Vec<G> {
        let (worlds, mut dice) = (self.sampler.worlds(view), Dice::new(seed));
        let mut drawn = Vec::with_capacity(count);
        for done in (0..count).step_by(BATCH) {
            G::draw(
                &self.rollouts,
                &mut self.scratch,
                &worlds,
                &mut dice,
                BATCH.min(count - done),
                &mut drawn,
            );
        }
        drawn
    }

    /// Finishes each of `deals`, from any phase, as `rule` would in every seat, and writes its scores.
    /// With `rollout=random` the cards are played at random, by the deal's seed. The deals themselves
    /// are left wherever the kernel took over.
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn play_out(&self, deals: &mut [G], seeds: &[u32], scores: &mut [Scores]) {
        self.rollouts.play_out(deals, seeds, scores);
    }

    /// Plays each of `deals` to its end, action by action, as `rule` would in every seat. Tarot's cards
    /// are chosen on lanes, so many deals at once take half the time that an agent would.
    pub fn finish(&self, deals: &mut [G]) {
        let rollouts = &self.rollouts;
        rollouts.kernel.accelerate(
            #[inline(always)]
            || rollouts.advance(deals, G::is_ready),
        );
        G::finish_on_lanes(&rollouts.advisor, rollouts.kernel, deals);
        rollouts.kernel.accelerate(
            #[inline(always)]
            || rollouts.advance(deals, |_| false),
        );
    }
}
