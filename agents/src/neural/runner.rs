//! A network with the buffers for asking it about a batch.

use std::sync::Arc;

use oudler_engine::Kernel;

use super::file::Network;
use super::inputs::{Batch, MOST_PARTS, Part};
use super::model::Scratch;

#[derive(Clone)]
pub(super) struct Runner {
    pub(super) network: Arc<Network>,
    pub(super) kernel: Kernel,
    /// The positions for the next run.
    pub(super) batch: Batch,
    /// By part, the answers of the last run, and how many of them have been taken.
    answers: [(Vec<f32>, usize); MOST_PARTS],
    scratch: Scratch,
}

impl Runner {
    pub(super) fn new(network: Arc<Network>, kernel: Kernel) -> Self {
        Self {
            network,
            kernel,
            batch: Batch::default(),
            answers: Default::default(),
            scratch: Scratch::default(),
        }
    }

    /// Answers the batch, and empties it.
    pub(super) fn run(&mut self) {
        for ((model, inputs), (answers, taken)) in
            self.network.models.iter().zip(&mut self.batch).zip(&mut self.answers)
        {
            answers.clear();
            *taken = 0;
            if !inputs.links.is_empty() {
                model.run(self.kernel, inputs, &mut self.scratch, answers);
                inputs.clear();
            }
        }
    }

    /// The answers of `part` for its next `count` candidates.
    #[inline]
    pub(super) fn take(&mut self, part: &Part, count: usize) -> &[f32] {
        let (answers, taken) = &mut self.answers[part.index];
        *taken += count * part.outputs;
        &answers[*taken - count * part.outputs..*taken]
    }
}
