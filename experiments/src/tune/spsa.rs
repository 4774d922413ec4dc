//! Simultaneous perturbation: nudge every number up or down at random, play the nudged bot against its
//! mirror image, and step toward the winner.

use oudler_agents::{Kind, Spec};
use oudler_engine::Dice;

use super::duel::duel;
use super::{Fit, Method, Span, Training, TuneError, Tuning};
use crate::schedule::Counted;
use crate::workers::{Entrant, Halt};

const STEPS: u64 = 200;

/// A searched number. The search sees it as a position from 0 to 1.
#[derive(Clone, Copy, Debug)]
struct Axis {
    name: &'static str,
    low: f64,
    high: f64,
    start: f64,
    /// The decimals that it is rounded to.
    decimals: usize,
}

impl Axis {
    fn new<G: Counted>(bot: &Spec<G>, &Span { ref name, low, high }: &Span) -> Result<Self, TuneError> {
        let param = bot.param(name)?;
        let name = param.name();
        let no_number =
            || TuneError::Request(format!("`{name}` takes {}, and only numbers are tuned", param.kind()));
        let start = param.number().ok_or_else(no_number)?;
        [low, high].iter().try_for_each(|bound| bot.clone().set(name, bound))?;
        let whole = matches!(param.kind(), Kind::Integer(..));
        let decimals = if whole { 0 } else { (3.0 - libm::log10(high - low)).clamp(0.0, 15.0) as usize };
        Ok(Self { name, low, high, start, decimals })
    }

    fn value(&self, position: f64) -> f64 {
        let exact = self.low + position * (self.high - self.low);
        format!("{exact:.*}", self.decimals).parse().unwrap_or(exact).clamp(self.low, self.high)
    }

    /// The least nudge that rounding cannot swallow.
    fn grain(&self) -> f64 {
        0.6 / libm::exp10(self.decimals as f64) / (self.high - self.low)
    }
}

/// The walk itself, which knows nothing of bots.
struct Walk<'a> {
    axes: &'a [Axis],
    /// The start, and the position after each step.
    trail: Vec<Vec<f64>>,
    /// The running mean of the squared edges, which stands in for the unknown scale of the scores.
    power: f64,
    dice: Dice,
}

impl<'a> Walk<'a> {
    fn new(axes: &'a [Axis], seed: u64) -> Self {
        let start =
            axes.iter().map(|axis| ((axis.start - axis.low) / (axis.high - axis.low)).clamp(0.0, 1.0));
        Self { axes, trail: vec![start.collect()], power: 0.0, dice: Dice::new(seed) }
    }

    fn values(&self, position: impl Fn(usize) -> f64) -> Vec<f64> {
        self.axes.iter().enumerate().map(|(i, axis)| axis.value(position(i))).collect()
    }

    /// `edge` is how much better the first values do than the second, where the third are the present ones.
    fn step<E>(&mut self, edge: impl FnOnce([Vec<f64>; 3]) -> Result<f64, E>) -> Result<(), E> {
        let (steps, here) = (self.trail.len() as f64, &self.trail[self.trail.len() - 1]);
        // Spall's exponents.
        let (nudge, stride) = (0.2 / libm::pow(steps, 0.101), 0.06 / libm::pow(1.0 + steps / 10.0, 0.602));
        let signs: Vec<_> = self.axes.iter().map(|_| f64::from(self.dice.below(2)) * 2.0 - 1.0).collect();
        let side = |side: f64| self.values(|i| here[i] + side * signs[i] * nudge.max(self.axes[i].grain()));
        let edge = edge([1.0, -1.0, 0.0].map(side))?;
        self.power += (edge * edge - self.power) / steps.min(20.0);
        let pull = if self.power > 0.0 { edge / self.power.sqrt() } else { 0.0 };
        let next =
            here.iter().zip(signs).map(|(x, sign)| (x + stride * pull * sign).clamp(0.0, 1.0)).collect();
        self.trail.push(next);
        Ok(())
    }

    /// The mean of the walk's later half, which is far steadier than its end.
    fn best(&self) -> Vec<f64> {
        let later = &self.trail[self.trail.len() / 2..];
        self.values(|i| later.iter().map(|position| position[i]).sum::<f64>() / later.len() as f64)
    }
}

pub(crate) struct Spsa(Vec<Axis>);

