//! The settings of self-play.

/// How self-play goes. Where there are two values, the first is for the choices before the play.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The chance that a choice is labelled.
    pub labelled: [f64; 2],
    /// The most candidates that get a label: the best, and others by lot.
    pub candidates: [usize; 2],
    /// The worlds that a label is the mean of, the true one included.
    pub worlds: [usize; 2],
    /// How many times the value judges each of those, a trick apart.
    pub depth: [usize; 2],
    /// The reward scales by which a seat that explores misjudges its candidates.
    pub noise: [f64; 2],
    /// The chance that a labelled choice gives the value a pair of deals.
    pub valued: [f64; 2],
    /// How many later judgements make the value's label.
    pub horizon: usize,
    /// The chance that a turn gives the belief a position.
    pub believed: [f64; 2],
    /// The share of the tables at which every seat plays the network's best action.
    pub pure: f64,
    /// The share of the other tables' seats that play as `rule` does. The rest explore.
    pub rule: f64,
}

impl Settings {
    /// Names the first that is out of its range.
    pub(super) fn check(&self) -> Result<(), String> {
        let counts = |counts: &[usize]| counts.iter().map(|&count| count as f64).collect::<Vec<_>>();
        let ranges = [
            ("labelled", self.labelled.to_vec(), 0.001..=1.0),
            ("candidates", counts(&self.candidates), 2.0..=32.0),
            ("worlds", counts(&self.worlds), 1.0..=256.0),
            ("depth", counts(&self.depth), 1.0..=32.0),
            ("noise", self.noise.to_vec(), 0.0..=100.0),
            ("valued", self.valued.to_vec(), 0.0..=1.0),
            ("horizon", counts(&[self.horizon]), 1.0..=32.0),
            ("believed", self.believed.to_vec(), 0.0..=1.0),
            ("pure", vec![self.pure], 0.0..=1.0),
            ("rule", vec![self.rule], 0.0..=1.0),
        ];
        match ranges.iter().find(|(_, values, range)| !values.iter().all(|value| range.contains(value))) {
            Some((name, _, range)) => {
                Err(format!("`{name}` must be from {} to {}", range.start(), range.end()))
            }
            None => Ok(()),
        }
    }
}
