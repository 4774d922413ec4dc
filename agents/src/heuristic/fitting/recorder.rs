//! The scorer that writes down every candidate.

use oudler_engine::lanes::{Flag, Isa, Scalar, Word};

use crate::heuristic::features::{Amount, Scorer};

/// One feature of a candidate: which weight it goes by, and how much of it there is.
#[derive(Clone, Copy)]
pub(super) struct Feature {
    pub(super) row: u16,
    pub(super) role: u16,
    pub(super) amount: f32,
}

#[derive(Default)]
pub(crate) struct Recorder {
    role: u16,
    features: Vec<Feature>,
    /// Each candidate's action, and where its features start and end.
    candidates: Vec<(u8, usize, usize)>,
}

impl Recorder {
    pub(crate) fn clear(&mut self) {
        self.role = 0;
        self.features.clear();
        self.candidates.clear();
    }

    pub(super) fn len(&self) -> usize {
        self.candidates.len()
    }

    pub(super) fn action(&self, candidate: usize) -> u8 {
        self.candidates[candidate].0
    }

    pub(super) fn features(&self, candidate: usize) -> &[Feature] {
        &self.features[self.candidates[candidate].1..self.candidates[candidate].2]
    }

    pub(crate) fn logit(&self, candidate: usize, weights: &[[f32; 4]]) -> f32 {
        self.features(candidate)
            .iter()
            .map(|feature| weights[usize::from(feature.row)][usize::from(feature.role)] * feature.amount)
            .sum()
    }
}

impl Scorer<Scalar> for Recorder {
    fn role(&mut self, role: Word<Scalar>) {
        self.role = role.get() as u16;
    }

    #[inline]
    fn weigh(&mut self, feature: usize, amount: impl Amount<Scalar>) {
        let amount = amount.times(Scalar.word(1)).get();
        if amount != 0 {
            self.features.push(Feature { row: feature as u16, role: self.role, amount: amount as f32 });
        }
    }

    fn submit(&mut self, action: Word<Scalar>, available: Flag<Scalar>) {
        let start = self.candidates.last().map_or(0, |candidate| candidate.2);
        if available.anywhere() {
            self.candidates.push((action.get() as u8, start, self.features.len()));
        } else {
            self.features.truncate(start);
        }
    }
}
