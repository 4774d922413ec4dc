//! A figure measured in many worlds. Worlds from one Markov chain are alike, so the chain is the independent sample.

use oudler_agents::belief::chain_of;

use crate::estimate::{Estimate, Moments, student};

#[derive(Clone, Debug, Default)]
pub(crate) struct Sample {
    worlds: Moments,
    /// The sum and the worlds of each chain.
    chains: Vec<(i64, u32)>,
}

impl Sample {
    /// Adds the figure of the next world.
    pub(crate) fn add(&mut self, value: i64) {
        let chain = chain_of(self.worlds.count() as usize);
        self.chains.resize(self.chains.len().max(chain + 1), (0, 0));
        self.chains[chain] = (self.chains[chain].0 + value, self.chains[chain].1 + 1);
        self.worlds.add(value);
    }

    pub(crate) fn mean(&self) -> f64 {
        self.worlds.mean()
    }

    /// The variance of the sum as if the worlds were independent, and as it is, which is never taken to be less.
    fn variances(&self) -> [f64; 2] {
        let (mean, chains) = (self.mean(), self.chains.len() as f64);
        let gaps = self.chains.iter().map(|&(sum, worlds)| sum as f64 - mean * f64::from(worlds));
        let apart = self.worlds.squared_deviations();
        [apart, apart.max(gaps.map(|gap| gap * gap).sum::<f64>() * chains / (chains - 1.0))]
    }

    /// The mean in `unit`s. One made-up world, a `swing` from it, stands for what has not shown yet.
    pub(crate) fn estimate(&self, unit: f64, swing: f64) -> Estimate {
        let mean = self.mean() / unit;
        let error = (self.variances()[1] / (unit * unit) + swing * swing).sqrt() / self.worlds.count() as f64;
        student(self.chains.len() as u64)
            .map_or(Estimate::point(mean), |t| Estimate::within(mean, mean - t * error, mean + t * error))
    }
}

impl FromIterator<i64> for Sample {
    fn from_iter<T: IntoIterator<Item = i64>>(values: T) -> Self {
        let mut sample = Self::default();
        values.into_iter().for_each(|value| sample.add(value));
        sample
    }
}

/// How many independent worlds would be as sure as these `worlds` are of some figures.
pub(crate) fn effective(worlds: usize, samples: impl IntoIterator<Item = Sample>) -> usize {
    let add = |[a, b]: [f64; 2], [c, d]: [f64; 2]| [a + c, b + d];
    let [apart, chained] = samples.into_iter().map(|sample| sample.variances()).fold([0.0; 2], add);
    if apart > 0.0 { ((worlds as f64 * apart / chained).round() as usize).max(1) } else { worlds }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chains_that_never_move_count_as_one_world_each() {
        let stuck: Sample = (0..1024).map(|world| chain_of(world) as i64 % 2).collect();
        assert_eq!(effective(1024, [stuck.clone()]), 63);
        assert_eq!(stuck.estimate(1.0, 0.0).to_string(), "+0.50 ± 0.13");
        let lively: Sample = (0..1024).map(|world| world / 16 % 2).collect();
        assert_eq!(effective(1024, [lively]), 1024);
    }

    #[test]
    fn a_few_worlds_that_agree_prove_little() {
        assert_eq!([7; 10].into_iter().collect::<Sample>().estimate(1.0, 50.0).to_string(), "+7.00 ± 11.31");
    }
}
