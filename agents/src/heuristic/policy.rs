//! A game's techniques as a policy, as an agent, and as a value by rollouts.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use oudler_engine::{BySeat, Game, Kernel, Scores, View};

use crate::agent::{Agent, AgentError, must_move};
use crate::evaluator::{BATCH, Candidates, Policy, Value};

/// How the kernel plays the cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rollout {
    Policy,
    Random,
}

/// How a good player plays one game, under some weights and settings.
pub(crate) trait Player<G: Game>: Send + Sync + RefUnwindSafe {
    /// What `rule` does.
    fn choose(&self, view: &View<'_, G>) -> G::Action;

    /// Lists the actions worth searching; none, where [`Player::choose`] should decide.
    fn shortlist(&self, view: &View<'_, G>, list: &mut Candidates<G::Action>);

    /// The same for each of `views`.
    fn shortlists(&self, views: &[View<'_, G>], lists: &mut [Candidates<G::Action>]) {
        views.iter().zip(lists).for_each(|(view, list)| self.shortlist(view, list));
    }

    /// Whether nothing but their names tells the cards that two actions play apart.
    fn are_equal(&self, view: &View<'_, G>, actions: [G::Action; 2]) -> bool;

    /// Writes the scores that `deals` end with. Each is left where the kernel took it over.
    fn play_out(&self, rollout: Rollout, deals: &mut [G], seeds: &[u32], scores: &mut [Scores]);

    /// Plays each of `deals` to its end.
    fn finish(&self, deals: &mut [G]);
}

/// Has `player` move in each of `deals` until it is over, or `far_enough`.
#[inline(always)]
pub(super) fn advance<G: Game>(
    player: &impl Player<G>,
    kernel: Kernel,
    deals: &mut [G],
    far_enough: impl Fn(&G) -> bool,
) {
    kernel.accelerate(
        #[inline(always)]
        || {
            for deal in deals {
                while !far_enough(deal) {
                    let Some(view) = deal.view() else { break };
                    deal.play_unchecked(view.legal().forced().unwrap_or_else(|| player.choose(&view)));
                }
            }
        },
    );
}

/// The linear policy of one game. As an agent it is `rule`.
#[derive(Clone)]
pub(crate) struct LinearPolicy<G>(pub(crate) Arc<dyn Player<G>>);

impl<G: Game> Policy<G> for LinearPolicy<G> {
    fn rate(&mut self, views: &[View<'_, G>], lists: &mut [Candidates<G::Action>]) -> Result<(), AgentError> {
        views.iter().try_for_each(must_move)?;
        self.0.shortlists(views, lists);
        for (view, list) in views.iter().zip(lists) {
            if list.is_empty() {
                list.push(self.0.choose(view), 0.0);
            }
        }
        Ok(())
    }

    fn choose(
        &mut self,
        views: &[View<'_, G>],
        _: &[u64],
        actions: &mut Vec<G::Action>,
    ) -> Result<(), AgentError> {
        views.iter().try_for_each(|view| self.act(view, 0).map(|action| actions.push(action)))
    }
}

impl<G: Game> Agent<G> for LinearPolicy<G> {
    fn act(&mut self, view: &View<'_, G>, _: u64) -> Result<G::Action, AgentError> {
        must_move(view).map(|()| self.0.choose(view))
    }
}

/// The value of a deal is how it ends when the kernel plays it out.
pub(crate) struct LaneRollouts<G>(pub(crate) LinearPolicy<G>, pub(crate) Rollout);

impl<G: Game> Value<G> for LaneRollouts<G> {
    fn evaluate(
        &mut self,
        _: &View<'_, G>,
        deals: &mut [G],
        seeds: &[u32],
        values: &mut [BySeat<f32>],
    ) -> Result<(), AgentError> {
        let Self(LinearPolicy(player), rollout) = self;
        for ((deals, seeds), values) in
            deals.chunks_mut(BATCH).zip(seeds.chunks(BATCH)).zip(values.chunks_mut(BATCH))
        {
            let scores = &mut [Scores::default(); BATCH][..deals.len()];
            player.play_out(*rollout, deals, seeds, scores);
            values
                .iter_mut()
                .zip(scores)
                .for_each(|(value, scores)| *value = scores.map(|score| score as f32));
        }
        Ok(())
    }
}
