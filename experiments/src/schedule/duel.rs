//! The sums of one pair of bots: its edge, where that comes from, and the deals that swung it most.

use serde::{Deserialize, Serialize};

use super::luck::REDEALS;
use super::slots::Outcome;
use crate::stats::{Controlled, Estimate, Ratio, Whole};

/// The groups that samples are dealt into in turn, for the intervals of the ratings.
pub(super) const GROUPS: usize = 64;
const PARTS: usize = 16;
const SWINGS: usize = 5;

/// How much more the first bot scored than the second, alone in one seat of one deal.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Swing {
    pub(crate) deal: u64,
    pub(crate) seat: usize,
    pub(crate) points: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Duel {
    pub(crate) edge: Ratio,
    /// The edge's numerator, by part and by group.
    pub(crate) parts: [Whole; PARTS],
    pub(crate) groups: Vec<i64>,
    /// The largest first, with the earlier deal first among equals, and no deal twice.
    pub(crate) swings: Vec<Swing>,
    /// The edge's numerator beside its luck, if that is counted.
    controlled: Option<Box<Controlled>>,
}

impl Duel {
    pub(super) fn new(adjusts: bool) -> Self {
        Self {
            edge: Ratio::default(),
            parts: Default::default(),
            groups: vec![0; GROUPS],
            swings: Vec::new(),
            controlled: adjusts.then(Box::default),
        }
    }

    /// The edge less its luck, if that is counted.
    pub(crate) fn adjusted(&self) -> Option<Estimate> {
        Some(self.controlled.as_ref()?.estimate(&self.edge, 1.0 / REDEALS as f64))
    }

    /// Adds sample number `sample`, of `span` deals, from the `outcomes` of the pair's tables. It gives the first bot's
    /// lead over all the seats.
    #[inline]
    pub(super) fn add(
        &mut self,
        sample: u64,
        span: usize,
        outcomes: &[Outcome],
        part: fn([u8; 2]) -> usize,
    ) -> i64 {
        let (first, second) = outcomes.split_at(outcomes.len() / 2);
        let (mut parts, mut touched, mut lead) = ([0; PARTS], 0u16, 0);
        for step in 0..span {
            let mut largest = Swing { deal: sample * span as u64 + step as u64, ..Swing::default() };
            for (seat, at) in (step..first.len()).step_by(span).enumerate() {
                let points = first[at].points - second[at].points;
                if points != 0 {
                    let part = part([first[at].situation, second[at].situation]);
                    parts[part] += i64::from(points);
                    (touched, lead) = (touched | 1 << part, lead + i64::from(points));
                    if points.abs() > largest.points.abs() {
                        largest = Swing { seat, points, ..largest };
                    }
                }
            }
            self.note(largest);
        }
        while touched != 0 {
            let part = touched.trailing_zeros() as usize;
            self.parts[part].add(parts[part]);
            touched &= touched - 1;
        }
        if let Some(controlled) = &mut self.controlled {
            controlled.add(
                sample,
                lead,
                first.iter().zip(second).map(|(a, b)| i64::from(a.luck - b.luck)).sum(),
            );
        }
        self.edge.add(lead, outcomes.len() as i64);
        self.groups[sample as usize % GROUPS] += lead;
        lead
    }

    #[inline]
    fn note(&mut self, swing: Swing) {
        if swing.points.abs() > self.swings.get(SWINGS - 1).map_or(0, |least| least.points.abs()) {
            let place = self.swings.partition_point(|known| known.points.abs() >= swing.points.abs());
            self.swings.insert(place, swing);
            self.swings.truncate(SWINGS);
        }
    }
}
