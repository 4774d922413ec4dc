//! A network's value. The policy plays on to the end of the trick, where the value judges the deal; looking further
//! ahead averages its judgements after the next tricks too.

use std::sync::Arc;

use oudler_engine::{BySeat, Kernel, View};

use super::encoding::{Encoded, Forecast};
use super::file::Network;
use super::inputs::Part;
use super::policy::NetPolicy;
use crate::agent::AgentError;
use crate::evaluator::Value;

#[derive(Clone)]
pub(crate) struct Lookahead<G: Encoded> {
    pub(super) policy: NetPolicy<G>,
    /// How many times a deal is judged.
    pub(super) depth: usize,
    /// The deals that wait for the policy.
    waiting: Vec<usize>,
    /// The part that judges each deal that is not over.
    judges: Vec<Option<&'static Part>>,
    forecasts: Vec<Forecast>,
}

impl<G: Encoded> Lookahead<G> {
    pub(crate) fn new(network: Arc<Network>, kernel: Kernel, depth: usize) -> Self {
        let policy = NetPolicy::new(network, kernel);
        Self { policy, depth, waiting: Vec::new(), judges: Vec::new(), forecasts: Vec::new() }
    }

    /// Plays each of `deals` until it is quiet or over. With `onward`, one that is quiet already plays on.
    #[inline(never)]
    pub(super) fn settle(&mut self, deals: &mut [G], mut onward: bool) {
        let Self { policy, waiting, .. } = self;
        waiting.clear();
        waiting.extend(0..deals.len());
        policy.runner.kernel.accelerate(
            #[inline(always)]
            || {
                while !waiting.is_empty() {
                    policy.clear();
                    let mut kept = 0;
                    for place in 0..waiting.len() {
                        let (deal, mut must_move) = (&mut deals[waiting[place]], onward);
                        while std::mem::take(&mut must_move) || !deal.is_quiet() {
                            let Some(view) = deal.view() else { break };
                            let action = if let Some(forced) = view.legal().forced() {
                                Some(forced)
                            } else {
                                policy.pose(&view)
                            };
                            let Some(action) = action else {
                                waiting[kept] = waiting[place];
                                kept += 1;
                                break;
                            };
                            deal.play_unchecked(action);
                        }
                    }
                    waiting.truncate(kept);
                    policy.runner.run();
                    for &deal in waiting.iter() {
                        deals[deal].play_unchecked(policy.best());
                    }
                    onward = false;
                }
            },
        );
    }

    /// The mean of `depth` forecasts for each of `deals`, which must be settled, and are played on between them.
    #[inline(never)]
    pub(super) fn forecast(&mut self, deals: &mut [G], depth: usize) -> &[Forecast] {
        self.forecasts.clear();
        self.forecasts.resize(deals.len(), [0.0; _]);
        for step in 0..depth {
            if step > 0 {
                self.settle(deals, true);
            }
            let (runner, judges, forecasts) =
                (&mut self.policy.runner, &mut self.judges, &mut self.forecasts);
            runner.kernel.accelerate(
                #[inline(always)]
                || {
                    judges.clear();
                    for deal in deals.iter() {
                        judges.push(if deal.to_move().is_some() {
                            Some(deal.encode_deal(&mut runner.batch))
                        } else {
                            None
                        });
                    }
                    runner.run();
                    for ((deal, judge), mean) in deals.iter().zip(judges.iter()).zip(forecasts.iter_mut()) {
                        let answers = judge.and_then(|part| runner.take(part, 1).first_chunk());
                        let forecast =
                            if let Some(answers) = answers { deal.forecast(answers) } else { deal.result() };
                        mean.iter_mut().zip(forecast).for_each(|(mean, term)| *mean += term / depth as f32);
                    }
                },
            );
        }
        &self.forecasts
    }

    /// For each of `deals`, the scores to expect and the chance that its contract is made.
    pub(crate) fn prospects(&mut self, deals: &mut [G]) -> Vec<(BySeat<f32>, f32)> {
        self.settle(deals, false);
        let forecasts = self.forecast(deals, self.depth);
        deals.iter().zip(forecasts).map(|(deal, it)| (deal.expected_scores(it), G::chance_made(it))).collect()
    }
}

impl<G: Encoded> Value<G> for Lookahead<G> {
    fn evaluate(
        &mut self,
        _: &View<'_, G>,
        deals: &mut [G],
        _: &[u32],
        values: &mut [BySeat<f32>],
    ) -> Result<(), AgentError> {
        self.settle(deals, false);
        let forecasts = self.forecast(deals, self.depth);
        for ((value, deal), forecast) in values.iter_mut().zip(deals.iter()).zip(forecasts) {
            *value = deal.expected_scores(forecast);
        }
        Ok(())
    }
}
