//! A different agent for each stage of a deal.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use oudler_engine::{Game, View};

use crate::agent::{Agent, AgentError};
use crate::turn::all_checked;

/// The agent of the bot `mix`. It hands each view to the agent of its [stage](oudler_engine::Stage), in the order of
/// the stages.
pub struct Mix<G>(pub [Box<dyn Agent<G>>; 3]);

impl<G: Game> Agent<G> for Mix<G> {
    fn act(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, AgentError> {
        self.0[view.stage() as usize].act(view, seed)
    }

    fn act_batch(
        &mut self,
        views: &[View<'_, G>],
        seeds: &[u64],
        actions: &mut Vec<G::Action>,
    ) -> Result<(), AgentError> {
        let mut answers = [const { Vec::new() }; 3];
        for (stage, (agent, answers)) in self.0.iter_mut().zip(&mut answers).enumerate() {
            let (views, seeds): (Vec<View<'_, G>>, Vec<u64>) = views
                .iter()
                .zip(seeds)
                .filter(|(view, _)| view.stage() as usize == stage)
                .map(|(a, b)| (*a, *b))
                .unzip();
            if !views.is_empty() {
                agent.act_batch(&views, &seeds, answers)?;
                all_checked(&views, answers)?;
            }
        }
        let mut answers = answers.map(Vec::into_iter);
        actions.extend(views.iter().filter_map(|view| answers[view.stage() as usize].next()));
        Ok(())
    }

    fn batch_size(&self) -> usize {
        self.0.iter().map(|agent| agent.batch_size()).fold(1, usize::max)
    }

    fn stop_on(&mut self, flag: Arc<AtomicBool>) {
        self.0.iter_mut().for_each(|agent| agent.stop_on(Arc::clone(&flag)));
    }

    fn effort(&self) -> u64 {
        self.0.iter().map(|agent| agent.effort()).sum()
    }
}