impl Spsa {
    pub(crate) fn new<G: Counted>(tuning: &Tuning<G>, spans: &[Span]) -> Result<Self, TuneError> {
        if tuning.fit_count || tuning.player.is_some() {
            let why = "fitting a count and a separate card player are for bidding thresholds, not for other numbers";
            return Err(TuneError::Request(why.to_owned()));
        }
        let mut axes: Vec<Axis> = Vec::new();
        for span in spans {
            let axis = Axis::new(&tuning.bot, span)?;
            if axes.iter().any(|earlier| earlier.name == axis.name) {
                return Err(TuneError::Request(format!("`{}` is given two ranges", axis.name)));
            }
            axes.push(axis);
        }
        Ok(Self(axes))
    }

    fn bot<G: Counted>(&self, start: &Spec<G>, values: &[f64]) -> Spec<G> {
        let mut bot = start.clone();
        for (axis, value) in self.0.iter().zip(values) {
            bot.set(axis.name, value).expect("both bounds were accepted");
        }
        bot
    }
}

impl<G: Counted> Method<G> for Spsa {
    fn name(&self) -> &'static str {
        "spsa"
    }

    fn budget(&self) -> u64 {
        400_000
    }

    fn names(&self) -> Vec<&'static str> {
        self.0.iter().map(|axis| axis.name).collect()
    }

    fn fit(
        &self,
        tuning: &Tuning<G>,
        training: &mut Training<'_>,
        samples: u64,
        fit: &mut Fit<G>,
    ) -> Result<(), Halt> {
        let (deals, steps) = (tuning.training_deals(), STEPS.min(samples));
        let mut walk = Walk::new(&self.0, deals.seed());
        let walked = (1..=steps).rev().try_for_each(|left| {
            walk.step(|values| {
                let [up, down, here] = values.map(|values| Entrant::from(self.bot(&tuning.bot, &values)));
                let (share, field) =
                    ((samples - training.played()) / left, tuning.field.as_ref().unwrap_or(&here));
                duel(training, &deals, share, [&up, &down, field], None).map(|edge| edge.mean)
            })?;
            fit.path.push((training.played(), self.bot(&tuning.bot, &walk.best())));
            Ok(())
        });
        self.0.iter().for_each(|axis| fit.plot_path(axis.name, [axis.name], f64::INFINITY));
        walked?;
        let at_bound = self.0.iter().zip(walk.best()).filter(|(axis, value)| {
            (value - axis.low).min(axis.high - value) < 0.05 * (axis.high - axis.low)
        });
        fit.notes
            .extend(at_bound.map(|(axis, _)| format!("`{}` ended at the edge of its range.", axis.name)));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_walk_finds_the_top_of_a_noisy_hill_at_any_scale() {
        let axis = |low, high, start, decimals| Axis { name: "x", low, high, start, decimals };
        let axes = [axis(0.0, 100.0, 95.0, 0), axis(-1.0, 1.0, -1.0, 3), axis(1.0, 4.0, 4.0, 0)];
        let height = |x: &[f64]| {
            let (a, b, c) = ((x[0] - 30.0) / 100.0, (x[1] - 0.4) / 2.0, (x[2] - 2.0) / 3.0);
            -(a * a + b * b + 0.5 * a * b + c * c)
        };
        for (seed, scale) in [(1, 0.01), (2, 1.0), (3, 1000.0)] {
            let (mut walk, mut dice) = (Walk::new(&axes, seed), Dice::new(seed + 10));
            for _ in 0..STEPS {
                let noise = 0.2 * (dice.unit() - 0.5);
                walk.step(|[up, down, _]| Ok::<_, ()>(scale * (height(&up) - height(&down) + noise)))
                    .unwrap();
            }
            let best = walk.best();
            assert!(
                (best[0] - 30.0).abs() <= 4.0 && (best[1] - 0.4).abs() < 0.08 && best[2] == 2.0,
                "{best:?}"
            );
        }
    }

    #[test]
    fn a_number_that_changes_nothing_stays_where_it_is() {
        let axes = [Axis { name: "x", low: 0.0, high: 10.0, start: 7.0, decimals: 0 }];
        let mut walk = Walk::new(&axes, 1);
        (0..STEPS).try_for_each(|_| walk.step(|_| Ok::<_, ()>(0.0))).unwrap();
        assert_eq!(walk.best(), [7.0]);
    }
}
